import { expect, test } from "vitest";
import { faster, Pace, slower } from "../../src/player/speed.js";
import { speedWords } from "../../src/player/view/words.js";

test.each([1, 20, 60, 1000, 60 * 2 ** 40])("a pace of %d keeps to it in at most 60 strides a second", (speed) => {
  const pace = new Pace(speed, 0);
  let strides = 0;
  for (let now = 0; now < 100_000; now++) if (pace.take(now)) strides++;
  expect((strides * Number(pace.stride)) / (100 * speed)).toBeCloseTo(1, 2);
  expect(strides).toBeLessThanOrEqual(6000);
});

test("a speed off the ladder moves to the next rung", () => {
  expect([slower(7), faster(7), slower(1), faster(60 * 2 ** 40)]).toEqual([5, 10, 1, 60 * 2 ** 41]);
});

test("a long step is shown with its time, and then counts in full towards the speed", () => {
  const pace = new Pace(1000, 0);
  const words = () => speedWords({ speed: 1000, isPlaying: true, shortfall: pace.shortfall });
  for (let now = 0; now <= 3200; now += 100) pace.record(0n, now);
  expect(words()).toBe("long step, 3 s");
  pace.record(32n, 4000);
  expect(words()).toBe("8/s (max)");
});
