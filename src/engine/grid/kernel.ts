// Generates the kernel for bounded grids. See layout.ts for where everything lies.
import type { Rule } from "../../rules/rule.js";
import { type Circuit, circuitOf } from "../compile/circuit/circuit.js";
import { Emitter } from "../compile/circuit/emit.js";
import { packedDigest, shrunk } from "../compile/remainders.js";
import { talliedCells, talliedStates } from "../compile/tallies.js";
import { type Expression, isNonZero, op, select, typed } from "../compile/wasm/expression.js";
import { type Body, Program } from "../compile/wasm/program.js";
import { PRIMES, ROW_BASE, remainderOf } from "../cycles/digest.js";
import { BLOCK_ADDRESS, BYTE_WEIGHTS_BYTES, SEAM, SHAPE, VECTOR_BITS, VECTOR_BYTES } from "./layout.js";

/** The rows stepped by one run of straight-line code. Each run also sums the rows just above and below it. */
const STRIP_ROWS = 16;

export function gridProgram(rule: Rule): Program {
  const program = new Program();
  defineStep(program, rule);
  defineHalo(program, rule.bitPlanes);
  defineMeasures(program, rule);
  defineInterleaving(program, rule.bitPlanes);
  return program;
}

function shape(body: Body, field: keyof typeof SHAPE): Expression {
  return body.let(typed("i32", SHAPE[field]).load("i32"));
}

function bitPlaneOffsets(bitPlanes: number): number[] {
  return Array.from({ length: bitPlanes }, (_, bitPlane) => bitPlane * VECTOR_BYTES);
}

function defineStep(program: Program, rule: Rule): void {
  rule.transitions.forEach((transition, index) => {
    const circuit = circuitOf(transition, rule.bitPlanes);
    for (const rows of [1, STRIP_ROWS]) defineStrip(program, `strip${index}x${rows}`, circuit, rows);
  });

  program.define("step", ["transition", "source", "target", "count"], (body, { transition, source, target, count }) => {
    const stride = shape(body, "stride");
    const stepStrips = (rows: number, start: Expression, end: Expression) =>
      body.for(start, end, rows, (row) => {
        const offset = body.let(row.mul(stride));
        rule.transitions.forEach((_, index) => {
          body.if(transition.eq(index), () =>
            body.do(`call $strip${index}x${rows}`, source.add(offset), target.add(offset)),
          );
        });
        body.do("call $closeRows", target.add(offset), rows);
      });
    const inWholeStrips = body.let(count.and(-STRIP_ROWS));
    stepStrips(STRIP_ROWS, typed("i32", 0), inWholeStrips);
    stepStrips(1, inWholeStrips, count);
  });
}

/** Walks down each column of slots in turn, so that a row's sum stays in registers for the three rows that need it. */
function defineStrip(program: Program, name: string, circuit: Circuit, rows: number): void {
  const slotBytes = circuit.outputs.length * VECTOR_BYTES;
  program.define(name, ["source", "target"], (body, { source, target }) => {
    const stride = shape(body, "stride");
    body.for(0, stride.sub(2 * slotBytes), slotBytes, (column) => {
      const emitter = new Emitter(body);
      const sourceRows = [body.let(source.add(column).sub(stride)), body.let(source.add(column))];
      const targetRow = body.let(target.add(column));
      for (let row = 0; row < rows; row++) {
        sourceRows.push(body.let(sourceRows[row + 1].add(stride)));
        const next = emitter.apply(circuit, (dx, dy, bitPlane) =>
          sourceRows[row + 1 + dy].load("v128", (1 + dx) * slotBytes + bitPlane * VECTOR_BYTES),
        );
        for (const [bitPlane, vector] of next.entries())
          body.store(targetRow, vector, slotBytes + bitPlane * VECTOR_BYTES);
        body.set(targetRow, targetRow.add(stride));
      }
    });
  });
}

