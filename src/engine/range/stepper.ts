// Steps a patch: gathers the cells that it can see, sums them, and has the kernel decide their next states.
import { type Counts, within } from "../../rules/range/counts.js";
import type { RangeTransition } from "../../rules/range/transition.js";
import { type Heap, outOfMemory } from "../compile/wasm/heap.js";
import type { Stretch } from "./axis.js";
import type { Board, Tile } from "./board.js";
import {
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
import type { Patch, PatchSizes } from "./patches.js";
import { EAST, type LaneBytes, planFor, SOUTH, type SumPlan, TAP_MARGIN, type TapGroup } from "./plan.js";

const CACHE_LINE = 64;
const BAND_BYTES = 2 ** 16;
/** Sums across rows read this many rows before those that they sum. */
const GUARD_ROWS = 3;

export class Stepper {
  readonly plan: SumPlan;
  /** The first address after the rule and the patch. */
  readonly end: number;

  private readonly stride: number;
  /** The patch's address. Whatever is in its margin cancels out of every count, so nothing is gathered there. */
  private readonly lanes: number;
  private readonly transitionAddresses: number[] = [];
  private readonly weigh: RangeKernel["weigh1"];
  private readonly step: RangeKernel["step1"];
  private readonly sums: ((lanes: number, bytes: number, height: number) => void)[];

  constructor(
    heap: Heap,
    kernel: RangeKernel,
    transitions: readonly RangeTransition[],
    readonly sizes: PatchSizes,
    maxMemory: number,
  ) {
    this.plan = planFor(transitions);
    const { laneBytes, directions } = this.plan;
    const { maxSide, reachX, reachY } = sizes;
    const stride = roundUp((maxSide + 2 * (reachX + TAP_MARGIN) + VECTOR_BYTES) * laneBytes, VECTOR_BYTES);
    this.stride = stride;

    let rule = tapWords(this.plan, stride);
    for (const { birth, survival } of transitions) {
      this.transitionAddresses.push(RULE + 4 * rule.length);
      rule = rule.concat(spanWords(birth, this.plan), spanWords(survival, this.plan));
    }
    this.lanes = roundUp(RULE + 4 * rule.length + GUARD_ROWS * stride, CACHE_LINE);
    this.end = roundUp(this.lanes + (maxSide + 2 * reachY + TAP_MARGIN) * stride, CACHE_LINE);
    if (this.end > maxMemory) throw outOfMemory(maxMemory);
    heap.reserve(this.end);
    heap.words.set(rule, RULE / 4);
    writeConstants(heap.bytes, transitions[0].stateWeights, this.plan);

    this.weigh = kernel[`weigh${laneBytes}`];
    this.step = kernel[`${isSquare(this.plan, transitions) ? "stepSquare" : "step"}${laneBytes}`];
    // A sum along rows and then one down columns, which most neighbourhoods need, are done in one pass.
    const isJoined = (index: number) => directions[index] === SOUTH && directions[index - 1] === EAST;
    this.sums = directions.flatMap(({ dx, dy }, index) => {
      if (isJoined(index)) return [];
      const along = isJoined(index + 1) ? "sumAlongAndDown" : dx === 1 ? "sumAlong" : "sumAlternate";
      const sum = kernel[`${dy > 0 ? "sumAcross" : along}${laneBytes}`];
      return (lanes: number, bytes: number, height: number) =>
        sum(lanes, stride, bytes, height, dy * stride + dx * laneBytes);
    });
  }

  /**
   * Fills the lanes for a patch, and gives about how many vector additions that took. It goes down in bands that
   * fit the cache. Each sum keeps a band behind the one before, which still needs its own last rows.
   */
  gather(board: Board, patch: Patch, parity: number): number {
    const { sums, stride } = this;
    const { reachX, reachY } = this.sizes;
    const columns = board.across.cut(patch.left - reachX, patch.right + reachX);
    const bytes = (patch.right - patch.left + 2 * (reachX + TAP_MARGIN)) * this.plan.laneBytes;
    const height = patch.bottom - patch.top + 2 * reachY + TAP_MARGIN;
    const band = Math.min(height, Math.ceil(BAND_BYTES / bytes));
    for (let start = 0; start < height + sums.length * band; start += band) {
      const first = Math.max(start, TAP_MARGIN);
      const end = Math.min(start + band, height);
      if (first < end)
        this.weighRows(board, columns, patch.top - reachY + first - TAP_MARGIN, first, end - first, parity);
      for (let index = 0, row = start; index < sums.length && row >= 0; index++, row -= band) {
        if (row < height) sums[index](this.lanes + row * stride, bytes, Math.min(band, height - row));
      }
    }
    return (bytes * height) / 2;
  }

  /** Steps some rows of a tile in the patch that was gathered last, from the square of one parity into the other. */
  stepRows(patch: Patch, tile: Tile, parity: number, top: number, bottom: number): void {
    const { stride, transitionAddresses } = this;
    const { tileSide, reachX, reachY } = this.sizes;
    const { pending, squares } = tile;
    const x = tile.column * tileSide + pending.left - patch.left + reachX + TAP_MARGIN;
    const y = tile.row * tileSide + top - patch.top + reachY + TAP_MARGIN;
    this.step(
      this.lanes + y * stride + x * this.plan.laneBytes,
      stride,
      transitionAddresses[parity % transitionAddresses.length],
      squares[parity].address,
      squares[1 - parity].address,
      tileSide,
      tile.columnsOnGrid,
      pending.left,
      top,
      pending.right,
      bottom,
    );
  }

  /** Weighs rows of the board, from `y` down, into the patch from `row` down. */
  private weighRows(
    board: Board,
    columns: readonly Stretch[],
    y: number,
    row: number,
    height: number,
    parity: number,
  ): void {
    const { stride } = this;
    const { side } = board;
    for (const down of board.down.cut(y, y + height)) {
      for (const across of columns) {
        const square = board.tileAt(across.tile, down.tile)?.squares[parity];
        const cells = square ? square.address + down.inTile * side + across.inTile : ZEROS;
        const lane = this.lanes + (row + down.inLine) * stride + (TAP_MARGIN + across.inLine) * this.plan.laneBytes;
        this.weigh(cells, square ? side : 0, lane, stride, across.length, down.length);
      }
    }
  }
}

/** Whether the kernel's `stepSquare` will do. */
function isSquare({ groups, lowestCount, highestCount }: SumPlan, transitions: readonly RangeTransition[]): boolean {
  const isOneSpan = (counts: Counts) => within(counts, lowestCount, highestCount).length === 1;
  const hasFourTaps = groups.length === 1 && groups[0].added.length === 2 && groups[0].subtracted.length === 2;
  const isPlain = ({ stateWeights, birth, survival }: RangeTransition) =>
    stateWeights.length === 2 && isOneSpan(birth) && isOneSpan(survival);
  return hasFourTaps && transitions.every(isPlain);
}

function roundUp(value: number, unit: number): number {
  return Math.ceil(value / unit) * unit;
}

function writeConstants(bytes: Uint8Array, stateWeights: readonly number[], { laneBytes, directions }: SumPlan): void {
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

function tapWords({ groups: [first, ...others], laneBytes }: SumPlan, stride: number): number[] {
  const taps = ({ added, subtracted }: TapGroup) =>
    [added, subtracted].flatMap((offsets) => list(offsets.map(({ dx, dy }) => dy * stride + dx * laneBytes)));
  const weighted = others.flatMap((group) => {
    const [even, odd] = group.weights;
    return vectorWords(laneBytes, even, odd).concat(vectorWords(laneBytes, odd, even), taps(group));
  });
  return taps(first).concat(list(weighted));
}

/** Moves each span's least count to the lowest signed value of a lane, so that one comparison tests both ends. */
function spanWords(counts: Counts, { laneBytes, lowestCount, highestCount }: SumPlan): number[] {
  const lowest = -(2 ** (8 * laneBytes - 1));
  return list(
    within(counts, lowestCount, highestCount).flatMap(([least, most]) =>
      vectorWords(laneBytes, lowest - least).concat(vectorWords(laneBytes, lowest + most - least)),
    ),
  );
}
