// The counts of a run so far, for the panel's trends and the chart.
import type { Universe } from "../../../engine/universe.js";
import { reportedStatesOf } from "../../../rules/rule.js";

const MOST_SAMPLES = 1024;
/** This many of the latest are never thinned out. */
const RECENT_SAMPLES = 64;
/** A state that the rule does not report is counted from a copy of the cells, which is quick only up to this area. */
const LARGEST_COPIED_AREA = 2n ** 19n;
const MOST_COPIED_STATES = 32;

export interface Sample extends Pick<Universe, "generation" | "population"> {
  /** By state, for those that were counted. */
  readonly counts: ReadonlyMap<number, bigint>;
}

/** The samples from before the universe's generation, oldest first, and then a new one. */
export function withPresent(samples: readonly Sample[], universe: Universe): Sample[] {
  const { generation, population } = universe;
  const earlier = samples.filter((sample) => sample.generation < generation);
  const counts = new Map(countedStates(universe).map((state) => [state, universe.count(state)]));
  return [...(earlier.length < MOST_SAMPLES ? earlier : thinned(earlier)), { generation, population, counts }];
}

function countedStates(universe: Universe): readonly number[] {
  const { rule } = universe;
  const reported = reportedStatesOf(rule);
  if (reported.length === rule.states.length - 1 || rule.states.length === 2 || rule.states.length > MOST_COPIED_STATES)
    return reported;
  const { width, height } = universe.bounds;
  return width * height <= LARGEST_COPIED_AREA ? [...rule.states.keys()].slice(1) : reported;
}

function thinned(samples: readonly Sample[]): Sample[] {
  return [...spreadEvenly(samples.slice(0, -RECENT_SAMPLES), MOST_SAMPLES / 2), ...samples.slice(-RECENT_SAMPLES)];
}

/** The first sample in each of `count` equal stretches of the run, and the last. */
export function spreadEvenly(samples: readonly Sample[], count: number): readonly Sample[] {
  if (samples.length <= Math.max(count, 1)) return samples;
  const first = samples[0].generation;
  const span = samples[samples.length - 1].generation - first;
  const stretchOf = ({ generation }: Sample) => ((generation - first) * BigInt(count)) / span;
  return samples.filter((sample, index) => index === 0 || stretchOf(sample) !== stretchOf(samples[index - 1]));
}
