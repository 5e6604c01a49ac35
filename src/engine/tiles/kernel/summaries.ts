// Generates the part of the tile kernel that keeps the counts and the digest. Each tile remembers what it last
// added to the totals, so only those that have been stepped since are looked at again.
import type { Rule } from "../../../rules/rule.js";
import { packedDigest } from "../../compile/remainders.js";
import { talliedCells, talliedStates } from "../../compile/tallies.js";
import { type Expression, select, typed } from "../../compile/wasm/expression.js";
import { type Body, call, type Program } from "../../compile/wasm/program.js";
import { bitPlaneWeight, movedDigest, PRIMES, remainderOf, weightAt } from "../../cycles/digest.js";
import {
  BIT_PLANE_BYTES,
  countTotal,
  digestTotal,
  STALE_BIT,
  SUMMARIES,
  SUMMARY,
  staleMarks,
  TILE,
  TILE_HEIGHT,
  TILE_WIDTH,
  VISIBLE_COPY,
  wordOfRow,
} from "../layout.js";
import { evolvingCells } from "./edges.js";
import { forEachMarked } from "./marks.js";
import { forBuffer, header, recordOf } from "./table.js";

const ZERO = typed("i32", 0);

/** One of the totals, and the field of a tile's summary that holds the tile's part of it. */
type Total = readonly [address: number, field: number];

export function defineSummaries(program: Program, rule: Rule, hasEdges: boolean): void {
  const { bitPlanes } = rule;
  const tallies = [...talliedStates(rule).keys()];

  /** Updates some totals from the tiles that are stale for them. `measure` gives a tile's part of each. */
  function update(
    body: Body,
    buffer: number,
    bit: number,
    totals: Total[],
    measure: (cells: Expression, record: Expression) => Expression[],
  ): void {
    const sums = totals.map(([address]) => body.let(ZERO.load("i64", address)));
    const marks = staleMarks(buffer);
    const clear = (vector: Expression, base: Expression, offset: number) =>
      body.store(base, vector.and(~(0x01010101 << bit)), marks + offset);
    forEachMarked(body, { marks, bit, first: 0, end: header("end"), update: clear }, (tile) => {
      const record = body.let(recordOf(bitPlanes, tile));
      const cells = body.let(hasEdges ? call("visibleCells", tile, buffer) : record.add(TILE.cells(bitPlanes, buffer)));
      const summary = body.let(tile.mul(SUMMARY.bytes(tallies.length)).add(SUMMARIES));
      measure(cells, record).forEach((value, index) => {
        const [part, field] = [body.let(value), totals[index][1]];
        body.set(sums[index], sums[index].add(part).sub(summary.load("i32", field).toI64()));
        body.store(summary, part.toI32(), field);
      });
    });
    for (const [index, [address]] of totals.entries()) body.store(ZERO, sums[index], address);
  }

  program.define("recount", ["buffer"], (body, { buffer }) => {
    forBuffer(body, buffer, (which) => {
      const totals = tallies.map((tally): Total => [countTotal(which, tally), SUMMARY.count(which, tally)]);
      update(body, which, STALE_BIT.counts, totals, (cells) => countsOf(rule, cells));
    });
  });

  program.define("digest", ["buffer"], (body, { buffer }) => {
    const digest = body.let(0, "i64");
    forBuffer(body, buffer, (which) => {
      const totals = PRIMES.map((_, prime): Total => [digestTotal(which, prime), SUMMARY.digest(which, prime)]);
      update(body, which, STALE_BIT.digest, totals, (cells, record) => digestsOf(body, bitPlanes, cells, record));
      body.set(digest, packedDigest(totals.map(([address], prime) => ZERO.load("i64", address).rem(PRIMES[prime]))));
    });
    return digest;
  });

  defineWeighing(program);
  defineVisibleCells(program, bitPlanes);
}

function countsOf(rule: Rule, cells: Expression): Expression[] {
  const words = Array.from({ length: BIT_PLANE_BYTES / 8 }, (_, word) => {
    const load = (_: unknown, bitPlane: number) => cells.load("i64", bitPlane * BIT_PLANE_BYTES + 8 * word);
    return talliedCells(rule, Array.from({ length: rule.bitPlanes }, load));
  });
  return words[0].map((_, tally) => words.map((tallied) => tallied[tally].bitCount()).reduce((a, b) => a.add(b)));
}

/** A row has 32 bits and its weight 26, so the 16 rows of a bit plane add up within an i64. */
function digestsOf(body: Body, bitPlanes: number, cells: Expression, record: Expression): Expression[] {
  body.if(record.load("i32", TILE.weight(0)).eq(0), () => body.do("call $weigh", record));
  return PRIMES.map((modulus, prime) => {
    const sums = Array.from({ length: bitPlanes }, (_, bitPlane) => {
      const rows = Array.from({ length: TILE_HEIGHT }, (_, y) => {
        const word = cells.load("i32", bitPlane * BIT_PLANE_BYTES + 4 * wordOfRow(y));
        return word.toI64().mul(remainderOf(movedDigest(bitPlaneWeight(bitPlane), 0, y), prime));
      });
      return rows.reduce((a, b) => a.add(b)).rem(modulus);
    });
    return sums
      .reduce((a, b) => a.add(b))
      .mul(record.load("i32", TILE.weight(prime)).toI64())
      .rem(modulus);
  });
}

/** `weigh` raises the weights of one tile across and of one down to the powers of the tile's column and row. */
function defineWeighing(program: Program): void {
  program.define("weigh", ["record"], (body, { record }) => {
    PRIMES.forEach((modulus, prime) => {
      const weight = body.let(1, "i64");
      for (const [field, dx, dy] of [
        [TILE.column, TILE_WIDTH, 0],
        [TILE.row, 0, TILE_HEIGHT],
      ]) {
        const [forward, backward] = [1, -1].map((sign) => remainderOf(weightAt(sign * dx, sign * dy), prime));
        const exponent = body.let(record.load("i32", field));
        const square = body.let(select(exponent.ltSigned(0), typed("i64", backward), forward));
        body.set(exponent, select(exponent.ltSigned(0), ZERO.sub(exponent), exponent));
        body.while(exponent, () => {
          body.if(exponent.and(1), () => body.set(weight, weight.mul(square).rem(modulus)));
          body.set(square, square.mul(square).rem(modulus));
          body.set(exponent, exponent.shr(1));
        });
      }
      body.store(record, weight.toI32(), TILE.weight(prime));
    });
  });
}

function defineVisibleCells(program: Program, bitPlanes: number): void {
  program.define("visibleCells", ["tile", "buffer"], (body, { tile, buffer }) => {
    const record = body.let(recordOf(bitPlanes, tile));
    const cells = body.let(record.add(TILE.cells(bitPlanes, 0)).add(buffer.mul(bitPlanes * BIT_PLANE_BYTES)));
    body.if(record.loadByte(TILE.isAtEdge).and(header("hasHalo")), () => {
      forBuffer(body, buffer, (which) => {
        const masks = evolvingCells(body, record, which);
        for (let vector = 0; vector < 4 * bitPlanes; vector++) {
          body.store(ZERO, cells.load("v128", 16 * vector).and(masks[vector & 3]), VISIBLE_COPY + 16 * vector);
        }
      });
      body.set(cells, VISIBLE_COPY);
    });
    return cells;
  });
}
