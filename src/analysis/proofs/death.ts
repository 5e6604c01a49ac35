import { RepeatFinder } from "../../engine/cycles/repeats.js";
import type { Moment, Simulator } from "../simulator.js";

/** How long cells that are not population are given to come to rest. */
const LONGEST_AFTERMATH = 256;

/**
 * Whether a pattern that has no population never will again. What is left may be walls or marks, and under some
 * rules such cells can cause births, so they are run until they repeat.
 */
export async function staysDead(simulator: Simulator, moment: Moment): Promise<boolean> {
  if (moment.cells.population === 0n) return true;
  await simulator.load(moment);
  const repeats = new RepeatFinder(await simulator.runTo(moment.age));
  for (let step = 0; step <= LONGEST_AFTERMATH; step++) {
    const { population } = await simulator.runTo(moment.age + step);
    if (population > 0n) return false;
    if (repeats.observe()) return true;
  }
  return false;
}
