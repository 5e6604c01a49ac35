import { Trail } from "../proofs/trail.js";
import type { Moment, Simulator } from "../simulator.js";
import type { PeriodicObject } from "./periodic-object.js";
import { isListable, isMoving, type Shape, shapeOf, shiftBetween } from "./shape.js";

const SHORTEST_WINDOW = 4;
/** The most cells to look at in one window, summed over its generations. */
const MAX_WINDOW_CELLS = 2 ** 24;

/** The lengths of window to try, up to `longest`. Short ones are cheap, and keep the trails of ships apart. */
export function windowsFor({ cells }: Moment, longest: number): number[] {
  const last = Math.min(longest, Math.floor(MAX_WINDOW_CELLS / Number(cells.population)));
  if (last < 1 || !isListable(cells)) return [];
  const windows = [];
  for (let window = SHORTEST_WINDOW; window < last; window *= 4) windows.push(window);
  return [...windows, last];
}

/**
 * Takes a pattern apart by watching it for `window` generations. It succeeds if every cluster repeats in that
 * time. Each object is then proved periodic when alone, and out of the others' reach until the window ends.
 */
export async function findObjects(
  simulator: Simulator,
  moment: Moment,
  window: number,
  { mayMove = true } = {},
): Promise<PeriodicObject[] | undefined> {
  const since = moment.age;
  const first = shapeOf(moment.cells);
  const trail = new Trail(simulator.grid);
  trail.add(first);
  // The window is looked at twice. Its first generations are kept, since most clusters repeat within them.
  const kept = [first];
  let lastKept = moment;
  await simulator.load(moment);
  for (let step = 1; step <= window; step++) {
    const cells = await simulator.cellsAt(since + step);
    if (!isListable(cells) || Number(cells.population) * step > 2 * MAX_WINDOW_CELLS) return undefined;
    const shape = shapeOf(cells);
    trail.add(shape);
    if (step > SHORTEST_WINDOW) continue;
    kept.push(shape);
    lastKept = { age: since + step, cells };
  }
  for (const _ of trail.findClusters()) if (simulator.budget.isPauseDue) await simulator.budget.pause();

  const objects: PeriodicObject[] = [];
  const open = new Map<number, Shape[]>(trail.split(first).map((piece, cluster) => [cluster, [piece]]));
  for (let step = 1; step <= window && open.size > 0; step++) {
    if (step === kept.length) await simulator.load(lastKept);
    const pieces = trail.split(kept[step] ?? (await simulator.shapeAt(since + step)));
    for (const [cluster, phases] of open) {
      if (pieces[cluster].length === 0) return undefined;
      const shift = step % simulator.rule.transitions.length === 0 && shiftBetween(phases[0], pieces[cluster]);
      if (shift && (mayMove || !isMoving(shift))) {
        objects.push({ since, phases, ...shift });
        open.delete(cluster);
      } else {
        phases.push(pieces[cluster]);
      }
    }
  }
  return open.size === 0 ? objects : undefined;
}
