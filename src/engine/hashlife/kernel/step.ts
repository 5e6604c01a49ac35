// Gosper's HashLife. A branch is four by four grandchildren. Each two by two of those is a node a level
// lower, and the results of these nine overlapping nodes tile the branch's middle, half a step on. The
// same again, on the four overlapping two by twos of the nine, gives the branch's own result.
import { type Expression, select } from "../../compile/wasm/expression.js";
import { type Body, call, Program } from "../../compile/wasm/program.js";
import { Field, FRAME_BYTES, FRAMES, Register, TOO_MANY, UNKNOWN } from "../layout.js";
import { type CollectorKernel, defineCollector } from "./collector.js";
import type { LeafKernel } from "./leaves.js";
import { address, childrenOf, type Four, findBranch, loadHalf, read, storeHalf, sum } from "./table.js";

export interface HashLifeKernel extends CollectorKernel {
  branch(nw: number, ne: number, sw: number, se: number): number;
  /** The node with the 16×16 cells that are in the scratch bit planes. */
  fromBitPlanes(): number;
  /** Puts a node of 16×16 cells there. Only a kernel with byte leaves has this. */
  toBitPlanes(node: number): void;
  /** A branch's result for the jump that the registers describe, or UNKNOWN if the work had to stop first. */
  step(node: number, level: number): number;
  /** A node's population, or TOO_MANY. */
  population(node: number, level: number): number;
}

export function hashlifeProgram(leaves: LeafKernel): Program {
  const program = new Program();
  program.define("branch", ["nw", "ne", "sw", "se"], (body, { nw, ne, sw, se }) => findBranch(body, [nw, ne, sw, se]));
  program.define("stepLeaves", ["nw", "ne", "sw", "se", "generations"], (body, { nw, ne, sw, se, generations }) =>
    leaves.step(body, [nw, ne, sw, se], generations),
  );
  program.define("fullStep", ["node", "level"], (body, { node, level }) => fullStep(body, leaves, node, level));
  program.define("step", ["node", "level"], (body, { node, level }) => step(body, leaves, node, level));
  program.define("population", ["node", "level"], (body, { node, level }) => population(body, leaves, node, level));
  leaves.defineConversions(program);
  defineCollector(program, leaves.words);
  return program;
}

/** Works out the full result of a branch whose children are branches, and which does not have it yet. */
function fullStep(body: Body, leaves: LeafKernel, node: Expression, level: Expression): Expression {
  const frame = frameOf(body, level);
  const below = body.let(level.sub(1));
  const resultsOf = (nodes: Expression[]) => {
    const results = frame.list(nodes).map((each) => fullResult(body, leaves, each, below));
    stopIfDue(body);
    return results;
  };

  stopIfDue(body);
  const children = variables(body, childrenOf(node));
  // The four corners are the branch's own children, which need no search.
  const corners = [0, 2, 6, 8];
  const nine = twoByTwos(grandchildrenOf(body, children)).map((four, index) =>
    corners.includes(index) ? children[corners.indexOf(index)] : branchOf(body, four),
  );
  const four = twoByTwos(resultsOf(nine)).map((quarters) => branchOf(body, quarters));
  const result = branchOf(body, resultsOf(four));
  body.store(node, result, Field.fullResult);
  return result;
}

/** A branch's full result: remembered if it can be, else worked out. */
function fullResult(body: Body, leaves: LeafKernel, node: Expression, level: Expression): Expression {
  const result = body.let(node.load("i32", Field.fullResult));
  noteUse(body, node);
  body.if(result.eq(UNKNOWN), () =>
    body.if(
      level.eq(leaves.level + 1),
      () => {
        body.set(result, call("stepLeaves", ...childrenOf(node), 2 ** (leaves.level - 1)));
        body.store(node, result, Field.fullResult);
      },
      () => body.set(result, unlessStopped(body, call("fullStep", node, level))),
    ),
  );
  return result;
}

/** Above the jump's full level, the first half of the step takes no time: it only cuts out the middles. */
function step(body: Body, leaves: LeafKernel, node: Expression, level: Expression): Expression {
  body.if(node.eq(0), () => body.do("return", 0));
  body.if(read(Register.fullLevel).ge(level), () => body.do("return", fullResult(body, leaves, node, level)));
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
      stopIfDue(body);
      const nine = twoByTwos(grandchildrenOf(body, children)).map((four) => middleOf(body, leaves, four, level.sub(2)));
      const four = frameOf(body, level).list(twoByTwos(nine).map((quarters) => branchOf(body, quarters)));
      const results = four.map((each) => unlessStopped(body, call("step", each, level.sub(1))));
      stopIfDue(body);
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

function frameOf(body: Body, level: Expression): { list(nodes: Expression[]): Expression[] } {
  const frame = body.let(level.mul(FRAME_BYTES));
  let listed = 0;
  return {
    list(nodes) {
      for (const node of nodes) body.store(frame, node, FRAMES + 4 * listed++);
      return nodes;
    },
  };
}

function stopIfDue(body: Body): void {
  body.if(read(Register.used).ge(read(Register.stopAt)), () => body.do("return", UNKNOWN));
}

function unlessStopped(body: Body, stepped: Expression): Expression {
  const result = body.let(stepped);
  body.if(result.eq(UNKNOWN), () => body.do("return", UNKNOWN));
  return result;
}

function variables(body: Body, values: Four): Expression[] {
  return values.map((value) => body.let(value));
}
