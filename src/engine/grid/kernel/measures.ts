// Generates the functions that count, compare and merge a board's rows.
import type { Rule } from "../../../rules/rule.js";
import { talliedCells, talliedStates } from "../../compile/tallies.js";
import type { Expression } from "../../compile/wasm/expression.js";
import type { Body, Program } from "../../compile/wasm/program.js";
import { VECTOR_BYTES } from "../layout.js";

import { bitPlaneOffsets, shape } from "./shape.js";

export function defineMeasures(program: Program, rule: Rule): void {
  const slotBytes = rule.bitPlanes * VECTOR_BYTES;

  /** Visits some rows 64 cells at a time, with a masked word of each bit plane and its offset in the row. */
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

  program.define("xorRows", ["source", "target", "count"], (body, { source, target, count }) => {
    body.for(0, count.mul(shape(body, "stride")), VECTOR_BYTES, (at) =>
      body.store(target.add(at), source.add(at).load("v128").xor(target.add(at).load("v128"))),
    );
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
