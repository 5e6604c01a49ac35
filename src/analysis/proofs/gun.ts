// Proving that a pattern is a gun.
//
// Look at it once a period. A gun keeps every cell that it had, the ships on their way included, and gains
// a batch of ships at the far end of its streams. So the claim is that after k periods it is the core plus
// batches 0 to k - 1, where batch i is batch 0 flown on for i periods.
//
// In one period nothing reaches further than `period` cells, so the claim can be checked a neighbourhood at
// a time. Let batches from `clear` on be too far off to share a neighbourhood with the core, with a stream
// that goes another way, or with a batch `clear` or more places away. Then any neighbourhood, however late,
// is a shifted copy of one in the first 2 * clear + r periods, where r periods bring every ship back to its
// phase. Running that many and comparing the cells proves the claim for ever.
import { divisorsOf, lcm } from "../../base/arithmetic.js";
import { HIDDEN_LAPS } from "../history.js";
import { findObjects, windowsFor } from "../objects/objects.js";
import { type PeriodicObject, sameVelocity, shapeAt } from "../objects/periodic-object.js";
import { cellsOf, isListable, isMadeOf, type Shape, shapeOf, without } from "../objects/shape.js";
import { allowsShift, folded } from "../objects/topology.js";
import { type Moment, type Simulator, stepCost } from "../simulator.js";
import { halted, lastContact, pathsPart, type Track, trackOf } from "./track.js";

export interface Gun {
  readonly period: number;
  /** Cells gained in a period; their mean, if the ships are not always in the same phase. */
  readonly growth: number;
  readonly ships: readonly PeriodicObject[];
}

/** Ships are looked for with periods up to the gun's own, or this if it is more. */
const SHORT_SHIP_PERIOD = 64;
/** A batch that swells this many times is no fleet but, say, the end of a growing line. */
const MOST_SWELLING = 16n;
const MAX_PERIODS_CHECKED = 4096;
const MAX_CHECK_COST = 2 ** 33;

/** `trendPeriod` is the period of the population's growth. */
export async function proveGun(simulator: Simulator, moment: Moment, trendPeriod: number): Promise<Gun | undefined> {
  if (!isListable(moment.cells)) return undefined;
  const before = shapeOf(moment.cells);
  await simulator.load(moment);
  for (const period of divisorsOf(trendPeriod * HIDDEN_LAPS)) {
    if (period % simulator.rule.transitions.length !== 0) continue;
    const after = await simulator.cellsAt(moment.age + period);
    if (after.population <= before.length || !isListable(after) || !keeps(shapeOf(after), before)) continue;
    const gun = await provePeriod(simulator, moment, period);
    if (gun) return gun;
    await simulator.load(moment);
  }
  return undefined;
}

async function provePeriod(simulator: Simulator, moment: Moment, period: number): Promise<Gun | undefined> {
  // Periods are counted from the start, as the growth depends on the phase that ships are seen in.
  const age = Math.ceil(moment.age / period) * period;
  await simulator.load(moment);
  const core = { age, cells: await simulator.cellsAt(age) };
  const next = await simulator.shapeAt(age + period);
  const ships = await shipsOf(simulator, { age, cells: cellsOf(without(next, shapeOf(core.cells))) }, period);
  if (!ships) return undefined;

  const laps = ships.reduce((common, { phases }) => lcm(common, phases.length), period) / period;
  const periods = 2 * batchesToClear(simulator, next, ships, period) + laps + 1;
  if (periods > MAX_PERIODS_CHECKED || periods * period * stepCost(simulator, core.cells) > MAX_CHECK_COST)
    return undefined;
  const batch = (index: number) => ships.flatMap((ship) => shapeAt(ship, age + index * period));
  let expected = shapeOf(core.cells);
  await simulator.load(core);
  for (let index = 0; index < periods; index++) {
    expected = expected.concat(folded(batch(index), simulator.grid));
    if (!isMadeOf(await simulator.cellsAt(age + (index + 1) * period), expected)) return undefined;
  }

  const growth = Array.from({ length: laps }, (_, index) => batch(index)).flat().length / laps;
  return { period, growth, ships };
}

/** The objects of a batch, if all are ships that leave for good. */
async function shipsOf(simulator: Simulator, batch: Moment, period: number): Promise<PeriodicObject[] | undefined> {
  const { grid } = simulator;
  const escapes = (ship: PeriodicObject) =>
    allowsShift(grid, ship) &&
    ((ship.dx !== 0 && grid.width === Infinity) || (ship.dy !== 0 && grid.height === Infinity));
  if (batch.cells.population === 0n) return undefined;
  for (const window of windowsFor(batch, Math.max(period, SHORT_SHIP_PERIOD))) {
    await simulator.load(batch);
    const { population } = await simulator.runTo(batch.age + window);
    if (population === 0n || population > MOST_SWELLING * batch.cells.population) return undefined;
    const objects = await findObjects(simulator, batch, window);
    if (objects) return objects.every(escapes) ? objects : undefined;
  }
  return undefined;
}

/** The `clear` of the proof; Infinity if two streams of different speeds share a lane. */
function batchesToClear({ grid }: Simulator, core: Shape, ships: readonly PeriodicObject[], period: number): number {
  const reach = 2 * period;
  const coreTrack = trackOf({ since: 0, phases: [core], dx: 0, dy: 0 }, grid);
  const tracks: Track[] = ships.map((ship) => trackOf(ship, grid));
  let last = 0;
  for (const [a, track] of tracks.entries()) {
    last = Math.max(last, lastContact(track, coreTrack, reach));
    for (const [b, other] of tracks.entries()) {
      const isSameWay = sameVelocity(ships[a], ships[b]);
      last = Math.max(last, isSameWay ? lastContact(track, halted(other), reach) : pathsPart(track, other, reach));
    }
  }
  return Math.floor(last / period) + 1;
}

function keeps(later: Shape, earlier: Shape): boolean {
  return without(earlier, later).length === 0;
}