function defineHalo(program: Program, bitPlanes: number): void {
  const slotBytes = bitPlanes * VECTOR_BYTES;

  program.define("closeRows", ["first", "count"], (body, { first, count }) => {
    const stride = shape(body, "stride");
    const isOpen = body.let(shape(body, "sidesAreOpen").toI64());
    const [west, east, eastTarget] = (["westSource", "eastSource", "eastTarget"] as const).map((field) => {
      const position = shape(body, field);
      return { word: body.let(position.shr(6).shl(3)), bit: body.let(position.toI64()) };
    });
    const keptBesideEast = body.let(typed("i64", 1).shl(eastTarget.bit).xor(-1));

    body.for(first, first.add(count.mul(stride)), stride, (row) => {
      const lastSlot = body.let(row.add(stride).sub(2 * slotBytes));
      for (const bitPlane of bitPlaneOffsets(bitPlanes)) {
        const [westCell, eastCell] = [west, east].map(({ word, bit }) =>
          body.let(row.add(word).load("i64", bitPlane).shr(bit).and(isOpen)),
        );
        const [lastLow, lastHigh] = [0, 8].map((half) => body.let(lastSlot.load("i64", bitPlane + half)));
        body.store(row, lastLow.shl(1).or(westCell), bitPlane);
        body.store(row, lastHigh.shl(1).or(lastLow.shr(63)), bitPlane + 8);
        const [firstLow, firstHigh] = [0, 8].map((half) => body.let(row.load("i64", slotBytes + bitPlane + half)));
        body.store(lastSlot, firstLow.shr(1).or(firstHigh.shl(63)), slotBytes + bitPlane);
        body.store(lastSlot, firstHigh.shr(1), slotBytes + bitPlane + 8);
        const eastWord = body.let(row.add(eastTarget.word));
        body.store(
          eastWord,
          eastWord.load("i64", bitPlane).and(keptBesideEast).or(eastCell.shl(eastTarget.bit)),
          bitPlane,
        );
      }
    });
  });

  program.define("copyRow", ["source", "target"], (body, { source, target }) => {
    body.for(0, shape(body, "stride"), VECTOR_BYTES, (at) => body.store(target.add(at), source.add(at).load("v128")));
  });

  program.define("copySeams", ["board", "first", "end"], (body, { board, first, end }) => {
    body.for(first, end, SEAM.bytes, (seam) => {
      const [source, target] = [SEAM.sourceByte, SEAM.targetByte].map((at) =>
        body.let(board.add(seam.load("i32", at))),
      );
      const [sourceBit, targetBit] = [SEAM.sourceBit, SEAM.targetBit].map((at) => body.let(seam.load("i32", at)));
      for (const bitPlane of bitPlaneOffsets(bitPlanes)) {
        const old = body.let(target.loadByte(bitPlane));
        const differs = source.loadByte(bitPlane).shr(sourceBit).xor(old.shr(targetBit)).and(1);
        body.storeByte(target, old.xor(differs.shl(targetBit)), bitPlane);
      }
    });
  });
}

function defineMeasures(program: Program, rule: Rule): void {
  const slotBytes = rule.bitPlanes * VECTOR_BYTES;

  /** Visits some rows 64 cells at a time, with a masked word of each plane and its offset in the row. */
  function forEachWord(
    body: Body,
    { first, count }: Record<"first" | "count", Expression>,
    visit: (bitPlanes: Expression[], offset: Expression, half: number) => void,
  ): void {
    const [stride, maskRow] = [shape(body, "stride"), shape(body, "maskRow")];
    body.for(first, first.add(count.mul(stride)), stride, (row) => {
      body.for(slotBytes, stride.sub(slotBytes), slotBytes, (offset) => {
        for (const half of [0, 8]) {
          const mask = body.let(maskRow.add(offset).load("i64", half));
          const word = (bitPlane: number) =>
            body.let(
              row
                .add(offset)
                .load("i64", bitPlane + half)
                .and(mask),
            );
          visit(bitPlaneOffsets(rule.bitPlanes).map(word), offset, half);
        }
      });
    });
  }

  program.define("tally", ["which", "first", "count"], (body, { which, ...rows }) => {
    const total = body.let(0, "i64");
    for (let tally = 0; tally < talliedStates(rule).length; tally++) {
      body.if(which.eq(tally), () =>
        forEachWord(body, rows, (bitPlanes) =>
          body.set(total, total.add(talliedCells(rule, bitPlanes)[tally].bitCount())),
        ),
      );
    }
    return total;
  });

  // Takes the rows from the last up, by Horner's rule. A vector's sum over its bytes has 30 bits for each prime.
  program.define("digest", ["first", "count", "weights"], (body, { first, count, weights }) => {
    const [stride, maskRow] = [shape(body, "stride"), shape(body, "maskRow")];
    const sums = PRIMES.map(() => body.let(0, "i64"));
    body.for(0, count, 1, (done) => {
      const row = body.let(first.add(count.sub(done).sub(1).mul(stride)));
      for (const [which, sum] of sums.entries()) body.set(sum, sum.mul(remainderOf(ROW_BASE, which)));
      body.for(slotBytes, stride.sub(slotBytes), slotBytes, (offset) => {
        for (const bitPlane of bitPlaneOffsets(rule.bitPlanes)) {
          const halves = [0, 8].map((half) =>
            body.let(
              row
                .add(offset)
                .load("i64", bitPlane + half)
                .and(maskRow.add(offset).load("i64", half)),
            ),
          );
          body.if(halves[0].or(halves[1]).ne(0), () => {
            const lookUps = Array.from({ length: VECTOR_BYTES }, (_, byte) => {
              const value = halves[byte >> 3]
                .shr(8 * (byte & 7))
                .toI32()
                .and(255);
              return weights.add(value.shl(3)).load("i64", 8 * 256 * byte);
            });
            const bytes = body.let(lookUps.reduce((a, b) => a.add(b)));
            sums.forEach((sum, which) => {
              const weight = weights.add(offset).load("i32", BYTE_WEIGHTS_BYTES + bitPlane + 4 * which);
              const term = (which === 0 ? bytes.and(0xffffffff) : bytes.shr(32)).mul(weight.toI64());
              body.set(sum, shrunk(sum, which).add(term));
            });
          });
        }
      });
      for (const [which, sum] of sums.entries()) body.set(sum, sum.rem(PRIMES[which]));
    });
    return packedDigest(sums);
  });

  program.define("gather", ["first", "count", "union"], (body, { union, ...rows }) => {
    const seen = body.let(0, "i64");
    forEachWord(body, rows, (bitPlanes, offset, half) => {
      const occupied = body.let(bitPlanes.reduce((a, b) => a.or(b)));
      const at = body.let(union.add(offset));
      const found = bitPlaneOffsets(rule.bitPlanes).map((bitPlane) => body.let(at.load("i64", bitPlane + half)));
      const isVacant = body.let(found.reduce((a, b) => a.or(b)).xor(-1));
      bitPlanes.forEach((word, bitPlane) => {
        body.store(at, found[bitPlane].or(word.and(isVacant)), bitPlane * VECTOR_BYTES + half);
      });
      body.set(seen, seen.or(occupied));
    });
    return seen.ne(0);
  });
}

