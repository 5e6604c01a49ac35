import fc from "fast-check";
import { expect, test } from "vitest";
import { addSums, deviationOf, meanOf, NO_SUMS, sumsOf } from "../../src/search/sweep/sums.js";

const total = (values) => values.map(sumsOf).reduce(addSums, NO_SUMS);
const finite = fc.double({ noNaN: true, noDefaultInfinity: true });

test("sums are the same in any order and any grouping", () => {
  fc.assert(
    fc.property(fc.array(finite), fc.array(finite), (some, others) => {
      expect(addSums(total(others.toReversed()), total(some))).toEqual(total([...some, ...others]));
    }),
  );
});

test("the mean of one value many times is that value, with no spread", () => {
  fc.assert(
    fc.property(finite, fc.integer({ min: 2, max: 9 }), (value, count) => {
      const sums = total(Array(count).fill(value));
      expect([meanOf(sums), deviationOf(sums)]).toEqual([value + 0, 0]);
    }),
  );
});

test("the mean of whole numbers is the nearest double, as one division gives it", () => {
  fc.assert(
    fc.property(fc.array(fc.integer(), { minLength: 1 }), (values) => {
      expect(meanOf(total(values))).toBe(values.reduce((a, b) => a + b) / values.length);
    }),
  );
});

test("a large offset costs the spread nothing", () => {
  expect(deviationOf(total([4, 7, 13, 16].map((value) => 1e15 + value)))).toBe(Math.sqrt(30));
  expect(meanOf(total([1e300, 3, -1e300]))).toBe(1);
});

test("what is no number is left out, and one value has no spread", () => {
  const sums = total([Number.NaN, 2.5, Infinity, null]);
  expect([meanOf(sums), deviationOf(sums), meanOf(NO_SUMS)]).toEqual([2.5, null, null]);
});
