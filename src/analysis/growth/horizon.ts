// How far a model (see model.ts) must be checked for it to hold for ever.
//
// In one step a cell is affected only by those within `period` times the rule's range. So the model holds at a step
// if it does in each neighbourhood of that size, and it is enough to check one copy of every neighbourhood.
//
// Draw the velocities as points and each stream as a line between its ends: from far off, that is what the pattern
// looks like. Cut the lines wherever they cross or pass through a point, and let a cycle be as many steps as make
// every cut a whole number of cells. Then parts that have no point in common part for good. Around a point, the
// pattern repeats in each cycle. Along a line, away from its ends, it repeats in each cycle and in space too.
//
// Say that in M cycles the parts with no point in common have parted, and those that share one touch only within M
// cycles' travel of it; and that parts of one line touch only if they are within J cycles' travel of each other.
// After 2M + J + 1 cycles a line is long enough for a whole neighbourhood, and a whole repeat, between its two ends.
// Every later neighbourhood is then a shifted copy of one in the next cycle.
import { gcd, lcm } from "../../base/arithmetic.js";
import { TileMap } from "../../cells/tiles/tile-map.js";
import type { Grid } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import { reachOf } from "../objects/clusters.js";
import { dot, extentOf, type ListedCell, minus, type Shape, type Shift, sameShift, shifted } from "../objects/shape.js";
import { unboundedPartOf } from "../objects/topology.js";
import { BoxTree, lastContactOfGroups, type TrackGroup, unboundedPartOfBox } from "../proofs/contact.js";
import type { GrowthModel } from "./model.js";

/** The model holds for ever if it is right at every step from `firstStep` to `lastStep`. */
export interface Horizon {
  readonly firstStep: number;
  readonly lastStep: number;
}

/** Cells are gathered into boxes by squares of this side. */
const BOX_SIDE = 64;
/** A longer cycle could never be checked, and its velocities might not be exact. */
const MAX_CYCLE = 2 ** 12;

type Line = readonly [Shift, Shift];
type Fraction = readonly [numerator: number, denominator: number];

export function horizonOf(model: GrowthModel, rule: Rule, grid: Grid): Horizon | undefined {
  const { bodies, streams } = model;
  const flat = (velocity: Shift) => unboundedPartOf(grid, velocity);
  const lines = streams.map(({ ends: [a, b] }): Line => [flat(a), flat(b)]);
  const velocities = [...bodies.map(({ velocity }) => velocity), ...streams.flatMap(({ ends }) => ends)];
  const cuts = lines.map((line) => cutsOf(line, velocities.map(flat), lines));
  const stepsForCuts = cuts.flat().reduce((common, [, denominator]) => lcm(common, denominator), 1);
  const cycle = stepsForCuts * stepsToComeRound(velocities, grid);
  if (!(cycle <= MAX_CYCLE)) return undefined;

  // From here on, time is in cycles.
  const parts: TrackGroup[] = bodies.map(({ velocity, cells }) => ({
    boxes: boxesOf(cells, grid),
    velocities: [pointOn([flat(velocity), flat(velocity)], [0, 1], cycle)],
  }));
  for (const [index, { ends, batch }] of streams.entries()) {
    const boxes = boxesOf(shifted(batch, -ends[0].dx, -ends[0].dy), grid);
    const points = cuts[index].map((cut) => pointOn(lines[index], cut, cycle));
    for (let at = 1; at < points.length; at++) parts.push({ boxes, velocities: [points[at - 1], points[at]] });
  }
  const { nearPoints, alongLines } = contactsAmong(parts, model.period * reachOf(rule));
  const firstStep = (Math.floor(2 * nearPoints + alongLines) + 2) * cycle;
  return { firstStep, lastStep: firstStep + cycle };
}

/** M and J of the argument above. */
function contactsAmong(parts: readonly TrackGroup[], reach: number): { nearPoints: number; alongLines: number } {
  let [nearPoints, alongLines] = [0, 0];
  const movingAt = ({ boxes }: TrackGroup, velocity: Shift) => ({ boxes, velocities: [velocity] });
  const has = ({ velocities }: TrackGroup, velocity: Shift) => velocities.some((own) => sameShift(own, velocity));
  for (const a of parts) {
    for (const b of parts) {
      const unshared = a.velocities.filter((velocity) => !has(b, velocity));
      if (unshared.length === a.velocities.length) {
        nearPoints = lastContactOfGroups(a, b, reach, nearPoints);
      } else if (unshared.length > 0) {
        // Seen from the shared point, the far end of `a` passes in turn every place that `a` ever covers.
        nearPoints = lastContactOfGroups(movingAt(a, unshared[0]), b, reach, nearPoints);
      } else if (a.velocities.length > 1) {
        const [one, other] = a.velocities;
        alongLines = lastContactOfGroups(movingAt(a, one), movingAt(b, other), reach, alongLines);
        alongLines = lastContactOfGroups(movingAt(a, other), movingAt(b, one), reach, alongLines);
      }
    }
  }
  return { nearPoints, alongLines };
}

/** How far along a line, in rising order from 0 to 1, are the points that lie on it and the lines that cross it. */
function cutsOf([start, end]: Line, points: readonly Shift[], lines: readonly Line[]): Fraction[] {
  const way = minus(end, start);
  const cuts = new Map<number, Fraction>();
  const cutAt = (part: number, whole: number) => {
    const common = gcd(part, whole) * Math.sign(whole);
    if (part / whole >= 0 && part / whole <= 1) cuts.set(part / whole, [part / common, whole / common]);
  };
  for (const point of points) {
    const offset = minus(point, start);
    if (cross(offset, way) === 0) cutAt(dot(offset, way), dot(way, way));
  }
  for (const [otherStart, otherEnd] of lines) {
    const [offset, otherWay] = [minus(otherStart, start), minus(otherEnd, otherStart)];
    const alongOther = cross(offset, way) / cross(way, otherWay);
    if (alongOther >= 0 && alongOther <= 1) cutAt(cross(offset, otherWay), cross(way, otherWay));
  }
  return [...cuts].sort(([a], [b]) => a - b).map(([, cut]) => cut);
}

/** On a tube, the steps that take everything round it a whole number of times. */
function stepsToComeRound(velocities: readonly Shift[], { width, height }: Grid): number {
  const stepsFor = (distance: number, side: number) => (side === Infinity ? 1 : side / gcd(distance, side));
  return velocities.reduce((common, { dx, dy }) => lcm(common, stepsFor(dx, width) * stepsFor(dy, height)), 1);
}

/** The velocity at a cut, in cells for each cycle. */
function pointOn([start, end]: Line, [numerator, denominator]: Fraction, cycle: number): Shift {
  const share = (cycle / denominator) * numerator;
  return { dx: cycle * start.dx + share * (end.dx - start.dx), dy: cycle * start.dy + share * (end.dy - start.dy) };
}

function boxesOf(shape: Shape, grid: Grid): BoxTree {
  const indexes = new TileMap();
  const squares: ListedCell[][] = [];
  for (const cell of shape) {
    const [column, row] = [Math.floor(cell.x / BOX_SIDE), Math.floor(cell.y / BOX_SIDE)];
    const index = indexes.get(column, row) ?? squares.push([]) - 1;
    indexes.set(column, row, index);
    squares[index].push(cell);
  }
  return new BoxTree(squares.map((square) => unboundedPartOfBox(grid, extentOf(square))));
}

const cross = (a: Shift, b: Shift) => a.dx * b.dy - a.dy * b.dx;
