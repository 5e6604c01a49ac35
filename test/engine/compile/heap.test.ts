import { expect, test } from "vitest";
import { Heap } from "../../../src/engine/compile/wasm/heap.js";

test("a used memory behaves as a new one does", () => {
  const first = new Heap();
  first.reserve(200_000);
  first.bytes.fill(7);
  first.release();

  const second = new Heap();
  expect(second.memory).toBe(first.memory);
  second.bytes[5] = 1;
  second.reserve(200_000);
  expect(second.bytes.subarray(0, 200_000).reduce((sum, byte) => sum + byte)).toBe(1);
});
