// Life 1.05 (blocks of `.` and `*`, each placed by `#P x y`) and Life 1.06 (`x y` pairs). As in Golly, a file of either
// version may hold both. This reads the `#` lines and the blocks, and passes the pairs to the reader of coordinates.
import { quote } from "../../base/text.js";
import { DescriptionBuilder } from "../description.js";
import { DEFAULT_RULE, type PatternFile } from "../format.js";
import { type Columns, fieldsOf, readCoordinates, wholeOf } from "../plaintext/coordinates.js";
import { linesOf, Reading, type Row, rowsFrom } from "../plaintext/rows.js";
import { FarCells } from "../reading/far-cells.js";
import { ruleNamed } from "../reading/file-rule.js";
import { SourceText } from "../reading/source-text.js";

const PAIRS: Columns = { x: 0, y: 1, state: -1, count: 2 };

export async function readLife(bytes: Uint8Array): Promise<PatternFile> {
  const text = new SourceText(bytes);
  const reading = new Reading(text.slice(0, bytes.length), await ruleNamed(undefined, {}), {}, text);
  const description = new DescriptionBuilder();
  const far = new FarCells();
  let rule: string | undefined;
  /** Where the next row of the current block goes. */
  let block: [x: number, y: number] | undefined;

  function readHashLine({ text, index }: Row): void {
    const [, key = "", value = ""] = /^#([PNR])(?:\s+|$|(?=[\d/-]))(.*)/is.exec(text) ?? [];
    if (/p/i.test(key)) {
      const [x, y, ...more] = fieldsOf(value || "0 0").map(wholeOf);
      if (!x || !y || more.length > 0)
        throw reading.error(index, `cannot read ${quote(text)}; write it like "#P -2 5"`);
      block = far.measure(x, y);
    } else if (/r/i.test(key)) rule = value || rule;
    else if (key && !value) rule = DEFAULT_RULE;
    else description.addHashLine(text);
  }

  function readBlockRow({ text, index }: Row): void {
    const stray = text.search(/[^.*Oo]/);
    if (stray >= 0) throw reading.stray(index + stray, "Life 1.05", "rows hold . (empty) and * (alive)");
    block ??= far.measure(0, 0);
    try {
      for (const run of text.matchAll(/[^.]+/g)) far.builder.fill(block[0] + run.index, block[1], run[0].length, 1);
    } catch (error) {
      throw reading.located(index, error);
    }
    block[1]++;
  }

  const pairs = rowsFrom(function* () {
    let [hasCells, isVersion106] = [false, false];
    for (const line of linesOf(reading.source, 0, undefined, false)) {
      const text = line.text.trim();
      if (text === "") continue;
      const row = { text, index: line.index + line.text.indexOf(text[0]) };
      if (text[0] !== "#") {
        hasCells = true;
        if (isVersion106 ? /[^.*Oo]/.test(text) : /^[+-]?\d+[\s,]+[+-]?\d+$/.test(text)) yield row;
        else readBlockRow(row);
      } else if (!/^#Life\s*1\.0\d/i.test(text)) readHashLine(row);
      else if (hasCells) return reading.warnOfSecondPattern(row.index);
      else isVersion106 = text.includes("1.06");
    }
  });
  const { cells } = readCoordinates(pairs, PAIRS, reading, far);
  return { ...description.build(), cells, isPlaced: true, rule, warnings: reading.warnings };
}
