import { LifeError } from "../../base/error.js";
import { quote } from "../../base/text.js";
import { type Cells, eachCell } from "../../cells/cells.js";
import { TileBuilder } from "../../cells/tiles/builder.js";
import type { Rule } from "../../rules/rule.js";
import type { PatternFile, ReadOptions } from "../format.js";
import { SourceText } from "../reading/source-text.js";
import { layerBitsOf, STRIP_HEIGHT } from "./layers.js";

/** 256 states that decay take this many. */
const MOST_LAYERS = 10;

/** A file that holds an apgcode on its first line. */
export function readApgcode(bytes: Uint8Array, { rule }: ReadOptions): PatternFile {
  const text = new SourceText(bytes);
  const [{ text: name }, second] = text.trimmedLines();
  const warnings = second ? [text.secondPattern(second.start)] : [];
  return { cells: decodeApgcode(name, rule), isPlaced: false, name, comments: [], warnings };
}

/** A code with several layers needs its rule, which says what states they stand for. */
export function decodeApgcode(code: string, rule?: Rule): Cells {
  const [, kind, number, body] = /^x([spq])(\d+)_(.*)$/.exec(code.toLowerCase()) ?? [];
  if (!kind) throw badCode(code, "holds no picture; only xs, xp and xq codes do");
  if (body === "") throw badCode(code, "has nothing after its _");
  const layers = body.split("_");
  if (layers.includes("") || layers.length > MOST_LAYERS) throw badCode(code, 'has a stray "_"');

  const builder = new TileBuilder();
  let firstLayerCells = 0n;
  for (const [layer, picture] of layers.entries()) {
    for (const [x, y] of pointsOf(picture, code)) {
      builder.fill(x, y, 1, 1 << layer);
      if (layer === 0) firstLayerCells++;
    }
  }
  const cells = layers.length > 1 ? withStates(builder.build(), code, rule) : builder.build();
  // For the population in a still life's prefix, some programs count only the first layer.
  if (kind === "s" && ![cells.population, firstLayerCells].includes(BigInt(number))) {
    throw badCode(code, `promises ${number} cells but draws ${cells.population}; check it for a typing error`);
  }
  return cells;
}

function* pointsOf(picture: string, code: string): Generator<[x: number, y: number]> {
  let [x, top] = [0, 0];
  for (const [item] of picture.matchAll(/y[0-9a-z]|./g)) {
    const digit = Number.parseInt(item.slice(-1), 36);
    if (Number.isNaN(digit) || item === "y") throw badCode(code, `has a stray ${quote(item)}`);
    if (item.length === 2) x += 4 + digit;
    else if (item === "z") [x, top] = [0, top + STRIP_HEIGHT];
    else if (item === "w" || item === "x") x += item === "w" ? 2 : 3;
    else {
      for (let y = 0; y < STRIP_HEIGHT; y++) if ((digit >> y) & 1) yield [x, top + y];
      x++;
    }
  }
}

/** `layered` has each cell's layers, as bits, in place of its state. */
function withStates(layered: Cells, code: string, rule: Rule | undefined): Cells {
  if (!rule) throw badCode(code, "has layers for more than two states; name its rule with --rules");
  const layerBits = layerBitsOf(rule);
  const unknown = `has layers that are no state of ${rule.id}; name its rule with --rules`;
  const builder = new TileBuilder();
  for (const [x, y, bits] of eachCell(layered)) {
    if (!layerBits.includes(bits)) throw badCode(code, unknown);
    builder.fill(x, y, 1, layerBits.indexOf(bits));
  }
  return builder.build(layered.bounds.x, layered.bounds.y);
}

function badCode(code: string, cause: string): LifeError {
  return new LifeError("bad-pattern", `the apgcode ${quote(code)} ${cause}`);
}
