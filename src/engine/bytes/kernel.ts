// The byte engine's work within one tile. layout.ts describes the memory and what each function does.
import { TILE_SIDE } from "../../cells/tiles/tile-cells.js";
import { type Expression, op, select, typed } from "../compile/wasm/expression.js";
import { type Body, Program } from "../compile/wasm/program.js";
import { populationOfState, withDiagram } from "./diagram-kernel.js";
import { BUFFER_BYTES, BufferField, DIAGRAM, MASK_BYTES, MAX_BIT_PLANES, ROW_BYTES, Scratch } from "./layout.js";

const BIT_PLANES = Array.from({ length: MAX_BIT_PLANES }, (_, bitPlane) => bitPlane);

export function byteProgram(): Program {
  const program = new Program();

  program.define("step", ["buffer", "other", "columns", "rows"], (body, { buffer, other, columns, rows }) => {
    const dueRows = body.let(buffer.load("i32", BufferField.dueRows).and(rows));
    body.store(buffer, 0, BufferField.dueRows);
    const takeDueCells = (y: Expression) => {
      const row = body.let(buffer.add(y.shl(2)));
      const due = body.let(row.load("i32", BufferField.dueCells).and(columns));
      body.store(row, 0, BufferField.dueCells);
      return due;
    };
    const halo = body.let(buffer.add(BufferField.halo));
    withDiagram(body, DIAGRAM, (nextState) => {
      const changedRows = update(body, other, dueRows, takeDueCells, ({ offset }) =>
        nextState(body.let(halo.add(offset))),
      );
      body.do("return", changedRows);
    });
    return typed("i32", 0);
  });

  program.define("write", ["buffer", "other", "rows"], (body, { buffer, other, rows }) => {
    const chosenCells = (y: Expression) => y.shl(2).load("i32", Scratch.chosen);
    const changedRows = update(body, buffer, rows, chosenCells, scratchState);
    // The new states did not come from the other buffer, so a step from there must work them out again.
    forEachBit(body, changedRows, (y) =>
      addBits(body, other.add(y.shl(2)), BufferField.dueCells, y.shl(2).load("i32", Scratch.changed)),
    );
    addBits(body, other, BufferField.dueRows, changedRows);
    return changedRows;
  });

  program.define("writeCopy", ["buffer", "x", "y", "state"], (body, { buffer, x, y, state }) => {
    // Bits n - 1 to n + 1, as far as they lie in a word.
    const around = (n: Expression) => typed("i64", 7).shl(n.add(1).toI64()).shr(2).toI32();
    body.storeByte(buffer.add(y.mul(ROW_BYTES)).add(x), state, BufferField.cells);
    markThreeRows(body, buffer, y, around(x));
    addBits(body, buffer, BufferField.dueRows, around(y));
  });

  program.define("read", ["buffer", "columns", "rows"], (body, { buffer, columns, rows }) => {
    const occupied = body.let(0);
    body.for(0, TILE_SIDE, 1, (y) => {
      const wanted = body.let(select(rows.shr(y).and(1), columns, 0));
      const row = body.let(buffer.add(y.mul(ROW_BYTES)));
      const halves = [0, 16].map((x) => body.let(row.load("v128", BufferField.cells + x)));
      for (const bitPlane of BIT_PLANES) {
        const [west, east] = halves.map((half) => bitsOfCells(half, bitPlane));
        const word = body.let(west.or(east.shl(16)).and(wanted));
        body.store(y.shl(2), word, Scratch.bitPlanes + bitPlane * MASK_BYTES);
        body.set(occupied, occupied.or(word));
      }
    });
    return occupied;
  });

  program.define("hasCells", ["buffer"], (body, { buffer }) => {
    body.for(buffer.add(BufferField.halo), buffer.add(BUFFER_BYTES), 4, (at) =>
      body.if(at.load("i32"), () => body.do("return", 1)),
    );
    return typed("i32", 0);
  });
  return program;
}

/** One bit of each of a vector's sixteen cells. */
export function bitsOfCells(cells: Expression, bitPlane: number): Expression {
  return op("i32", "i8x16.bitmask", op("v128", "i16x8.shl", cells, 7 - bitPlane));
}

interface CellAddress {
  readonly x: Expression;
  readonly y: Expression;
  /** In bytes, from the cell (0, 0). */
  readonly offset: Expression;
}

/** Sets some cells of a buffer, and updates the scratch and the cells that are due to be stepped. Gives the changed rows. */
function update(
  body: Body,
  buffer: Expression,
  rows: Expression,
  cellsOfRow: (y: Expression) => Expression,
  newState: (place: CellAddress) => Expression,
): Expression {
  const changedRows = body.let(0);
  const counters = [Scratch.populationChange, Scratch.cellsSet].map((at) => typed("i32", at));
  const [populationChange, cellsSet] = counters.map((counter) => body.let(counter.load("i32")));
  forEachBit(body, rows, (y) => {
    const changed = body.let(0);
    const rowOffset = body.let(y.mul(ROW_BYTES));
    const cells = body.let(cellsOfRow(y));
    body.set(cellsSet, cellsSet.add(cells.bitCount()));
    forEachBit(body, cells, (x) => {
      const offset = body.let(rowOffset.add(x));
      const state = body.let(newState({ x, y, offset }));
      const cell = body.let(buffer.add(offset));
      const old = body.let(cell.loadByte(BufferField.cells));
      body.storeByte(cell, state, BufferField.cells);
      body.set(changed, changed.or(state.ne(old).shl(x)));
      const gain = populationOfState(DIAGRAM, state).sub(populationOfState(DIAGRAM, old));
      body.set(populationChange, populationChange.add(gain));
    });
    body.store(y.shl(2), changed, Scratch.changed);
    markThreeRows(body, buffer, y, widened(changed));
    body.set(changedRows, changedRows.or(changed.ne(0).shl(y)));
  });
  addBits(body, buffer, BufferField.dueRows, widened(changedRows));
  body.store(counters[0], populationChange);
  body.store(counters[1], cellsSet);
  return changedRows;
}

function scratchState({ x, y }: CellAddress): Expression {
  const wordOf = (bitPlane: number) => y.shl(2).load("i32", Scratch.bitPlanes + bitPlane * MASK_BYTES);
  return BIT_PLANES.map((bitPlane) => wordOf(bitPlane).shr(x).and(1).shl(bitPlane)).reduce((a, b) => a.or(b));
}

/** Makes some columns due in row y and the rows above and below it. */
function markThreeRows(body: Body, buffer: Expression, y: Expression, columns: Expression): void {
  const [row, bits] = [body.let(buffer.add(y.shl(2))), body.let(columns)];
  for (const dy of [-1, 0, 1]) addBits(body, row, BufferField.dueCells + 4 * dy, bits);
}

function widened(bits: Expression): Expression {
  return bits.or(bits.shl(1)).or(bits.shr(1));
}

function addBits(body: Body, address: Expression, offset: number, bits: Expression): void {
  body.store(address, address.load("i32", offset).or(bits), offset);
}

function forEachBit(body: Body, bits: Expression, visit: (index: Expression) => void): void {
  const left = body.let(bits);
  body.while(left, () => {
    visit(body.let(left.lowestBit()));
    body.set(left, left.and(left.sub(1)));
  });
}
