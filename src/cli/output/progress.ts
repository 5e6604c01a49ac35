import { setImmediate } from "node:timers/promises";
import type { SingleBar } from "cli-progress";
import type { Options } from "../options/options.js";
import { isTerminal, STDERR } from "./send.js";

const PATIENCE_MS = 1000;

/** A bar on stderr, which appears once a job has been silent for a second, if stderr is a terminal. */
export class Progress {
  private silentSince = performance.now();
  private bar?: SingleBar;

  constructor(private readonly options: Options) {}

  /**
   * Call it between slices of work. It also lets the event loop turn, so that signals are heard.
   * A job whose length is not known shows only its label.
   */
  async update(fractionDone: number | undefined, label: string): Promise<void> {
    await setImmediate();
    if (this.options.quiet || performance.now() - this.silentSince < PATIENCE_MS || !isTerminal(STDERR)) return;
    if (this.bar) return this.bar.update(fractionDone ?? 0, { label });
    const { SingleBar, Presets } = await import("cli-progress");
    // Left to itself, it would turn off the terminal's line wrapping, and Ctrl-C would leave that off.
    const format = fractionDone === undefined ? "{label}" : "{bar} {percentage}%  {label}";
    const settings = { format, barsize: 24, clearOnComplete: true, linewrap: true };
    this.bar = new SingleBar(settings, Presets.shades_classic);
    this.bar.start(1, fractionDone ?? 0, { label });
  }

  /** Removes the bar. Call it before printing anything, and at the end. */
  clear(): void {
    this.bar?.stop();
    this.bar = undefined;
    this.silentSince = performance.now();
  }
}
