// Steps part of a tile: gathers the cells that it can see into the patch, sums them, and has the kernel decide.
import { type Counts, within } from "../../rules/range/counts.js";
import type { RangeTransition } from "../../rules/range/transition.js";
import { type Heap, outOfMemory } from "../compile/wasm/heap.js";
import type { Axis } from "./axis.js";
import type { Board, Tile } from "./board.js";
import {
  cellsPerRun,
  LAST_STATE,
  MAX_TILE_SIDE,
  ONES,
  type RangeKernel,
  RULE,
  SPREAD_LAST,
  SPREAD_MIDDLE,
  STATE_WEIGHTS,
  VECTOR_BYTES,
  WEIGHED_STATES,
  ZEROS,
} from "./layout.js";
import { type LaneBytes, type Plan, planFor, TAP_MARGIN, type TapGroup } from "./plan.js";

const CACHE_LINE = 64;
/** Sums across rows read this many rows before those that they sum. */
const GUARD_ROWS = 3;

export class Stepper {
  readonly plan: Plan;
  readonly reachX: number;
  readonly reachY: number;
  /** The first address after the rule and the patch. */
  readonly end: number;

  private readonly stride: number;
  private readonly patch: number;
  private readonly transitionAddresses: number[] = [];
  private readonly weigh: RangeKernel["weigh1"];
  private readonly step: RangeKernel["step1"];
  private readonly sums: ((bytes: number, height: number) => void)[];

  constructor(
    heap: Heap,
    kernel: RangeKernel,
    transitions: readonly RangeTransition[],
    private readonly side: number,
    private readonly across: Axis,
    private readonly down: Axis,
    maxMemory: number,
  ) {
    this.plan = planFor(transitions);
    const { laneBytes, directions } = this.plan;
    ({ reachX: this.reachX, reachY: this.reachY } = transitions[0].weights);
    const stride = roundUp((side + 2 * (this.reachX + TAP_MARGIN) + VECTOR_BYTES) * laneBytes, VECTOR_BYTES);
    this.stride = stride;

    let rule = tapWords(this.plan, stride);
    for (const { birth, survival } of transitions) {
      this.transitionAddresses.push(RULE + 4 * rule.length);
      rule = rule.concat(spanWords(birth, this.plan), spanWords(survival, this.plan));
    }
    const patch = roundUp(RULE + 4 * rule.length + GUARD_ROWS * stride, CACHE_LINE);
    this.patch = patch;
    this.end = roundUp(patch + (side + 2 * this.reachY + TAP_MARGIN) * stride, CACHE_LINE);
    if (this.end > maxMemory) throw outOfMemory(maxMemory);
    heap.reserve(this.end);
    heap.words.set(rule, RULE / 4);
    writeConstants(heap.bytes, transitions[0].stateWeights, this.plan);

    this.weigh = kernel[`weigh${laneBytes}`];
    this.step = kernel[`step${laneBytes}`];
    this.sums = directions.map(({ dx, dy }) => {
      const sum = kernel[`${dy > 0 ? "sumAcross" : dx === 1 ? "sumAlong" : "sumAlternate"}${laneBytes}`];
      return (bytes, height) => sum(patch, stride, bytes, height, dy * stride + dx * laneBytes);
    });
  }

  /** Widens a tile's pending part to whole runs of the kernel, and fills the patch for it. */
  gather(board: Board, { column, row, pending }: Tile, parity: number): void {
    const { side, stride, reachX, reachY } = this;
    const { laneBytes } = this.plan;
    const run = cellsPerRun(laneBytes);
    pending.cover(pending.left & -run, pending.top, (pending.right + run - 1) & -run, pending.bottom);

    // Whatever is in the margin cancels out of every count, so it is left as it is.
    const corner = this.patch + TAP_MARGIN * (stride + laneBytes);
    const columns = this.across.cut(column * side + pending.left - reachX, column * side + pending.right + reachX);
    for (const down of this.down.cut(row * side + pending.top - reachY, row * side + pending.bottom + reachY)) {
      for (const across of columns) {
        const square = board.tileAt(across.tile, down.tile)?.squares[parity];
        const cells = square ? square.address + down.inTile * side + across.inTile : ZEROS;
        const lane = corner + down.inLine * stride + across.inLine * laneBytes;
        this.weigh(cells, square ? side : 0, lane, stride, across.length, down.length);
      }
    }
    const bytes = (pending.width + 2 * (reachX + TAP_MARGIN)) * laneBytes;
    for (const sum of this.sums) sum(bytes, pending.height + 2 * reachY + TAP_MARGIN);
  }

