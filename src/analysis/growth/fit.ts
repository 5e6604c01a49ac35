// Fitting a model (see model.ts) to some samples of a run. It is only a guess, which prove.ts then checks.
import type { Stages } from "../../base/stages.js";
import type { Cells } from "../../cells/cells.js";
import type { Grid } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import { CELLS_BETWEEN_PAUSES, LISTING_COST } from "../budget.js";
import {
  cellsOf,
  isListable,
  isMadeOf,
  type ListedCell,
  type Shape,
  type Shift,
  type StateReader,
  shapeOf,
} from "../objects/shape.js";
import { allowsShift, coverReaderOf, folded, shortestShift, unboundedPartOf } from "../objects/topology.js";
import type { Moment, Simulator } from "../simulator.js";
import { type Body, type GrowthModel, predict, type Stream } from "./model.js";

/** A wrong period is found out in this many steps, before the cost of a long run. */
const TRIAL_STEPS = 3;
/** Every step up to this one is sampled, and after it each sample is a quarter later than the last. */
const DENSE_STEPS = 32;
/** More bodies or streams than this are chance matches in something that is not periodic. */
const MAX_PARTS = 32;
const POLLED_CELLS = 256;

/** The pattern at some step after the first. */
interface Sample {
  readonly step: number;
  readonly stateAt: StateReader;
}

/** What limits a velocity. `farthest` is the most that anything can move in a step. */
interface Limits {
  readonly rule: Rule;
  readonly grid: Grid;
  readonly farthest: number;
}

export async function fitModel(simulator: Simulator, moment: Moment, period: number): Promise<GrowthModel | undefined> {
  const { rule, grid, budget } = simulator;
  const limits = { rule, grid, farthest: period * rule.range };
  const sampled = new Map<number, Cells>();
  const samples: Sample[] = [];
  const sampleUpTo = async (lastStep: number) => {
    for (let step = samples.length + 1; step <= lastStep; step += step < DENSE_STEPS ? 1 : step >> 2) {
      const cells = await simulator.cellsAt(moment.age + step * period);
      if (!isListable(cells)) return false;
      sampled.set(step, cells);
      samples.push({ step, stateAt: coverReaderOf(cells, grid) });
    }
    return true;
  };
  const shapeAtStep = (step: number) => shapeOf(sampled.get(step) as Cells);

  await simulator.load(moment);
  if (!(await sampleUpTo(TRIAL_STEPS))) return undefined;
  const [first, second] = [shapeOf(moment.cells), shapeAtStep(1)];
  budget.spend((first.length + second.length) * LISTING_COST);
  if (!(await budget.complete(findBodies(first, second, samples, limits)))) return undefined;
  // A cell can seem to hop from ship to ship along a stream. The run is made long enough for it to fall off the end.
  if (!(await sampleUpTo(2 * TRIAL_STEPS + Math.ceil((1.5 * moment.age) / period)))) return undefined;
  const bodies = await budget.complete(findBodies(first, second, samples, limits));
  if (!bodies) return undefined;

  const rest = withoutBodies(samples, bodies, grid);
  const [batch, nextBatches] = [second, shapeAtStep(2)].map((shape, index) =>
    shape.filter(({ x, y }) => rest[index].stateAt(x, y) !== 0),
  );
  const later = rest.slice(1).map(({ step, stateAt }) => ({ step: step - 1, stateAt }));
  const streams = await budget.complete(findStreams(batch, nextBatches, later, limits));
  if (!streams?.length) return undefined;
  // With too short a period each ship may seem to take the place of another, but the streams then have the wrong length.
  const model = { age: moment.age, period, bodies, streams };
  return isMadeOf(sampled.get(TRIAL_STEPS) as Cells, folded(predict(model, TRIAL_STEPS), grid)) ? model : undefined;
}

/** Sorts all the cells into bodies, taking each time the velocity that accounts for the most. `next` is step 1. */
function* findBodies(
  cells: Shape,
  next: Shape,
  samples: readonly Sample[],
  limits: Limits,
): Stages<Body[] | undefined> {
  const bodies: Body[] = [];
  for (let left = cells; left.length > 0; ) {
    let best: Body | undefined;
    for (const velocity of likeliestOf(velocitiesOf(left[0], next, samples, limits), left, samples)) {
      const followers = [];
      for (const [index, cell] of left.entries()) {
        if (follows(cell, velocity, samples)) followers.push(cell);
        if (index % CELLS_BETWEEN_PAUSES === 0) yield;
      }
      if (followers.length > (best?.cells.length ?? 0)) best = { velocity, cells: followers };
    }
    if (!best || bodies.push(best) > MAX_PARTS) return undefined;
    const taken = new Set(best.cells);
    left = left.filter((cell) => !taken.has(cell));
  }
  return bodies;
}

