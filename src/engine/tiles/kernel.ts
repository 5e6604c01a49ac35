// Generates the kernel for the infinite plane. See plane-layout.ts for where everything lies.
import type { Rule } from "../../rules/rule.js";
import { circuitOf } from "../compile/circuit/circuit.js";
import { Emitter } from "../compile/circuit/emit.js";
import { scramble, talliedCells, tallyCount } from "../compile/tallies.js";
import { type Expression, isNonZero, op, select, shuffle, typed } from "../compile/wasm/expression.js";
import { type Body, Program } from "../compile/wasm/program.js";
import {
  awakeMarks,
  HEADER,
  LINKS,
  MARK,
  MARKS_PER_SCAN,
  PLANE_BYTES,
  TILE,
  TILE_HEIGHT,
  TILE_WIDTH,
  totalAddress,
  uncountedMarks,
  WANTED,
} from "./layout.js";
import { defineTileTable, recordOf } from "./table-kernel.js";

const FOUR = [0, 1, 2, 3];

export function tileProgram(rule: Rule): Program {
  const program = new Program();
  const forBuffer = (body: Body, buffer: Expression, write: (buffer: number) => void) =>
    body.if(
      buffer,
      () => write(1),
      () => write(0),
    );

  program.define("stepTiles", ["buffer", "first", "end"], (body, { buffer, first, end }) => {
    const stepped = body.let(0);
    forBuffer(body, buffer, (from) =>
      takeMarks(body, awakeMarks(from), first, end, uncountedMarks(1 - from), (tile) => {
        stepTile(body, rule, from, tile);
        body.set(stepped, stepped.add(1));
      }),
    );
    body.do("drop", op("i32", "i32.atomic.rmw.add", HEADER.stepped, stepped));
  });

  program.define("recount", ["buffer", "end"], (body, { buffer, end }) => {
    forBuffer(body, buffer, (which) => recount(body, rule, which, end));
  });

  program.define("digest", ["buffer", "end", "x", "y"], (body, { buffer, end, x, y }) => {
    const sum = body.let(0, "i64");
    body.for(1, end, 1, (tile) => hashTile(body, rule, buffer, body.let(recordOf(rule.bitPlanes, tile)), [x, y], sum));
    return sum.shr(11);
  });

  defineTileTable(program, rule.bitPlanes);
  return program;
}

/** Visits the marked tiles of a range in order, and clears their marks or moves them to `heirs`. */
function takeMarks(
  body: Body,
  marks: number,
  first: Expression,
  end: Expression,
  heirs: number | undefined,
  visit: (tile: Expression) => void,
): void {
  body.for(first, end, MARKS_PER_SCAN, (base) => {
    const vectors = FOUR.map((index) => body.let(base.load("v128", marks + 16 * index)));
    body.if(isNonZero(vectors.reduce((a, b) => a.or(b))), () => {
      const sixteens = vectors.map((vector, index) => {
        body.store(base, typed("v128", 0), marks + 16 * index);
        if (heirs) body.store(base, base.load("v128", heirs + 16 * index).or(vector), heirs + 16 * index);
        return op("i32", "i8x16.bitmask", vector)
          .toI64()
          .shl(16 * index);
      });
      forEachBit(
        body,
        sixteens.reduce((a, b) => a.or(b)),
        (bit) => visit(body.let(base.add(bit))),
      );
    });
  });
}

function forEachBit(body: Body, word: Expression, visit: (bit: Expression) => void): void {
  const rest = body.let(word);
  body.while(rest.ne(0), () => {
    const bit = body.let(rest.lowestBit().toI32());
    body.set(rest, rest.and(rest.sub(1)));
    visit(bit);
  });
}

