// Gosper's HashLife. A branch is four by four grandchildren. Each two by two of those is a node a level
// lower, and the results of these nine overlapping nodes tile the branch's middle, half a step on. The
// same again, on the four overlapping two by twos of the nine, gives the branch's own result.
import { LEAF_LEVEL } from "../../cells/quadtree/nodes.js";
import type { Rule } from "../../rules/rule.js";
import { type Expression, select } from "../compile/wasm/expression.js";
import { type Body, call, Program } from "../compile/wasm/program.js";
import { type CollectorKernel, defineCollector } from "./collector-kernel.js";
import { Field, FRAME_BYTES, FRAMES, Register, STOPPED, TOO_MANY, UNKNOWN } from "./layout.js";
import { stepLeaves } from "./leaf-kernel.js";
import { address, childrenOf, type Four, findBranch, findLeaf, read, wordsOf } from "./table-kernel.js";

export interface HashLifeKernel extends CollectorKernel {
  branch(nw: number, ne: number, sw: number, se: number): number;
  /** The leaf with the cells that are in the `leaf` register. */
  leaf(): number;
  /** A branch's result for the jump that the registers describe, or STOPPED. */
  step(node: number, level: number): number;
  /** A node's live cells, or TOO_MANY. */
  population(node: number, level: number): number;
}

/** The lowest branch: four leaves. */
const BLOCK_LEVEL = LEAF_LEVEL + 1;
const BLOCK_GENERATIONS = 8;

export function hashlifeProgram(rule: Rule): Program {
  const program = new Program();
  program.define("branch", ["nw", "ne", "sw", "se"], (body, { nw, ne, sw, se }) => findBranch(body, [nw, ne, sw, se]));
  program.define("leaf", [], (body) => findLeaf(body, variables(body, wordsOf(address(Register.leaf)))));
  program.define("stepLeaves", ["nw", "ne", "sw", "se", "generations"], (body, { nw, ne, sw, se, generations }) =>
    stepLeaves(body, rule, [nw, ne, sw, se], generations),
  );
  program.define("fullStep", ["node", "level"], (body, { node, level }) => fullStep(body, node, level));
  program.define("step", ["node", "level"], (body, { node, level }) => step(body, node, level));
  program.define("population", ["node", "level"], (body, { node, level }) => population(body, node, level));
  defineCollector(program);
  return program;
}

/** Works out the full result of a branch above a block, which does not have it yet. */
function fullStep(body: Body, node: Expression, level: Expression): Expression {
  stopIfDue(body);
  const frame = frameOf(body, level);
  const below = body.let(level.sub(1));
  const resultsOf = (nodes: Expression[]) => frame.list(nodes).map((each) => fullResult(body, each, below));

  const children = variables(body, childrenOf(node));
  // The four corners are the branch's own children, which need no search.
  const corners = [0, 2, 6, 8];
  const nine = twoByTwos(grandchildrenOf(body, children)).map((four, index) =>
    corners.includes(index) ? children[corners.indexOf(index)] : findBranch(body, four),
  );
  const four = twoByTwos(resultsOf(nine)).map((quarters) => findBranch(body, quarters));
  const result = findBranch(body, resultsOf(four));
  body.store(node, result, Field.fullResult);
  return result;
}

/** A branch's full result: remembered if it can be, else worked out. */
function fullResult(body: Body, node: Expression, level: Expression): Expression {
  const result = body.let(node.load("i32", Field.fullResult));
  body.if(result.eq(UNKNOWN), () =>
    body.if(
      level.eq(BLOCK_LEVEL),
      () => {
        body.set(result, call("stepLeaves", ...childrenOf(node), BLOCK_GENERATIONS));
        body.store(node, result, Field.fullResult);
      },
      () => body.set(result, unlessStopped(body, call("fullStep", node, level))),
    ),
  );
  return result;
}

/** Above the jump's full level, the first half of the step takes no time: it only cuts out the middles. */
function step(body: Body, node: Expression, level: Expression): Expression {
  body.if(node.eq(0), () => body.do("return", 0));
  body.if(read(Register.fullLevel).ge(level), () => body.do("return", fullResult(body, node, level)));
  body.if(node.load("i32", Field.shortStep).eq(read(Register.step)), () =>
    body.do("return", node.load("i32", Field.shortResult)),
  );

  const children = variables(body, childrenOf(node));
  const result = body.let(0);
  body.if(
    level.eq(BLOCK_LEVEL),
    () => body.set(result, call("stepLeaves", ...children, address(1).shl(read(Register.fullLevel).sub(2)))),
    () => {
      stopIfDue(body);
      const nine = twoByTwos(grandchildrenOf(body, children)).map((four) => middleOf(body, four, level.sub(2)));
      const four = frameOf(body, level).list(twoByTwos(nine).map((quarters) => findBranch(body, quarters)));
      const results = four.map((each) => unlessStopped(body, call("step", each, level.sub(1))));
      body.set(result, findBranch(body, results));
    },
  );
  body.store(node, result, Field.shortResult);
  body.store(node, read(Register.step), Field.shortStep);
  return result;
}

/** The node in the middle of four, and of their level. */
function middleOf(body: Body, four: Four, level: Expression): Expression {
  const middle = body.let(0);
  body.if(
    level.eq(LEAF_LEVEL),
    () => body.set(middle, call("stepLeaves", ...four, 0)),
    () => body.set(middle, call("branch", ...four.map((node, quadrant) => childrenOf(node)[3 - quadrant]))),
  );
  return middle;
}

function population(body: Body, node: Expression, level: Expression): Expression {
  const sum = (counts: Expression[]) => counts.reduce((total, count) => total.add(count));
  body.if(level.eq(LEAF_LEVEL), () => body.do("return", sum(wordsOf(node).map((word) => word.bitCount())).toI32()));
  const known = node.load("i32", Field.population);
  body.if(known.eq(0).and(node.ne(0)), () => {
    const total = body.let(sum(childrenOf(node).map((child) => call("population", child, level.sub(1)).toI64())));
    body.store(node, select(total.lt(TOO_MANY), total, TOO_MANY).toI32(), Field.population);
  });
  return known;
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

/** Listing nodes in a level's frame keeps them and their results through a collection in mid-jump. */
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
  body.if(read(Register.used).ge(read(Register.stopAt)), () => body.do("return", STOPPED));
}

function unlessStopped(body: Body, stepped: Expression): Expression {
  const result = body.let(stepped);
  body.if(result.eq(STOPPED), () => body.do("return", STOPPED));
  return result;
}

function variables(body: Body, values: Four): Expression[] {
  return values.map((value) => body.let(value));
}
