import { expect, test } from "vitest";
import { eachCell } from "../../src/cells/cells.js";
import { readPatternFile } from "../../src/formats/readers.js";
import { findRule } from "../../src/rules/find.js";
import { savedText } from "../support/saved-texts.js";

const FIRST_SEED = Number(process.env.SEED ?? 0);
const FILES = 2000;
/** Every refusal says what to type, or what to change in the file. */
const ADVICE = /--legend|--cell-size|; (put|remove|call) /;

/** The cells wherever they lie, since a grid's empty rows and columns may be lost. */
function shapeOf(cells) {
  const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return cells
    .map(([x, y, state]) => `${x - left},${y - top}:${state}`)
    .sort()
    .join(" ");
}

test("a grid or a list is read exactly or, if it is ambiguous, refused with advice", async () => {
  const faults = [];
  let refusals = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + FILES; seed++) {
    const { text, rule, cells, isPlain } = savedText(seed);
    try {
      const { file } = await readPatternFile(Buffer.from(text), { rule: await findRule(rule) });
      if (shapeOf([...eachCell(file.cells)]) !== shapeOf(cells)) faults.push({ seed, text, fault: "misread" });
    } catch (error) {
      refusals++;
      if (isPlain || !ADVICE.test(error.message)) faults.push({ seed, text, fault: error.message });
    }
  }
  expect(faults).toEqual([]);
  expect(refusals).toBeLessThan(FILES / 10);
});
