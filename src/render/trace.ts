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
export function ticksBetween(least: bigint, most: bigint, count: number): bigint[] {
  const rough = (most - least + BigInt(count - 1)) / BigInt(count);
  const power = 10n ** BigInt(String(rough).length - 1);
  const step = power * ([1n, 2n, 5n].find((factor) => factor * power >= rough) ?? 10n);
  const ticks = [];
  for (let tick = least - (least % step); tick <= most; tick += step) if (tick >= least) ticks.push(tick);
  return ticks;
}

/** A number for a chart: in full unless it is long, and then to three digits, as 1.67e29. */
export function label(value: bigint | number): string {
  const number = Number(value);
  return Math.abs(number) < 1e12 ? String(Math.round(number)) : number.toExponential(2).replace(/\.?0*e\+/, "e");
}

export function caption({ name, highest, last }: Trace): string {
  return `${name}: peak ${label(highest.value)} at generation ${label(highest.generation)}, last ${label(last.value)}`;
}
