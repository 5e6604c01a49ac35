// Generates the dense engine's kernel. See layout.ts for where everything lies.
import { gatesIn } from "../../../rules/counting/decisions.js";
import type { Rule } from "../../../rules/rule.js";
import { type Circuit, circuitOf } from "../../compile/circuit/circuit.js";
import { Emitter, type Neighbours } from "../../compile/circuit/emit.js";
import { type Expression, typed } from "../../compile/wasm/expression.js";
import { Program } from "../../compile/wasm/program.js";
import { SEAM, VECTOR_BYTES } from "../layout.js";
import { defineDigest } from "./digest.js";
import { defineInterleaving } from "./interleaving.js";
import { defineMeasures } from "./measures.js";
import { bitPlaneOffsets, shape } from "./shape.js";

/** The rows stepped by one run of straight-line code. Each run also sums the rows just above and below it. */
const STRIP_ROWS = 16;
/** A circuit with more gates has too many sums to keep in registers, so a strip would only be slow to compile. */
const MOST_GATES_IN_STRIPS = 400;

export function gridProgram(rule: Rule): Program {
  const program = boardProgram(rule, true);
  defineStep(program, rule);
  defineClosing(program, rule.bitPlanes);
  defineInterleaving(program, rule.bitPlanes);
  return program;
}

/** The functions that serve both interleaved and plain rows. */
export function boardProgram(rule: Rule, isInterleaved: boolean): Program {
  const program = new Program();
  defineCopying(program, rule.bitPlanes);
  defineMeasures(program, rule);
  defineDigest(program, rule.bitPlanes, isInterleaved);
  return program;
}

function defineStep(program: Program, rule: Rule): void {
  const [first] = rule.transitions;
  const isLarge = first.kind === "counts" && gatesIn(first.decisions) > MOST_GATES_IN_STRIPS;
  const stripRows = isLarge ? 1 : STRIP_ROWS;
  rule.transitions.forEach((transition, index) => {
    const circuit = circuitOf(transition, rule.bitPlanes);
    for (const rows of new Set([1, stripRows])) defineStrip(program, `strip${index}x${rows}`, circuit, rows);
  });

  program.define("step", ["age", "source", "target", "count"], (body, { age, source, target, count }) => {
    const transition = body.let(age.rem(rule.transitions.length));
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
    const inWholeStrips = body.let(count.and(-stripRows).mul(shape(body, "usesStrips")));
    stepStrips(stripRows, typed("i32", 0), inWholeStrips);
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
        const neighbours: Neighbours = (dx, dy, bitPlane) =>
          sourceRows[row + 1 + dy].load("v128", (1 + dx) * slotBytes + bitPlane * VECTOR_BYTES);
        const next = emitter.apply(circuit, neighbours, row);
        for (const [bitPlane, vector] of next.entries())
          body.store(targetRow, vector, slotBytes + bitPlane * VECTOR_BYTES);
        body.set(targetRow, targetRow.add(stride));
      }
    });
  });
}

function defineClosing(program: Program, bitPlanes: number): void {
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
}

function defineCopying(program: Program, bitPlanes: number): void {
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
