// Gosper's HashLife. A branch is four by four grandchildren. Each two by two of those is a node a level
// lower, and the results of these nine overlapping nodes tile the branch's middle, half a step on. The
// same again, on the four overlapping two by twos of the nine, gives the branch's own result.
//
// Most of the time goes in waiting for memory. Branches of one level do not depend on each other, so those that
// lack a result are stepped as a batch, which makes its look-ups together and waits once for them all.
import { type Expression, select, shuffle } from "../../compile/wasm/expression.js";
import { type Body, call, Program } from "../../compile/wasm/program.js";
import { DEEP_STACK, Field, KEYS, Key, Register, TOO_MANY, UNKNOWN } from "../layout.js";
import { type CollectorKernel, defineCollector } from "./collector.js";
import {
  address,
  childrenOf,
  type Four,
  findBranch,
  findBranches,
  type LeafKernel,
  loadHalf,
  read,
  storeHalf,
  sum,
} from "./table.js";

export interface HashLifeKernel extends CollectorKernel {
  branch(nw: number, ne: number, sw: number, se: number): number;
  /** The node with the 16×16 cells that are in the scratch bit planes. */
  fromBitPlanes(): number;
  /** Puts a node of 16×16 cells there. Only a kernel with byte leaves has this. */
  toBitPlanes(node: number): void;
  /** A branch's result for the jump that the registers describe, or UNKNOWN if the work had to stop first. `top` is the end of the stack. */
  step(node: number, level: number, top: number): number;
  /** A node's population, or TOO_MANY. */
  population(node: number, level: number): number;
}

export function hashlifeProgram(leaves: LeafKernel): Program {
  const program = new Program();
  program.define("branch", ["nw", "ne", "sw", "se"], (body, { nw, ne, sw, se }) => findBranch(body, [nw, ne, sw, se]));
  program.define("stepLeaves", ["nw", "ne", "sw", "se", "generations"], (body, { nw, ne, sw, se, generations }) =>
    leaves.step(body, [nw, ne, sw, se], generations),
  );
  program.define("branches", ["end", "found"], (body, { end, found }) => findBranches(body, end, found));
  program.define("stepBatch", ["start", "top", "level"], (body, { start, top, level }) =>
    stepBatch(body, start, top, level),
  );
  program.define("stepAll", ["start", "top", "level"], (body, { start, top, level }) =>
    stepAll(body, leaves, start, top, level),
  );
  program.define("step", ["node", "level", "top"], (body, { node, level, top }) =>
    step(body, leaves, node, level, top),
  );
  program.define("population", ["node", "level"], (body, { node, level }) => population(body, leaves, node, level));
  leaves.defineConversions(program);
  defineCollector(program, leaves.words);
  return program;
}

/**
 * Works out the full results of the branches that the stack lists from `start` to its `top`. They are all different,
 * and their children are branches. Gives UNKNOWN if the work had to stop first, as does `stepAll`.
 */
