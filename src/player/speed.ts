// Speeds, in generations a second, and the clock that keeps to one.

const FRAMES_PER_SECOND = 60;
const SLOW_SPEEDS = [1, 2, 5, 10, 20, 30];
/** Past these, speeds double, so that a frame is a power of two generations: the stride that HashLife likes. */
const SPEEDS = [...SLOW_SPEEDS, ...Array.from({ length: 257 }, (_, power) => FRAMES_PER_SECOND * 2 ** power)];

/** At most this many late frames are caught up, so that play does not speed up after a long delay. */
const MOST_FRAMES_OWED = 2;
const RATE_WINDOW_MS = 500;
const KEEPING_UP = 0.75;

export function faster(speed: number): number {
  return SPEEDS.find((next) => next > speed) ?? speed;
}

export function slower(speed: number): number {
  return SPEEDS.findLast((next) => next < speed) ?? speed;
}

export function spellSpeed(speed: number): string {
  return `${speed < 1e6 ? Number(speed.toFixed(speed < 10 ? 3 : 0)) : speed.toExponential(1).replace("+", "")}/s`;
}

/** How an engine is doing when it cannot keep up with the speed. */
export interface Shortfall {
  /** The speed really reached; 0 while one step lasts. */
  readonly rate: number;
  /** How long that step has lasted. */
  readonly seconds?: number;
}

/** Says when the next stride is due. Times are in milliseconds. */
export class Pace {
  readonly stride: bigint;
  dueAt: number;
  shortfall: Shortfall | undefined;
  private readonly intervalMs: number;
  private window: { at: number; generations: number };

  constructor(
    readonly speed: number,
    now: number,
  ) {
    const stride = 2 ** Math.max(0, Math.ceil(Math.log2(speed / FRAMES_PER_SECOND)));
    this.stride = BigInt(stride);
    this.intervalMs = 1000 * (stride / speed);
    this.dueAt = now + Math.min(this.intervalMs, 1000 / FRAMES_PER_SECOND);
    this.window = { at: now, generations: 0 };
  }

  /** Whether a stride is due, which the caller must then take. */
  take(now: number): boolean {
    if (now < this.dueAt) return false;
    this.dueAt = Math.max(this.dueAt + this.intervalMs, now - (MOST_FRAMES_OWED * 1000) / FRAMES_PER_SECOND);
    return true;
  }

  record(generations: bigint, now: number): void {
    this.window.generations += Number(generations);
    const elapsed = now - this.window.at;
    if (elapsed < Math.max(RATE_WINDOW_MS, 8 * this.intervalMs)) return;
    if (this.window.generations === 0) {
      // The measurement goes on until the step ends, so that the rate includes all of its time.
      const seconds = Math.round(elapsed / 1000);
      if (this.shortfall?.seconds !== seconds) this.shortfall = { rate: 0, seconds };
      return;
    }
    const rate = (1000 * this.window.generations) / elapsed;
    this.shortfall = rate < KEEPING_UP * this.speed ? { rate: Number(rate.toPrecision(2)) } : undefined;
    this.window = { at: now, generations: 0 };
  }
}
