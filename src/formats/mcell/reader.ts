// MCell (.mcl): `#KEY value` lines. The `#L` lines hold RLE, with `a` to `j` where RLE has `p` to `y`.
import { LifeError } from "../../base/error.js";
import { quote } from "../../base/text.js";
import type { Cells } from "../../cells/cells.js";
import { mapStates } from "../../cells/operations/map-states.js";
import { DescriptionBuilder } from "../description.js";
import { DEFAULT_RULE, type PatternFile, type ReadOptions } from "../format.js";
import { offsetOf, SourceText } from "../reading/source-text.js";
import { readRleData } from "../rle/data.js";

const FAMILIES_WITH_RULE_STRINGS = /^(life|generations|larger than life)$/i;
const KEYS = ["GAME", "RULE", "GOLLY", "BOARD", "WRAP"];
/** The tables of numbers, in the family "Rules table", that are rules with a name. A table's closing zeros are left out. */
const HISTORICAL_LIFE = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
const LIFE = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
/** HistoricalLife with marks has a longer table, and numbers three of them differently from LifeHistory. */
const HISTORY_MARKS = new Map([
  [3, 5],
  [5, 3],
  [8, 4],
]);
const PREFIX_SHIFT = "p".charCodeAt(0) - "a".charCodeAt(0);

interface Field {
  readonly value: string;
  readonly offset: number;
}

export function readMCell(bytes: Uint8Array, { maxMemory }: ReadOptions): PatternFile {
  const text = new SourceText(bytes);
  const description = new DescriptionBuilder();
  const warnings: string[] = [];
  const fields = new Map<string, Field>();
  // The data alone, each byte where the file has it, so that the RLE reader's errors name the right place.
  const data = bytes.map((byte) => (byte === 10 || byte === 13 ? byte : 32));
  let hasCells = false;

  for (const line of text.trimmedLines()) {
    const offset = line.start;
    const match = /^#(\w*)\s?/.exec(line.text);
    if (!match) throw text.stray(offset, "MCell", "each line starts with #, and cells with #L");
    const [key, value] = [match[1].toUpperCase(), line.text.slice(match[0].length).trimEnd()];
    if (key === "MCELL" && hasCells) {
      warnings.push(text.secondPattern(offset));
      break;
    }
    if (key === "L") {
      const start = offsetOf(line, match[0].length);
      const stray = value.search(/[^\d.$A-Xa-j \t]|[a-j](?![A-X]|$)/);
      if (stray >= 0) throw text.stray(start + stray, "MCell", "#L lines hold counts, ., $ and the states A to X");
      data.set(
        Buffer.from(value).map((byte) => (byte >= 97 ? byte + PREFIX_SHIFT : byte)),
        start,
      );
      hasCells = true;
    } else if (key === "D") {
      description.add("comment", value);
    } else if (KEYS.includes(key) && !fields.has(key)) {
      fields.set(key, { value: value.trim(), offset });
    }
  }
  if (!hasCells) throw new LifeError("bad-pattern", "it is an MCell file with no cells (#L lines)");

  const { rule, hasMarks } = ruleOf(fields, text);
  const written = readRleData(new SourceText(data), 0, { maxMemory }).cells;
  const cells = hasMarks ? mapStates(written, (state) => HISTORY_MARKS.get(state) ?? state) : written;
  const file = { ...description.build(), cells, isPlaced: false, coloursLiveCells: true as const, rule, warnings };
  const board = fields.get("BOARD");
  if (!board || rule.includes(":")) return file;
  const size = /^(\d+)\s*x\s*(\d+)$/i.exec(board.value);
  if (!size) throw text.error(board.offset, `cannot read the board ${quote(board.value)}; write it like 200x100`);
  const [width, height] = [BigInt(size[1]), BigInt(size[2])];
  const suffix = `:${fields.get("WRAP")?.value === "1" ? "T" : "P"}${width},${height}`;
  return { ...file, rule: rule + suffix, cells: centredOnBoard(cells, width, height), isPlaced: true };
}

/** Of `#RULE` and `#GOLLY` the first that can be understood wins. `#RULE` is a rule string only in some families. */
function ruleOf(fields: Map<string, Field>, text: SourceText): { rule: string; hasMarks?: boolean } {
  const game = fields.get("GAME");
  const hasRuleString = !game || FAMILIES_WITH_RULE_STRINGS.test(game.value);
  for (const [key, { value }] of fields) {
    if (key === "RULE" && value === LIFE) return { rule: DEFAULT_RULE };
    if (key === "RULE" && value.startsWith(HISTORICAL_LIFE)) {
      return { rule: "LifeHistory", hasMarks: value !== HISTORICAL_LIFE };
    }
    if (key === "RULE" && /^HistoricalLife$/i.test(value)) return { rule: "LifeHistory" };
    if (key === "GOLLY" || (key === "RULE" && hasRuleString)) return { rule: value };
  }
  if (!game || /^life$/i.test(game.value)) return { rule: DEFAULT_RULE };
  const cause = hasRuleString
    ? "needs a #RULE line"
    : "is not supported; name the same rule on a line such as #GOLLY WireWorld";
  throw text.error(game.offset, `the MCell family ${quote(game.value)} ${cause}`);
}

/** MCell rounds the other way from Golly: an odd cell of margin goes before the pattern. */
function centredOnBoard(cells: Cells, width: bigint, height: bigint): Cells {
  const { bounds } = cells;
  const start = (board: bigint, side: bigint) => ((board + 1n - side) >> 1n) - (board >> 1n);
  return cells.moved(start(width, bounds.width) - bounds.x, start(height, bounds.height) - bounds.y);
}