  /** Steps some rows of the part that was gathered last, from the square of one parity into the other. */
  stepRows({ column, pending, squares }: Tile, parity: number, top: number, bottom: number): void {
    const { stride, transitionAddresses } = this;
    const row = TAP_MARGIN + this.reachY + top - pending.top;
    this.step(
      this.patch + row * stride + (TAP_MARGIN + this.reachX) * this.plan.laneBytes,
      stride,
      transitionAddresses[parity % transitionAddresses.length],
      squares[parity].address,
      squares[1 - parity].address,
      this.side,
      this.across.cellsIn(column),
      pending.left,
      top,
      pending.right,
      bottom,
    );
  }
}

function roundUp(value: number, unit: number): number {
  return Math.ceil(value / unit) * unit;
}

function writeConstants(bytes: Uint8Array, stateWeights: readonly number[], { laneBytes, directions }: Plan): void {
  const lag = laneBytes * (directions.find(({ dy }) => dy === 0)?.dx ?? 1);
  for (let byte = 0; byte < VECTOR_BYTES; byte++) {
    bytes[ONES + byte] = 1;
    bytes[LAST_STATE + byte] = stateWeights.length - 1;
    bytes[SPREAD_LAST + byte] = VECTOR_BYTES - lag + (byte % lag);
    bytes[SPREAD_MIDDLE + byte] = byte < 8 ? VECTOR_BYTES : 8 - lag + (byte % lag);
  }
  const weighed = roundUp(Math.max(1, stateWeights.findLastIndex((weight) => weight !== 0) + 1), VECTOR_BYTES);
  new DataView(bytes.buffer).setInt32(WEIGHED_STATES, weighed, true);
  bytes.set(stateWeights, STATE_WEIGHTS);
  bytes.fill(0xff, ZEROS - MAX_TILE_SIDE, ZEROS);
}

const list = (words: number[]): number[] => [4 * words.length].concat(words);

/** A vector whose lanes take two values in turn. */
function vectorWords(laneBytes: LaneBytes, even: number, odd = even): number[] {
  const lanes = new { 1: Int8Array, 2: Int16Array, 4: Int32Array }[laneBytes](VECTOR_BYTES / laneBytes);
  for (let lane = 0; lane < lanes.length; lane++) lanes[lane] = lane % 2 === 0 ? even : odd;
  return [...new Int32Array(lanes.buffer)];
}

function tapWords({ groups: [first, ...others], laneBytes }: Plan, stride: number): number[] {
  const taps = ({ added, subtracted }: TapGroup) =>
    [added, subtracted].flatMap((offsets) => list(offsets.map(({ dx, dy }) => dy * stride + dx * laneBytes)));
  const weighted = others.flatMap((group) => {
    const [even, odd] = group.weights;
    return vectorWords(laneBytes, even, odd).concat(vectorWords(laneBytes, odd, even), taps(group));
  });
  return taps(first).concat(list(weighted));
}

/** Moves each span's least count to the lowest signed value of a lane, so that one comparison tests both ends. */
function spanWords(counts: Counts, { laneBytes, lowestCount, highestCount }: Plan): number[] {
  const lowest = -(2 ** (8 * laneBytes - 1));
  return list(
    within(counts, lowestCount, highestCount).flatMap(([least, most]) =>
      vectorWords(laneBytes, lowest - least).concat(vectorWords(laneBytes, lowest + most - least)),
    ),
  );
}
