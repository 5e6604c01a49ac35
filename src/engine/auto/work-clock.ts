/** In milliseconds. A shorter interval counts as work in full, since asking the system for processor time is slow. */
const LEAST_WAIT = 0.5;
/** In milliseconds. Windows counts processor time in ticks of this length, so its count may run this far ahead. */
const LONGEST_TICK = 16;

/**
 * A clock in milliseconds that stands still while the process waits for a core, so that a busy machine does not
 * make an engine look slow. It goes no faster than the wall clock, however many threads are at work.
 */
export class WorkClock {
  private time = 0;
  private lastWallTime = performance.now();
  private lastUsage = processorTime();
  /** Processor time that this clock has not counted yet. */
  private uncounted = 0;

  now(): number {
    const wallTime = performance.now();
    let worked = wallTime - this.lastWallTime;
    this.lastWallTime = wallTime;
    if (worked >= LEAST_WAIT) {
      const usage = processorTime();
      const available = Math.max(this.uncounted + usage - this.lastUsage, 0);
      worked = Math.min(worked, available);
      this.uncounted = Math.min(available, worked + LONGEST_TICK);
      this.lastUsage = usage;
    }
    this.uncounted -= worked;
    this.time += worked;
    return this.time;
  }
}

function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
