// Gosper's HashLife. A branch is four by four grandchildren. Each two by two of those is a node a level
// lower, and the results of these nine overlapping nodes tile the branch's middle, half a step on. The
// same again, on the four overlapping two by twos of the nine, gives the branch's own result.
//
// Nearly all the time goes in waiting for memory, to find those nodes. Branches of one level are stepped
// in batches, a stage at a time, so that the searches of a stage are independent and the processor can overlap them.
import { type Expression, select } from "../../compile/wasm/expression.js";
import { type Body, call, Program } from "../../compile/wasm/program.js";
import { Field, FRAME_BYTES, FRAMES, FrameField, Register, Scratch, TOO_MANY, UNKNOWN } from "../layout.js";
import { type CollectorKernel, defineCollector } from "./collector.js";
import type { LeafKernel } from "./leaves.js";
import { address, childrenOf, type Four, findBranch, findBranches, loadHalf, read, storeHalf, sum } from "./table.js";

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

/** Stands for UNKNOWN while a batch is being gathered, in a branch that has joined it. */
const IN_BATCH = 2;
const STOPPED = 0;
const FINISHED = address(1);

export function hashlifeProgram(leaves: LeafKernel): Program {
  const program = new Program();
  program.define("branch", ["nw", "ne", "sw", "se"], (body, { nw, ne, sw, se }) => findBranch(body, [nw, ne, sw, se]));
  program.define("findBranches", ["count", "found"], (body, { count, found }) => findBranches(body, count, found));
  program.define("stepLeaves", ["nw", "ne", "sw", "se", "generations"], (body, { nw, ne, sw, se, generations }) =>
    leaves.step(body, [nw, ne, sw, se], generations),
  );
  program.define("stepBatch", ["count", "level"], (body, { count, level }) => stepBatch(body, leaves, count, level));
  program.define("stepAll", ["list", "count", "level"], (body, { list, count, level }) =>
    stepAll(body, list, count, level),
  );
  program.define("step", ["node", "level"], (body, { node, level }) => {
    body.store(address(Register.root), node);
    body.do("drop", call("stepAll", Register.root, 1, level));
    return node.add(resultField(level)).load("i32");
  });
  program.define("population", ["node", "level"], (body, { node, level }) => population(body, leaves, node, level));
  leaves.defineConversions(program);
  defineCollector(program, leaves.words);
  return program;
}

/** Sees that every branch in a list has its result. Gives STOPPED or FINISHED. */
function stepAll(body: Body, list: Expression, count: Expression, level: Expression): Expression {
  const batch = body.let(frameOf(level).add(FrameField.batch));
  const field = body.let(resultField(level));
  const gathered = body.let(0);
  const stepGathered = () => {
    forEachNode(body, batch, gathered, (node) => body.store(node.add(field), UNKNOWN));
    unlessStopped(body, call("stepBatch", gathered, level));
    body.set(gathered, 0);
  };
  forEachNode(body, list, count, (node) => {
    body.block((skipIf) => {
      skipIf(node.eq(0));
      storeHalf(body, node, read(Register.clock), Field.lastUse);
      body.if(field.eq(Field.shortResult), () => forgetOtherShortStep(body, node));
      skipIf(node.add(field).load("i32").ne(UNKNOWN));
      body.store(node.add(field), IN_BATCH);
      body.store(batch.add(gathered.shl(2)), node);
      body.set(gathered, gathered.add(1));
      body.if(gathered.eq(read(Register.batchSize)), stepGathered);
    });
  });
  body.if(gathered, stepGathered);
  return FINISHED;
}

function forgetOtherShortStep(body: Body, node: Expression): void {
  body.if(loadHalf(node, Field.shortStep).ne(read(Register.step)), () => {
    body.store(node, UNKNOWN, Field.shortResult);
    storeHalf(body, node, read(Register.step), Field.shortStep);
  });
}

