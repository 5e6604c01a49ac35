import type { Point } from "./chart.js";
import { spellNumber } from "./scales.js";

interface Sample {
  readonly generation: bigint;
  readonly value: bigint;
}

const MOST_SAMPLES = 8192;
/** About one to a pixel of a picture. */
const MOST_STRETCHES = 800;

/** One line of a chart, kept in constant memory however long the run. Thinning it never loses a peak or a trough. */
export class Trace {
  private samples: Sample[] = [];

  add(generation: bigint, value: bigint): void {
    if (this.samples.push({ generation, value }) === MOST_SAMPLES) this.samples = this.thinned(MOST_SAMPLES / 4);
  }

  get first(): Sample {
    return this.samples[0];
  }

  get last(): Sample {
    return this.samples[this.samples.length - 1];
  }

  /** With generations counted from `origin`, since floating point cannot tell vast ones apart. */
  points(origin: bigint): Point[] {
    const samples = this.samples.length > 2 * MOST_STRETCHES ? this.thinned(MOST_STRETCHES) : this.samples;
    return samples.map(({ generation, value }) => ({ x: Number(generation - origin), y: Number(value) }));
  }

  get summary(): string {
    const peak = highestOf(this.samples);
    const [value, generation, last] = [peak.value, peak.generation, this.last.value].map(spellNumber);
    return `peak ${value} at generation ${generation}, last ${last}`;
  }

  /** How far along the run a generation is, from 0 to 1. */
  private fractionAt(generation: bigint): number {
    return Number(generation - this.first.generation) / Number(this.last.generation - this.first.generation || 1n);
  }

  /** The first and last samples, and the lowest and highest in each of some equal stretches, in order. */
  private thinned(stretches: number): Sample[] {
    const groups: Sample[][] = [];
    for (const sample of this.samples) {
      const stretch = Math.min(stretches - 1, Math.floor(this.fractionAt(sample.generation) * stretches));
      groups[stretch] ??= [];
      groups[stretch].push(sample);
    }
    const kept = new Set([this.first, this.last, ...groups.flatMap((group) => [lowestOf(group), highestOf(group)])]);
    return this.samples.filter((sample) => kept.has(sample));
  }
}

function highestOf(samples: Sample[]): Sample {
  return samples.reduce((best, sample) => (sample.value > best.value ? sample : best));
}

function lowestOf(samples: Sample[]): Sample {
  return samples.reduce((best, sample) => (sample.value < best.value ? sample : best));
}