// Bit b of vectors i to i + 31 is the 32 cells in a row from x = b·n + i. So gathering those cells for each
// b, and transposing them as four 32×32 matrices of bits, one in each lane, gives 32 vectors at once.
function defineInterleaving(program: Program, bitPlanes: number): void {
  const slotBytes = bitPlanes * VECTOR_BYTES;
  const blockVector = (index: Expression) => index.mul(VECTOR_BYTES).add(BLOCK_ADDRESS);

  // Swaps the off-diagonal quarters of the matrix, then those of each quarter, and so on down.
  program.define("transpose", [], (body) => {
    for (const [half, lowColumns] of [0x0000ffff, 0x00ff00ff, 0x0f0f0f0f, 0x33333333, 0x55555555].entries()) {
      const size = 16 >> half;
      body.for(0, 32, 2 * size, (start) =>
        body.for(blockVector(start), blockVector(start.add(size)), VECTOR_BYTES, (at) => {
          const [upper, lower] = [0, size * VECTOR_BYTES].map((offset) => body.let(at.load("v128", offset)));
          const differences = body.let(op("v128", "i32x4.shr_u", upper, size).xor(lower).and(lowColumns));
          body.store(at, upper.xor(op("v128", "i32x4.shl", differences, size)));
          body.store(at, lower.xor(differences), size * VECTOR_BYTES);
        }),
      );
    }
  });

  /** Visits each group of up to 32 vectors with two loops: over those vectors, and over the 128 stretches of cells. */
  function forEachGroup(body: Body, plain: Expression, visit: (group: Group) => void): void {
    const vectors = shape(body, "vectors");
    body.for(0, vectors, 32, (first) => {
      const remaining = body.let(vectors.sub(first));
      visit({
        forEachVector: (each) =>
          body.for(0, select(remaining.lt(32), remaining, 32), 1, (index) =>
            each(blockVector(index), body.let(first.add(index).add(1).mul(slotBytes))),
          ),
        forEachStretch: (each) =>
          body.for(0, VECTOR_BITS, 1, (bit) => {
            const x = body.let(bit.mul(vectors).add(first));
            each(blockVector(bit.and(31)).add(bit.shr(5).shl(2)), body.let(plain.add(x.shr(3))), x.and(7).toI64());
          }),
      });
    });
  }

  program.define("interleave", ["plain", "row"], (body, { plain, row }) => {
    forEachGroup(body, plain, ({ forEachStretch, forEachVector }) => {
      forEachStretch((inBlock, byte, bit) => body.store(inBlock, byte.load("i64").shr(bit).toI32()));
      body.do("call $transpose");
      forEachVector((inBlock, offset) => body.store(row.add(offset), inBlock.load("v128")));
    });
  });

  program.define("deinterleave", ["row", "plain"], (body, { row, plain }) => {
    const maskRow = shape(body, "maskRow");
    forEachGroup(body, plain, ({ forEachStretch, forEachVector }) => {
      body.for(0, 32, 1, (index) => body.store(blockVector(index), typed("v128", 0)));
      const seen = body.let(0, "v128");
      forEachVector((inBlock, offset) => {
        const cells = body.let(row.add(offset).load("v128").and(maskRow.add(offset).load("v128")));
        body.store(inBlock, cells);
        body.set(seen, seen.or(cells));
      });
      body.if(isNonZero(seen), () => {
        body.do("call $transpose");
        forEachStretch((inBlock, byte, bit) =>
          body.store(byte, byte.load("i64").or(inBlock.load("i32").toI64().shl(bit))),
        );
      });
    });
  });
}

interface Group {
  forEachVector(visit: (inBlock: Expression, offsetInRow: Expression) => void): void;
  forEachStretch(visit: (inBlock: Expression, plainByte: Expression, plainBit: Expression) => void): void;
}
