// Generates the kernel that steps soups. See layout.ts for where everything lies.

import type { Rule } from "../../rules/rule.js";
import { circuitOf } from "../compile/circuit/circuit.js";
import { Emitter } from "../compile/circuit/emit.js";
import { type Expression, isNonZero, op, shuffle, typed } from "../compile/wasm/expression.js";
import { type Body, Program } from "../compile/wasm/program.js";
import {
  AWAKE,
  BUFFER_BYTES,
  FIRST_TILE,
  GENERATION,
  IN_USE,
  NEIGHBOURS,
  TILE_BYTES,
  TILE_WIDTH,
  type TileSet,
} from "./layout.js";

const FOUR = [0, 1, 2, 3];
const ZERO = typed("i32", 0);

export function soupProgram(rule: Rule): Program {
  const program = new Program();

  program.define("run", ["target"], (body, { target }) => {
    const generation = body.let(ZERO.load("i32", GENERATION));
    const inUse = body.let(ZERO.load("i32", IN_USE.end));
    const stepped = body.let(0);
    body.while(generation.lt(target).and(ZERO.load("i32", IN_USE.end).eq(inUse)), () => {
      body.if(
        generation.and(1),
        () => stepAwakeTiles(body, rule, 1, stepped),
        () => stepAwakeTiles(body, rule, 0, stepped),
      );
      body.set(generation, generation.add(1));
    });
    body.store(ZERO, generation, GENERATION);
    return stepped.shr(2);
  });

  program.define("wake", ["tile"], (body, { tile }) => {
    for (const distance of NEIGHBOURS) {
      add(body, AWAKE[0], body.let(tile.sub(distance)));
      add(body, AWAKE[1], body.let(tile.add(distance)));
    }
  });

  program.define("use", ["tile"], (body, { tile }) => add(body, IN_USE, tile));

  program.define("population", [], (body) => {
    const buffer = body.let(ZERO.load("i32", GENERATION).and(1).mul(BUFFER_BYTES));
    const sum = body.let(0, "i64");
    forEachTile(body, IN_USE, (tile) => {
      const cells = body.let(tile.mul(TILE_BYTES).add(buffer));
      for (let at = 0; at < BUFFER_BYTES; at += 8)
        body.set(sum, sum.add(cells.load("i64", FIRST_TILE + at).bitCount()));
    });
    return sum.toI32();
  });

  program.define("columns", ["address"], (body, { address }) => {
    const pairs = Array.from({ length: BUFFER_BYTES / 8 }, (_, pair) => address.load("i64", 8 * pair));
    const all = body.let(pairs.reduce((a, b) => a.or(b)));
    return all.or(all.shr(32)).toI32();
  });

  program.define("clear", [], (body) => {
    forEachTile(body, IN_USE, (tile) => {
      const cells = body.let(tile.mul(TILE_BYTES));
      for (let at = 0; at < TILE_BYTES; at += 16) body.store(cells, typed("v128", 0), FIRST_TILE + at);
    });
    for (const set of [...AWAKE, IN_USE]) takeEachTile(body, set, () => {});
    body.store(ZERO, 0, GENERATION);
  });

  return program;
}

function forEachTile(body: Body, set: TileSet, visit: (tile: Expression) => void): void {
  body.for(0, ZERO.load("i32", set.end), 4, (at) => visit(body.let(at.load("i32", set.list))));
}

/** Visits the tiles of a set, and leaves it empty. */
function takeEachTile(body: Body, set: TileSet, visit: (tile: Expression) => void): void {
  forEachTile(body, set, (tile) => {
    body.storeByte(tile, 0, set.flags);
    visit(tile);
  });
  body.store(ZERO, 0, set.end);
}

function add(body: Body, set: TileSet, tile: Expression): void {
  const end = body.let(ZERO.load("i32", set.end));
  addIf(body, typed("i32", 1), set, end, tile);
  body.store(ZERO, end, set.end);
}

