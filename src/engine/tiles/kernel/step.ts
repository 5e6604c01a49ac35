// Generates the step of one tile, for the tile engine and for the board of soups. See ../layout.ts for the geometry.
import type { Rule } from "../../../rules/rule.js";
import { circuitOf } from "../../compile/circuit/circuit.js";
import { Emitter, type Neighbours } from "../../compile/circuit/emit.js";
import { type Expression, isNonZero, op, shuffle } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { TILE_WIDTH } from "../layout.js";

/** A bit plane of a tile is four vectors. */
const VECTORS = [0, 1, 2, 3];
/** The tiles that a step reads: its own, and then those of LINKS. */
const [OWN, BESIDE, VERTICAL, DIAGONAL] = [0, 1, 2, 3];

/** How a step reaches the cells, which each board keeps in its own way. */
export interface TileAccess {
  /** Loads a vector of the generation that is being stepped. `which` is 0 for the tile, or 1 to 3 for its links. */
  read(which: number, bitPlane: number, vector: number): Expression;
  /** Stores a vector of the tile's next generation. Gives the bits in which that differs from what it replaces. */
  write(cells: Expression, bitPlane: number, vector: number): Expression;
}

export interface TileChanges {
  /** For each vector, the cells that differ from two generations before. */
  readonly cells: readonly Expression[];
  /** 1 if there are any, else 0. */
  readonly hasChanged: Expression;
  /** For each link, a value that is not 0 if that tile's next step reads a changed cell. The first is 0 or 1. */
  readonly touches: readonly Expression[];
}

/** Steps a tile from buffer `from` into the other. */
export function stepCells(body: Body, rule: Rule, from: number, { read, write }: TileAccess): TileChanges {
  const isForward = from === 0;
  const stagger = isForward ? 1 : -1;
  const [towards, away] = isForward ? ["i32x4.shr_u", "i32x4.shl"] : ["i32x4.shl", "i32x4.shr_u"];
  const emitter = new Emitter(body);

  /** Rows `index`, `index + 4` and so on, where an index past either end runs into the tile above or below. */
  const rowsOf = (near: number, far: number, index: number, bitPlane: number) => {
    const rows = emitter.once(read(near, bitPlane, index & 3));
    const beyond = read(far, bitPlane, index & 3);
    if (index > 3) return emitter.once(shuffle(rows, beyond, [1, 2, 3, 4]));
    return index < 0 ? emitter.once(shuffle(beyond, rows, [3, 4, 5, 6])) : rows;
  };

  const circuit = circuitOf(rule.transitions[from % rule.transitions.length], rule.bitPlanes);
  const cells = VECTORS.map((index) => {
    const neighbours: Neighbours = (dx, dy, bitPlane) => {
      const rows = rowsOf(OWN, VERTICAL, index + stagger + dy, bitPlane);
      const shift = Math.abs(stagger + dx);
      if (shift === 0) return rows;
      const others = rowsOf(BESIDE, DIAGONAL, index + stagger + dy, bitPlane);
      return op("v128", towards, rows, shift).or(op("v128", away, others, TILE_WIDTH - shift));
    };
    const changed = emitter.apply(circuit, neighbours, index).map((next, bitPlane) => write(next, bitPlane, index));
    return changed.reduce((a, b) => a.or(b));
  });

  // The next step of a linked tile reads this one's two nearest columns or rows.
  const [inner, outer] = isForward ? [cells.slice(0, 2), cells.slice(2)] : [cells.slice(2), cells.slice(0, 2)];
  const nearEdge = body.let(outer[0].or(outer[1]));
  const anywhere = body.let(nearEdge.or(inner[0]).or(inner[1]));
  const edgeRows = body.let(op("i32", `i32x4.extract_lane ${isForward ? 3 : 0}`, nearEdge));
  const edgeColumns = isNonZero(op("v128", towards, anywhere, TILE_WIDTH - 2));
  const corner = isForward ? edgeRows.shr(TILE_WIDTH - 2) : edgeRows.and(3);
  return { cells, hasChanged: isNonZero(anywhere), touches: [edgeColumns, edgeRows, corner] };
}
