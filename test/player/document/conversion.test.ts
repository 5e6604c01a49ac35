import { expect, test } from "vitest";
import { load } from "../../../src/load/load.js";
import { cellsUnder } from "../../../src/player/document/conversion.js";
import { findRule } from "../../../src/rules/find.js";

test.each([
  ["Invasion", "ABC", "Invasion2-4", [0, 1, 1, 1, 1, 2, 2, 1, 3]],
  ["Invasion", "ABC", "B3/S23", [0, 2, 1]],
  ["/2/3", "AB", "B3/S23", [0, 1, 1]],
  ["LifeHistory", "ABC", "B3/S23", [0, 1, 1, 2, 1, 1]],
])(
  "the %s cells %s under %s keep the states that both have, and other live cells become plain",
  async (from, data, to, runs) => {
    const bytes = Buffer.from(`x = 3, y = 1, rule = ${from}\n${data}!`);
    const { pattern } = await load({ kind: "bytes", bytes, label: "" }, { marks: true });
    const cells = cellsUnder(await findRule(to), pattern);
    expect([...cells.rows(cells.bounds)][0].runs).toEqual(runs);
  },
);
