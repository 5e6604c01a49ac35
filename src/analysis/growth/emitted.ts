// The objects that a stream is made of.
//
// A batch need not hold whole objects, and neighbours in a stream may be too close to take apart by distance. So a
// long section of the stream is run by itself, its middle is split as a census would split it, and of the parts
// those are kept that start within one repeat of the stream.
import { divisorsOf } from "../../base/arithmetic.js";
import type { Grid } from "../../pattern/grid.js";
import { type CensusTaker, countedCells } from "../census/census.js";
import type { PeriodicObject } from "../objects/periodic-object.js";
import {
  cellsOf,
  dot,
  IN_PLACE,
  inReadingOrder,
  type ListedCell,
  minus,
  type Place,
  type Shape,
  type Shift,
  shapeOf,
  shiftBetween,
  shifted,
} from "../objects/shape.js";
import {
  coverReaderOf,
  folded,
  isOnGrid,
  ruleAllowsShift,
  shortestShift,
  unboundedPartOf,
} from "../objects/topology.js";
import type { Simulator } from "../simulator.js";
import type { GrowthModel, Stream } from "./model.js";

/** How far, in units of the rule's range, an object may reach beyond the repeat that it starts in. */
const OBJECT_REACH = 96;
/** The most cells of a section, summed over its phases. */
const MAX_SECTION_CELLS = 2 ** 21;

/** The objects that a stream gains in one step; none if it cannot be cut into objects, as a wick cannot. */
export async function emittedObjects(
  simulator: Simulator,
  census: CensusTaker,
  model: GrowthModel,
  stream: Stream,
): Promise<PeriodicObject[] | undefined> {
  const { rule, grid } = simulator;
  const section = new Section(stream, grid, OBJECT_REACH * rule.range);
  const population = countedCells(section.repeat, rule).length;
  if (population === 0) return [];
  const since = model.age + model.period;
  for (const period of divisorsOf(model.period).filter((divisor) => divisor % rule.transitions.length === 0)) {
    // Damage spreads from the cut ends by up to the range in a generation, and the objects may fly towards it as fast.
    const cells = section.cellsWithMargin(2 * period * rule.range);
    if (cells.length * period > MAX_SECTION_CELLS) break;
    const moment = { age: since, cells: cellsOf(folded(cells, grid)) };
    await simulator.load(moment);
    for (const shift of section.shiftsOnto(await simulator.shapeAt(since + period), period * rule.range)) {
      if (!ruleAllowsShift(rule, shift)) continue;
      await simulator.load(moment);
      const phases = [section.middleOf(shapeOf(moment.cells), IN_PLACE)];
      for (let step = 1; step <= period; step++) {
        const travelled = { dx: (shift.dx * step) / period, dy: (shift.dy * step) / period };
        phases.push(section.middleOf(await simulator.shapeAt(since + step), travelled));
      }
      if (!shiftBetween(phases[0], phases.pop() as Shape)) continue;
      // A stream also repeats with each object in its neighbour's place. That joins them all into one long part.
      const parts = await census.partsOfSection({ since, phases, ...shift });
      const own = parts.filter(({ phases: [[first]] }) => section.isInRepeat(first));
      if (own.reduce((sum, part) => sum + part.phases[0].length, 0) === population) return own;
    }
  }
  return undefined;
}

/** A stream made endless, and measured along its length in repeats. Repeat 0 starts at the batch's first cell. */
class Section {
  /** The cells of repeat 0. */
  readonly repeat: Shape;
  /** From one repeat to the next, and its part along the infinite axes. */
  private readonly spacing: Shift;
  private readonly heading: Shift;
  private readonly origin: Place;

  constructor(
    { ends, batch }: Stream,
    private readonly grid: Grid,
    /** How many cells on each side of repeat 0 count as the middle. */
    private readonly overhang: number,
  ) {
    this.spacing = minus(ends[0], ends[1]);
    this.heading = unboundedPartOf(grid, this.spacing);
    this.origin = batch[0];
    this.repeat = batch.flatMap((cell) => this.copyOf([cell], -Math.floor(this.repeatsTo(cell))));
  }

  /** The middle, and so many cells more at each end. */
  cellsWithMargin(margin: number): Shape {
    const count = this.repeatsIn(this.overhang + margin) + 1;
    return Array.from({ length: 2 * count + 1 }, (_, index) => this.copyOf(this.repeat, index - count)).flat();
  }

  /** The shifts of up to `farthest` that take repeat 0 onto cells of a later generation, shortest first. */
  shiftsOnto(later: Shape, farthest: number): Shift[] {
    const { grid, repeat } = this;
    const stateAt = coverReaderOf(cellsOf(later), grid);
    return later
      .map(({ x, y }) => shortestShift(grid, { dx: x - repeat[0].x, dy: y - repeat[0].y }))
      .filter(({ dx, dy }) => Math.max(Math.abs(dx), Math.abs(dy)) <= farthest)
      .filter(({ dx, dy }) => repeat.every(({ x, y, state }) => stateAt(x + dx, y + dy) === state))
      .sort((a, b) => dot(a, a) - dot(b, b));
  }

  /** The cells of the middle, which has travelled so far, in reading order. A tube is unrolled around it. */
  middleOf(cells: Shape, travelled: Shift): Shape {
    const limit = this.repeatsIn(this.overhang);
    const isInMiddle = ({ x, y }: ListedCell) => {
      const place = { x: x - travelled.dx, y: y - travelled.dy };
      const along = this.repeatsTo(place);
      return along >= -limit && along < limit + 1 && isOnGrid(this.grid, place.x, place.y, this.overhang);
    };
    const { width, height } = this.grid;
    const turn = { dx: width === Infinity ? 0 : width, dy: height === Infinity ? 0 : height };
    const side = turn.dx + turn.dy;
    const turns =
      this.grid.edge === "wrap" ? Math.ceil((this.overhang + Math.hypot(travelled.dx, travelled.dy)) / side) : 0;
    const unrolled = Array.from({ length: 2 * turns + 1 }, (_, index) => index - turns).flatMap((count) =>
      shifted(cells, count * turn.dx, count * turn.dy),
    );
    return unrolled.filter(isInMiddle).sort(inReadingOrder);
  }

  isInRepeat(place: Place): boolean {
    return Math.floor(this.repeatsTo(place)) === 0 && isOnGrid(this.grid, place.x, place.y);
  }

  private repeatsTo({ x, y }: Place): number {
    const { origin, heading } = this;
    return dot({ dx: x - origin.x, dy: y - origin.y }, heading) / dot(heading, heading);
  }

  /** How many repeats it takes to be a distance clear, along both axes. */
  private repeatsIn(distance: number): number {
    const { dx, dy } = this.heading;
    return Math.ceil((distance * (Math.abs(dx) + Math.abs(dy))) / dot(this.heading, this.heading));
  }

  private copyOf(cells: Shape, repeats: number): Shape {
    return shifted(cells, repeats * this.spacing.dx, repeats * this.spacing.dy);
  }
}