function stepBatch(body: Body, start: Expression, top: Expression, level: Expression): Expression {
  const bytes = body.let(top.sub(start));
  // Of the nine, the corners are the branch's own children, which need no search. The five others are its middles.
  const [corners, middles, fours, end] = [0, 4, 9, 13].map((count) => body.let(top.add(bytes.mul(count))));
  const resultsIn = (list: Expression, at: Expression, count: number) => {
    const first = body.let(list.add(at.mul(count)));
    return Array.from({ length: count }, (_, index) =>
      body.let(first.load("i32", 4 * index).load("i32", Field.fullResult)),
    );
  };
  /** `keysOf` gives the keys of the branch at an offset in the batch: each is four children, or one vector of them. */
  const lookUp = (found: Expression, keysOf: (at: Expression) => Four[], listEnd = found) => {
    stopIfDue(body, listEnd);
    const key = body.let(KEYS);
    body.for(0, bytes, 4, (at) => {
      const keys = keysOf(at);
      for (const [index, parts] of keys.entries()) {
        for (const [quadrant, part] of parts.entries()) body.store(key, part, index * Key.bytes + 4 * quadrant);
      }
      body.set(key, key.add(keys.length * Key.bytes));
    });
    body.do("call $branches", key, found);
  };

  lookUp(
    middles,
    (at) => {
      const node = body.let(start.add(at).load("i32"));
      body.store(corners.add(at.mul(4)), node.load("v128"));
      return middlesOf(body, node).map((vector) => [vector]);
    },
    top,
  );
  unlessStopped(body, call("stepAll", corners, fours, level.sub(1)));
  lookUp(fours, (at) => {
    const [[nw, ne, sw, se], [north, west, centre, east, south]] = [
      resultsIn(corners, at, 4),
      resultsIn(middles, at, 5),
    ];
    return twoByTwos([nw, north, ne, west, centre, east, sw, south, se]);
  });
  unlessStopped(body, call("stepAll", fours, end, level.sub(1)));
  // The corners are needed no more, so the results take their place.
  lookUp(corners, (at) => [resultsIn(fours, at, 4)], end);
  body.for(0, bytes, 4, (at) => body.store(start.add(at).load("i32"), corners.add(at).load("i32"), Field.fullResult));
  return address(0);
}

/** The children of the five nodes that lie between a branch's own children, as vectors, row by row. */
function middlesOf(body: Body, branch: Expression): Expression[] {
  const [nw, ne, sw, se] = childrenOf(branch).map((child) => body.let(child.load("v128")));
  const beside = (west: Expression, east: Expression) => body.let(shuffle(west, east, [1, 4, 3, 6]));
  const above = (north: Expression, south: Expression) => shuffle(north, south, [2, 3, 4, 5]);
  const [north, south] = [beside(nw, ne), beside(sw, se)];
  return [north, above(nw, sw), above(north, south), above(ne, se), south];
}

/** Sees to it that each branch that the stack lists from `start` to its `top` has its full result. */
function stepAll(body: Body, leaves: LeafKernel, start: Expression, top: Expression, level: Expression): Expression {
  const batchEnd = body.let(top);
  const fullBatch = body.let(top.add(select(top.lt(DEEP_STACK), read(Register.batchBytes), 4)));
  const flush = () => {
    unlessStopped(body, call("stepBatch", top, batchEnd, level));
    body.set(batchEnd, top);
  };
  body.for(start, top, 4, (place) => {
    const node = body.let(place.load("i32"));
    noteUse(body, node);
    body.if(node.load("i32", Field.fullResult).eq(UNKNOWN), () =>
      body.if(
        level.eq(leaves.level + 1),
        () => {
          stopIfDue(body, top);
          body.store(node, call("stepLeaves", ...childrenOf(node), 2 ** (leaves.level - 1)), Field.fullResult);
        },
        () => {
          const isNew = body.let(1);
          body.for(top, batchEnd, 4, (other) => body.set(isNew, isNew.and(other.load("i32").ne(node))));
          body.store(batchEnd, node);
          body.set(batchEnd, batchEnd.add(isNew.shl(2)));
          body.if(batchEnd.eq(fullBatch), flush);
        },
      ),
    );
  });
  body.if(batchEnd.ne(top), flush);
  return address(0);
}