/** `condition` is 0 or 1. In a soup it cannot be predicted, so the tile is always written and only sometimes kept. */
function addIf(body: Body, condition: Expression, set: TileSet, end: Expression, tile: Expression): void {
  const wasListed = body.let(tile.loadByte(set.flags));
  const isListed = body.let(wasListed.or(condition));
  body.store(end, tile, set.list);
  body.storeByte(tile, isListed, set.flags);
  body.set(end, end.add(isListed.sub(wasListed).shl(2)));
}

function stepAwakeTiles(body: Body, rule: Rule, from: number, stepped: Expression): void {
  const next = AWAKE[1 - from];
  const end = body.let(ZERO.load("i32", next.end));
  body.set(stepped, stepped.add(ZERO.load("i32", AWAKE[from].end)));
  takeEachTile(body, AWAKE[from], (tile) => {
    const isTouched = stepTile(body, rule, from, tile);
    NEIGHBOURS.forEach((distance, index) => {
      addIf(body, isTouched[index], next, end, body.let(tile.add(from === 0 ? distance : -distance)));
    });
    // An unused tile was empty, so any change gives it cells.
    body.if(tile.loadByte(IN_USE.flags).lt(isTouched[0]), () => add(body, IN_USE, tile));
  });
  body.store(ZERO, end, next.end);
}

/** Gives, for each of NEIGHBOURS, whether its next step reads a cell that has changed. */
function stepTile(body: Body, rule: Rule, from: number, tile: Expression): Expression[] {
  const stagger = from === 0 ? 1 : -1;
  const address = body.let(tile.mul(TILE_BYTES));
  const [own, beside, vertical, diagonal] = NEIGHBOURS.map(
    (distance) => FIRST_TILE + stagger * distance * TILE_BYTES + from * BUFFER_BYTES,
  );
  const emitter = new Emitter(body);

  /** Rows `index`, `index + 4` and so on, where an index past either end runs into the tile above or below. */
  const rowsOf = (near: number, far: number, index: number) => {
    const [rows, beyond] = [near, far].map((buffer) => address.load("v128", buffer + 16 * (index & 3)));
    if (index > 3) return emitter.once(shuffle(emitter.once(rows), beyond, [1, 2, 3, 4]));
    return emitter.once(index < 0 ? shuffle(beyond, emitter.once(rows), [3, 4, 5, 6]) : rows);
  };
  const [towards, away] = from === 0 ? ["i32x4.shr_u", "i32x4.shl"] : ["i32x4.shl", "i32x4.shr_u"];

  const circuit = circuitOf(rule.transitions[0], 1);
  const changes = FOUR.map((index) => {
    const [cells] = emitter.apply(circuit, (dx, dy) => {
      const rows = rowsOf(own, vertical, index + stagger + dy);
      const shift = Math.abs(stagger + dx);
      if (shift === 0) return rows;
      const others = rowsOf(beside, diagonal, index + stagger + dy);
      return op("v128", towards, rows, shift).or(op("v128", away, others, TILE_WIDTH - shift));
    });
    const offset = FIRST_TILE + (1 - from) * BUFFER_BYTES + 16 * index;
    const differences = body.let(cells.xor(address.load("v128", offset)));
    body.store(address, cells, offset);
    return differences;
  });

  // A neighbour's next step reads this tile's two nearest columns or rows.
  const [inner, outer] = from === 0 ? [changes.slice(0, 2), changes.slice(2)] : [changes.slice(2), changes.slice(0, 2)];
  const nearEdge = body.let(outer[0].or(outer[1]));
  const anywhere = body.let(nearEdge.or(inner[0]).or(inner[1]));
  const edgeRows = body.let(op("i32", `i32x4.extract_lane ${from === 0 ? 3 : 0}`, nearEdge));
  const edgeColumns = op("v128", towards, anywhere, TILE_WIDTH - 2);
  const corner = from === 0 ? edgeRows.shr(TILE_WIDTH - 2) : edgeRows.and(3);
  return [isNonZero(anywhere), isNonZero(edgeColumns), edgeRows.ne(0), corner.ne(0)].map((flag) => body.let(flag));
}
