// MCell (.mcl): `#KEY value` lines. The `#L` lines hold RLE, with `a` to `j` where RLE has `p` to `y`.
import { LifeError } from "../../base/error.js";
import { quote } from "../../base/text.js";
import type { Cells } from "../../cells/cells.js";
import { DescriptionBuilder } from "../description.js";
import type { PatternFile } from "../format.js";
import { readRleData } from "../rle/data.js";
import { contentStart, offsetOf, SourceText } from "../source-text.js";

const FAMILIES_WITH_RULE_STRINGS = /^(life|generations|larger than life)$/i;
const PREFIX_SHIFT = "p".charCodeAt(0) - "a".charCodeAt(0);

export function readMCell(bytes: Uint8Array): PatternFile {
  const text = new SourceText(bytes);
  const description = new DescriptionBuilder();
  const warnings: string[] = [];
  const fields = new Map<string, { value: string; offset: number }>();
  // The data alone, each byte where the file has it, so that the RLE reader's errors name the right place.
  const data = bytes.map((byte) => (byte === 10 || byte === 13 ? byte : 32));
  let hasCells = false;

  for (const line of text.lines()) {
    if (line.text.trim() === "") continue;
    const offset = contentStart(line);
    const match = /^\s*#(\w*)\s?/.exec(line.text);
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
    } else if (!fields.has(key)) {
      fields.set(key, { value: value.trim(), offset });
    }
  }
  if (!hasCells) throw new LifeError("bad-pattern", "it is an MCell file with no cells (#L lines)");

  const { cells } = readRleData(new SourceText(data), 0, () => {});
  const file = { ...description.build(), cells, isPlaced: false, rule: ruleOf(fields, text), warnings };
  const board = fields.get("BOARD");
  if (!board || file.rule.includes(":")) return file;
  const size = /^(\d+)\s*x\s*(\d+)$/i.exec(board.value);
  if (!size) throw text.error(board.offset, `cannot read the board ${quote(board.value)}; write it like 200x100`);
  const [width, height] = [BigInt(size[1]), BigInt(size[2])];
  const rule = `${file.rule}:${fields.get("WRAP")?.value === "1" ? "T" : "P"}${width},${height}`;
  return { ...file, rule, cells: centredOnBoard(cells, width, height), isPlaced: true };
}

/** Of `#RULE` and `#GOLLY` the first wins, but `#RULE` is a rule string only in some families. */
function ruleOf(fields: Map<string, { value: string; offset: number }>, text: SourceText): string {
  const game = fields.get("GAME");
  const hasRuleString = !game || FAMILIES_WITH_RULE_STRINGS.test(game.value);
  const first = [...fields].find(([key]) => key === "GOLLY" || (key === "RULE" && hasRuleString));
  if (first) return first[1].value;
  if (!game || /^life$/i.test(game.value)) return "B3/S23";
  const cause = hasRuleString ? "needs a #RULE line" : "is not supported; only Life and Generations are";
  throw text.error(game.offset, `the MCell family ${quote(game.value)} ${cause}`);
}

/** MCell rounds the other way from Golly: an odd cell of margin goes before the pattern. */
function centredOnBoard(cells: Cells, width: bigint, height: bigint): Cells {
  const { bounds } = cells;
  const start = (board: bigint, side: bigint) => ((board + 1n - side) >> 1n) - (board >> 1n);
  return cells.moved(start(width, bounds.width) - bounds.x, start(height, bounds.height) - bounds.y);
}