/** Above the jump's full level, the first half of the step takes no time: it only cuts out the middles. */
function step(body: Body, leaves: LeafKernel, node: Expression, level: Expression, top: Expression): Expression {
  body.if(node.eq(0), () => body.do("return", 0));
  body.if(read(Register.fullLevel).ge(level), () => {
    body.store(top, node);
    unlessStopped(body, call("stepAll", top, top.add(4), level));
    body.do("return", node.load("i32", Field.fullResult));
  });
  noteUse(body, node);
  body.if(loadHalf(node, Field.shortStep).eq(read(Register.step)), () =>
    body.do("return", node.load("i32", Field.shortResult)),
  );

  const children = variables(body, childrenOf(node));
  const result = body.let(0);
  body.if(
    level.eq(leaves.level + 1),
    () => body.set(result, call("stepLeaves", ...children, address(1).shl(read(Register.fullLevel).sub(2)))),
    () => {
      stopIfDue(body, top);
      const nine = twoByTwos(grandchildrenOf(body, children)).map((four) => middleOf(body, leaves, four, level.sub(2)));
      const four = twoByTwos(nine).map((quarters) => branchOf(body, quarters));
      for (const [index, each] of four.entries()) body.store(top, each, 4 * index);
      const results = four.map((each) => unlessStopped(body, call("step", each, level.sub(1), top.add(16))));
      stopIfDue(body, top.add(16));
      body.set(result, call("branch", ...results));
    },
  );
  body.store(node, result, Field.shortResult);
  storeHalf(body, node, read(Register.step), Field.shortStep);
  return result;
}

/** The node in the middle of four, and of their level. */
function middleOf(body: Body, leaves: LeafKernel, four: Four, level: Expression): Expression {
  const middle = body.let(0);
  body.if(
    level.eq(leaves.level),
    () => body.set(middle, call("stepLeaves", ...four, 0)),
    () => body.set(middle, call("branch", ...four.map((node, quadrant) => childrenOf(node)[3 - quadrant]))),
  );
  return middle;
}

/** The empty node must stay zero. While the clock stands at 0 nothing is written, which spares a roomy run the cost. */
function noteUse(body: Body, node: Expression): void {
  const clock = read(Register.clock);
  body.if(clock, () => storeHalf(body, node, select(node, clock, 0), Field.lastUse));
}

function population(body: Body, leaves: LeafKernel, node: Expression, level: Expression): Expression {
  body.if(node.eq(0), () => body.do("return", 0));
  body.if(level.eq(leaves.level), () => body.do("return", leaves.population(body, node)));
  const known = node.load("i32", Field.population);
  body.if(known.eq(0), () => {
    const counts = childrenOf(node).map((child) => call("population", child, level.sub(1)).toI64());
    const oneMore = body.let(sum(counts).add(1));
    body.store(node, select(oneMore.lt(TOO_MANY), oneMore, TOO_MANY).toI32(), Field.population);
  });
  return known.sub(known.ne(TOO_MANY));
}

function branchOf(body: Body, children: Four): Expression {
  return body.let(call("branch", ...children));
}

/** Sixteen nodes, row by row. */
function grandchildrenOf(body: Body, children: Four): Expression[] {
  const [nw, ne, sw, se] = children.map((child) => variables(body, childrenOf(child)));
  const rowsOf = (west: Four, east: Four) => [west[0], west[1], east[0], east[1], west[2], west[3], east[2], east[3]];
  return [...rowsOf(nw, ne), ...rowsOf(sw, se)];
}

/** Every two by two in a square of nodes, row by row. */
function twoByTwos(square: readonly Expression[]): Four[] {
  const side = Math.sqrt(square.length);
  const hasRoom = (at: number) => at % side < side - 1 && at + side < square.length;
  return [...square.keys()]
    .filter(hasRoom)
    .map((at) => [at, at + 1, at + side, at + side + 1].map((index) => square[index]));
}

function stopIfDue(body: Body, top: Expression): void {
  body.if(read(Register.used).ge(read(Register.stopAt)), () => {
    body.store(address(Register.stackTop), top);
    body.do("return", UNKNOWN);
  });
}

function unlessStopped(body: Body, stepped: Expression): Expression {
  const result = body.let(stepped);
  body.if(result.eq(UNKNOWN), () => body.do("return", UNKNOWN));
  return result;
}

function variables(body: Body, values: Four): Expression[] {
  return values.map((value) => body.let(value));
}