/** The velocities that do best on a few cells from all over the shape, which saves trying each on all of them. */
function likeliestOf(velocities: readonly Shift[], cells: Shape, samples: readonly Sample[]): Shift[] {
  const stride = Math.ceil(cells.length / POLLED_CELLS);
  const polled = cells.filter((_, index) => index % stride === 0);
  const scores = velocities.map((velocity) => polled.filter((cell) => follows(cell, velocity, samples)).length);
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return velocities.filter((_, index) => scores[index] === best).slice(0, MAX_PARTS);
}

/** Sorts the cells that step 1 gains into streams. `next` and the samples, which count from step 1, have no bodies. */
function* findStreams(
  batch: Shape,
  next: Shape,
  samples: readonly Sample[],
  limits: Limits,
): Stages<Stream[] | undefined> {
  const streams: { ends: Stream["ends"]; batch: ListedCell[] }[] = [];
  for (const cell of batch) {
    let stream = streams.find(({ ends }) => fills(cell, ends, samples));
    if (!stream) {
      const ends = endsOf(cell, next, samples, limits);
      if (!ends || streams.length === MAX_PARTS) return undefined;
      stream = { ends, batch: [] };
      streams.push(stream);
    }
    stream.batch.push(cell);
    yield;
  }
  return streams;
}

/** Of the pairs of velocities between which a cell's copies fill a stream, the one that is furthest apart. */
function endsOf(cell: ListedCell, next: Shape, samples: readonly Sample[], limits: Limits): Stream["ends"] | undefined {
  const velocities = velocitiesOf(cell, next, samples, limits);
  let [best, longest]: [Stream["ends"] | undefined, number] = [undefined, 0];
  for (const [index, a] of velocities.entries()) {
    for (const b of velocities.slice(0, index)) {
      const { dx, dy } = unboundedPartOf(limits.grid, { dx: a.dx - b.dx, dy: a.dy - b.dy });
      if (Math.hypot(dx, dy) > longest && fills(cell, [a, b], samples)) [best, longest] = [[a, b], Math.hypot(dx, dy)];
    }
  }
  return best;
}

/** The velocities at which a cell is found in every sample. */
function velocitiesOf(cell: ListedCell, next: Shape, samples: readonly Sample[], limits: Limits): Shift[] {
  const { grid, farthest } = limits;
  const velocities = [];
  for (const { x, y } of next) {
    const velocity = shortestShift(grid, { dx: x - cell.x, dy: y - cell.y });
    const isPossible = Math.abs(velocity.dx) <= farthest && Math.abs(velocity.dy) <= farthest;
    if (isPossible && allowsShift(limits, velocity) && follows(cell, velocity, samples)) velocities.push(velocity);
  }
  return velocities;
}

function follows({ x, y, state }: ListedCell, { dx, dy }: Shift, samples: readonly Sample[]): boolean {
  for (const { step, stateAt } of samples) if (stateAt(x + step * dx, y + step * dy) !== state) return false;
  return true;
}

/** Whether every sample has a copy of the cell at each end of a stream, and in its middle. */
function fills(cell: ListedCell, [a, b]: Stream["ends"], samples: readonly Sample[]): boolean {
  const isInMiddle = ({ step, stateAt }: Sample) => {
    const [byA, byB] = [step >> 1, step - (step >> 1)];
    return stateAt(cell.x + byA * a.dx + byB * b.dx, cell.y + byA * a.dy + byB * b.dy) === cell.state;
  };
  return follows(cell, a, samples) && follows(cell, b, samples) && samples.every(isInMiddle);
}

function withoutBodies(samples: readonly Sample[], bodies: readonly Body[], grid: Grid): Sample[] {
  const readers = bodies.map(({ cells }) => coverReaderOf(cellsOf(cells), grid));
  const isInBody = (x: number, y: number, step: number) =>
    bodies.some(({ velocity: { dx, dy } }, index) => readers[index](x - step * dx, y - step * dy) !== 0);
  return samples.map(({ step, stateAt }) => ({ step, stateAt: (x, y) => (isInBody(x, y, step) ? 0 : stateAt(x, y)) }));
}
