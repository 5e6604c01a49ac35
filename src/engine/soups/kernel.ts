// Generates the kernel that steps soups. See layout.ts for where everything lies.

import type { Rule } from "../../rules/rule.js";
import { type Expression, typed } from "../compile/wasm/expression.js";
import { type Body, Program } from "../compile/wasm/program.js";
import { stepCells } from "../tiles/kernel/step.js";
import { AWAKE, BUFFER_BYTES, FIRST_TILE, GENERATION, IN_USE, NEIGHBOURS, TILE_BYTES, type TileSet } from "./layout.js";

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

/** Gives, for each of NEIGHBOURS, 1 if its next step reads a cell that has changed, else 0. */
function stepTile(body: Body, rule: Rule, from: number, tile: Expression): Expression[] {
  const address = body.let(tile.mul(TILE_BYTES));
  const offsetOf = (distance: number, buffer: number, vector: number) =>
    FIRST_TILE + (from === 0 ? distance : -distance) * TILE_BYTES + buffer * BUFFER_BYTES + 16 * vector;

  const { hasChanged, touches } = stepCells(body, rule, from, {
    read: (which, _, vector) => address.load("v128", offsetOf(NEIGHBOURS[which], from, vector)),
    write(cells, _, vector) {
      const offset = offsetOf(0, 1 - from, vector);
      const differences = body.let(cells.xor(address.load("v128", offset)));
      body.store(address, cells, offset);
      return differences;
    },
  });
  const [beside, vertical, diagonal] = touches;
  return [hasChanged, beside, vertical.ne(0), diagonal.ne(0)].map((flag) => body.let(flag));
}
