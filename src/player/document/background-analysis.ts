import { setTimeout as sleep } from "node:timers/promises";
import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import type { EngineOptions } from "../../engine/universe.js";
import type { Pattern } from "../../pattern/pattern.js";

/** A stamp that is on the move asks for an analysis at every cell, and only the last is wanted. */
const START_DELAY_MS = 60;
/** Shorter than the player's own slices, since a key may wait for one of each. */
const SLICE_MS = 8;
const PROGRESS_EVERY_MS = 100;

/** Analyses one pattern at a time, in slices between the player's own work. */
export class BackgroundAnalysis {
  private running: AbortController | undefined;

  constructor(
    private readonly report: (news: { progress?: bigint; lines?: readonly string[] }) => void,
    private readonly onBug: (error: unknown) => void,
  ) {}

  start(pattern: Pattern, options: EngineOptions): void {
    this.stop();
    this.running = new AbortController();
    const { signal } = this.running;
    this.analyse(pattern, options, signal).then(
      (lines) => signal.aborted || this.report({ lines }),
      (error) => {
        if (signal.aborted) return;
        if (error instanceof LifeError) this.report({ lines: error.message.split("\n").map(printable) });
        else this.onBug(error);
      },
    );
  }

  stop(): void {
    this.running?.abort();
  }

  private async analyse(
    pattern: Pattern,
    { engine, threads, maxMemory }: EngineOptions,
    signal: AbortSignal,
  ): Promise<string[]> {
    if (pattern.cells.population === 0n) return ["There are no cells."];
    await sleep(START_DELAY_MS, undefined, { signal });
    const { analyzePattern } = await import("../../analysis/analyze.js");
    const { sentencesOf } = await import("../../analysis/sentences.js");
    let nextProgressAt = 0;
    const onProgress = (progress: bigint) => {
      if (signal.aborted || performance.now() < nextProgressAt) return;
      nextProgressAt = performance.now() + PROGRESS_EVERY_MS;
      this.report({ progress });
    };
    const analysis = await analyzePattern(pattern, {
      engine,
      threads,
      maxMemory,
      signal,
      sliceMs: SLICE_MS,
      onProgress,
    });
    const [first, ...rest] = sentencesOf(analysis);
    return [first[0].toUpperCase() + first.slice(1), ...rest];
  }
}