/** Works out the results of the branches in a level's batch. Gives STOPPED or FINISHED. */
function stepBatch(body: Body, leaves: LeafKernel, count: Expression, level: Expression): Expression {
  const frame = body.let(frameOf(level));
  const below = body.let(level.sub(1));
  const [field, fieldBelow] = [level, below].map((each) => body.let(resultField(each)));
  const [batch, nines, fours] = [FrameField.batch, FrameField.nines, FrameField.fours].map((at) => frame.add(at));
  const listed = (list: Expression, length: number) =>
    Array.from({ length }, (_, index) => list.load("i32", 4 * index));
  const resultsOf = (nodes: Expression[]) => nodes.map((node) => body.let(node.add(fieldBelow).load("i32")));

  /** For each branch of the batch, finds the branches whose children `wanted` gives, and lists them all. */
  const findForEach = (found: Expression, wanted: (index: Expression) => Four[]) => {
    stopIfDue(body);
    const next = body.let(Scratch.wanted);
    body.for(0, count, 1, (index) => {
      const children = wanted(index).flat();
      storeAll(body, next, children);
      body.set(next, next.add(4 * children.length));
    });
    body.do("call $findBranches", next.sub(Scratch.wanted).shr(4), found);
  };
  const branchAt = (index: Expression) => body.let(batch.add(index.shl(2)).load("i32"));
  const nineAt = (index: Expression) => listed(body.let(nines.add(index.mul(36))), 9);
  const nineChildrenAt = (index: Expression) => twoByTwos(grandchildrenOf(body, branchAt(index)));

  // A branch of four leaves is stepped cell by cell.
  body.if(below.eq(leaves.level), () => {
    stopIfDue(body);
    const highest = select(level.lt(read(Register.fullLevel)), level, read(Register.fullLevel));
    const generations = body.let(address(1).shl(highest.sub(2)));
    body.for(0, count, 1, (index) => {
      const branch = branchAt(index);
      body.store(branch.add(field), call("stepLeaves", ...childrenOf(branch), generations));
    });
    body.do("return", FINISHED);
  });

  const fullFirstHalf = () => {
    // The four corners are the branch's own children, which need no search.
    findForEach(address(Scratch.found), (index) => nineChildrenAt(index).filter((_, at) => at % 2 === 1 || at === 4));
    body.for(0, count, 1, (index) => {
      const [nw, ne, sw, se] = childrenOf(branchAt(index));
      const [north, west, middle, east, south] = listed(body.let(index.mul(20).add(Scratch.found)), 5);
      const nine = body.let(nines.add(index.mul(36)));
      storeAll(body, nine, [nw, north, ne, west, middle, east, sw, south, se]);
    });
    unlessStopped(body, call("stepAll", nines, count.mul(9), below));
    findForEach(fours, (index) => twoByTwos(resultsOf(nineAt(index))));
  };

  // In a short step the first half takes no time. It only cuts out the middles of the nine.
  const shortFirstHalf = () => {
    const middlesOfLeaves = () => {
      stopIfDue(body);
      body.for(0, count, 1, (index) => {
        const nine = body.let(nines.add(index.mul(36)));
        const middles = nineChildrenAt(index).map((four) => call("stepLeaves", ...four, 0));
        storeAll(body, nine, middles);
      });
    };
    const innermost = (four: Four) => four.map((node, quadrant) => childrenOf(node)[3 - quadrant]);
    const middlesOfBranches = () => findForEach(nines, (index) => nineChildrenAt(index).map(innermost));
    body.if(level.eq(leaves.level + 2), middlesOfLeaves, middlesOfBranches);
    findForEach(fours, (index) => twoByTwos(nineAt(index)));
  };

  body.if(field.eq(Field.fullResult), fullFirstHalf, shortFirstHalf);
  unlessStopped(body, call("stepAll", fours, count.shl(2), below));
  findForEach(address(Scratch.found), (index) => [resultsOf(listed(body.let(fours.add(index.shl(4))), 4))]);
  body.for(0, count, 1, (index) => body.store(branchAt(index).add(field), index.shl(2).load("i32", Scratch.found)));
  return FINISHED;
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

/** Sixteen nodes, row by row. */
function grandchildrenOf(body: Body, branch: Expression): Expression[] {
  const variables = (node: Expression) => childrenOf(node).map((child) => body.let(child));
  const [nw, ne, sw, se] = variables(branch).map(variables);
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

/** Which of their two results the jump in hand wants from the branches of a level. */
function resultField(level: Expression): Expression {
  return select(read(Register.fullLevel).ge(level), address(Field.fullResult), Field.shortResult);
}

function frameOf(level: Expression): Expression {
  return level.mul(FRAME_BYTES).add(FRAMES);
}

function forEachNode(body: Body, list: Expression, count: Expression, visit: (node: Expression) => void): void {
  body.for(list, list.add(count.shl(2)), 4, (item) => visit(body.let(item.load("i32"))));
}

function storeAll(body: Body, list: Expression, nodes: readonly Expression[]): void {
  for (const [index, node] of nodes.entries()) body.store(list, node, 4 * index);
}

function stopIfDue(body: Body): void {
  body.if(read(Register.used).ge(read(Register.stopAt)), () => body.do("return", STOPPED));
}

function unlessStopped(body: Body, outcome: Expression): void {
  body.if(outcome.eq(STOPPED), () => body.do("return", STOPPED));
}
