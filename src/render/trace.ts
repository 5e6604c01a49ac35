export interface Sample {
  readonly generation: bigint;
  readonly value: bigint;
}

const MOST_SAMPLES = 8192;

/** One line of a chart, kept in constant memory however long the run. Thinning it never loses a peak or a trough. */
export class Trace {
  private samples: Sample[] = [];

  constructor(readonly name: string) {}

  add(generation: bigint, value: bigint): void {
    if (this.samples.push({ generation, value }) === MOST_SAMPLES) this.samples = this.thinned(MOST_SAMPLES / 4);
  }

  get first(): Sample {
    return this.samples[0];
  }

  get last(): Sample {
    return this.samples[this.samples.length - 1];
  }

  get highest(): Sample {
    return highestOf(this.samples);
  }

  get lowest(): Sample {
    return lowestOf(this.samples);
  }

  /** How far along the run a generation is, from 0 to 1. */
  fractionAt(generation: bigint): number {
    return Number(generation - this.first.generation) / Number(this.last.generation - this.first.generation || 1n);
  }

  /** The first and last samples, and the lowest and highest in each of some equal stretches, in order. */
  thinned(stretches: number): Sample[] {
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

/** The values that a chart's vertical axis must span. It takes in 0, so that heights can be compared. */
export function rangeOf(traces: readonly Trace[]): [least: number, most: number] {
  const least = Math.min(0, ...traces.map((trace) => Number(trace.lowest.value)));
  return [least, Math.max(least + 1, 0, ...traces.map((trace) => Number(trace.highest.value)))];
}

/** Round values from `least` to `most`, at steps of 1, 2 or 5 times a power of ten, and at most `count` steps. */
export function ticksBetween(least: number, most: number, count: number): number[] {
  const rough = Math.max(1, (most - least) / count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(least / step);
  const length = Math.min(count, Math.floor(most / step) - first) + 1;
  return Array.from({ length }, (_, index) => (first + index) * step);
}

export function caption(trace: Trace): string {
  return `${trace.name}: peak ${trace.highest.value} at generation ${trace.highest.generation}, last ${trace.last.value}`;
}