function stepTile(body: Body, rule: Rule, from: number, tile: Expression): void {
  const isForward = from === 0;
  const record = body.let(recordOf(rule.bitPlanes, tile));
  const links = LINKS.map((_, link) => body.let(record.load("i32", TILE.link(from, link))));
  const [beside, vertical, diagonal] = links.map((link) => body.let(recordOf(rule.bitPlanes, link)));
  const emitter = new Emitter(body);

  /** Rows `index`, `index + 4` and so on, where an index past either end runs into the tile above or below. */
  const rowsOf = (near: Expression, far: Expression, index: number, bitPlane: number) => {
    const offset = TILE.cells(rule.bitPlanes, from, bitPlane) + 16 * (index & 3);
    const own = emitter.once(near.load("v128", offset));
    if (index > 3) return emitter.once(shuffle(own, far.load("v128", offset), [1, 2, 3, 4]));
    return index < 0 ? emitter.once(shuffle(far.load("v128", offset), own, [3, 4, 5, 6])) : own;
  };
  const [towards, away] = isForward ? ["i32x4.shr_u", "i32x4.shl"] : ["i32x4.shl", "i32x4.shr_u"];
  const stagger = isForward ? 1 : -1;

  const circuit = circuitOf(rule.transitions[from % rule.transitions.length], rule.bitPlanes);
  const changes = FOUR.map((index) => {
    const next = emitter.apply(circuit, (dx, dy, bitPlane) => {
      const own = rowsOf(record, vertical, index + stagger + dy, bitPlane);
      const shift = Math.abs(stagger + dx);
      if (shift === 0) return own;
      const other = rowsOf(beside, diagonal, index + stagger + dy, bitPlane);
      return op("v128", towards, own, shift).or(op("v128", away, other, TILE_WIDTH - shift));
    });
    const changed = next.map((vector, bitPlane) => {
      const offset = TILE.cells(rule.bitPlanes, 1 - from, bitPlane) + 16 * index;
      const differences = body.let(vector.xor(record.load("v128", offset)));
      body.store(record, vector, offset);
      return differences;
    });
    return changed.reduce((a, b) => a.or(b));
  });

  // The next step of a linked tile reads this one's two nearest columns or rows.
  const [inner, outer] = isForward ? [changes.slice(0, 2), changes.slice(2)] : [changes.slice(2), changes.slice(0, 2)];
  const nearEdge = body.let(outer[0].or(outer[1]));
  const anywhere = body.let(nearEdge.or(inner[0]).or(inner[1]));
  body.if(isNonZero(anywhere), () => {
    const edgeRows = body.let(op("i32", `i32x4.extract_lane ${isForward ? 3 : 0}`, nearEdge));
    const edgeColumns = isNonZero(op("v128", towards, anywhere, TILE_WIDTH - 2));
    const corner = isForward ? edgeRows.shr(TILE_WIDTH - 2) : edgeRows.and(3);
    const woken = [edgeColumns, edgeRows, corner].map((isTouched, link) =>
      body.let(select(isTouched, links[link], tile)),
    );
    wake(body, 1 - from, tile, woken);
  });
}

/** Marks a tile and its touched neighbours as awake, and lists it if any of those is missing. */
function wake(body: Body, buffer: number, tile: Expression, neighbours: Expression[]): void {
  const missing = body.let(neighbours.map((other, link) => other.eq(0).shl(link)).reduce((a, b) => a.or(b)));
  for (const other of [tile, ...neighbours]) body.storeByte(other, MARK, awakeMarks(buffer));
  body.if(missing, () => {
    body.store(op("i32", "i32.atomic.rmw.add", HEADER.wanted, 1).shl(2), tile.shl(3).or(missing), WANTED);
    body.storeByte(typed("i32", 0), 0, awakeMarks(buffer));
  });
}

function recount(body: Body, rule: Rule, buffer: number, end: Expression): void {
  const zero = typed("i32", 0);
  const totals = Array.from({ length: tallyCount(rule) }, (_, tally) =>
    body.let(zero.load("i64", totalAddress(buffer, tally))),
  );
  takeMarks(body, uncountedMarks(buffer), zero, end, undefined, (tile) => {
    const record = body.let(recordOf(rule.bitPlanes, tile));
    const words = Array.from({ length: PLANE_BYTES / 8 }, (_, word) => {
      const load = (_: unknown, bitPlane: number) =>
        record.load("i64", TILE.cells(rule.bitPlanes, buffer, bitPlane) + 8 * word);
      return talliedCells(rule, Array.from({ length: rule.bitPlanes }, load));
    });
    totals.forEach((total, tally) => {
      const count = body.let(words.map((tallied) => tallied[tally].bitCount()).reduce((a, b) => a.add(b)));
      body.set(total, total.add(count).sub(record.load("i32", TILE.count(buffer, tally)).toI64()));
      body.store(record, count.toI32(), TILE.count(buffer, tally));
    });
  });
  for (const [tally, total] of totals.entries()) body.store(zero, total, totalAddress(buffer, tally));
}

/** Adds a hash of each cell's true place to `sum`, so that neither the stagger nor the order of tiles shows. */
function hashTile(
  body: Body,
  rule: Rule,
  buffer: Expression,
  record: Expression,
  origin: Expression[],
  sum: Expression,
) {
  const left = body.let(record.load("i32", TILE.column).mul(TILE_WIDTH).add(origin[0]));
  const top = body.let(record.load("i32", TILE.row).mul(TILE_HEIGHT).add(origin[1]));
  const cells = body.let(record.add(buffer.mul(rule.bitPlanes * PLANE_BYTES)));
  for (let bitPlane = 0; bitPlane < rule.bitPlanes; bitPlane++) {
    // Each i64 is two rows, four apart.
    body.for(0, PLANE_BYTES / 8, 1, (pair) => {
      const word = cells.add(pair.shl(3)).load("i64", TILE.cells(rule.bitPlanes, 0, bitPlane));
      forEachBit(body, word, (bit) => {
        const y = top.add(pair.shr(1)).add(pair.and(1).shl(3)).add(bit.shr(5).shl(2));
        const place = y
          .toI64()
          .shl(32)
          .or(left.add(bit.and(31)).toI64());
        body.set(
          sum,
          sum.add(scramble(body, place.add(BigInt.asUintN(64, BigInt(bitPlane + 1) * 0x9e3779b97f4a7c15n)))),
        );
      });
    });
  }
}
