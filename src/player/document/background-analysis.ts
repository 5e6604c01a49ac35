import { setTimeout as sleep } from "node:timers/promises";
import type { Analysis } from "../../analysis/verdict.js";
import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import type { Cells } from "../../cells/cells.js";
import { combined } from "../../cells/operations/combine.js";
import { createUniverse } from "../../engine/create.js";
import type { EngineOptions } from "../../engine/universe.js";
import type { Pattern } from "../../pattern/pattern.js";
import { type SliceOptions, TimeSlicer } from "../../run/time-slicer.js";
import { inPlayerWords } from "../advice.js";

/** A stamp that is on the move asks for an analysis at every cell, and only the last is wanted. */
const START_DELAY_MS = 60;
/** Shorter than the player's own slices, since a key may wait for one of each. */
const SLICE_MS = 5;
const PROGRESS_EVERY_MS = 100;
/** In place of the command line's advice to raise its limit. */
const GO_FURTHER = "Let it run further, and analyse it again.";
/** A glider crosses 60 cells in this time. */
const ENVELOPE_GENERATIONS = 240n;
/** A larger envelope would be slow to make, and too crowded to aim by. */
const MOST_ENVELOPE_CELLS = 20_000n;

export interface AnalysisRequest {
  readonly pattern: Pattern;
  /** Another pattern, whose envelope is wanted first. */
  readonly envelopeOf?: Pattern;
}

/** A report from the analysis under way. Each report has one of these fields. */
export interface Findings {
  readonly envelope?: Cells;
  /** The generation that the analysis has reached. */
  readonly progress?: bigint;
  /** The verdict and the census. */
  readonly lines?: readonly string[];
}

/** Analyses one pattern at a time, in slices between the player's own work. */
export class BackgroundAnalysis {
  private running: AbortController | undefined;

  constructor(
    private readonly report: (findings: Findings) => void,
    private readonly onBug: (error: unknown) => void,
  ) {}

  start(request: AnalysisRequest, options: EngineOptions): void {
    this.stop();
    this.running = new AbortController();
    const { signal } = this.running;
    this.analyse(request, options, signal).then(
      (lines) => signal.aborted || this.report({ lines }),
      (error) => {
        if (signal.aborted) return;
        if (error instanceof LifeError) this.report({ lines: [printable(inPlayerWords(error.message))] });
        else this.onBug(error);
      },
    );
  }

  stop(): void {
    this.running?.abort();
  }

  private async analyse(
    { pattern, envelopeOf: other }: AnalysisRequest,
    { engine, threads, maxMemory }: EngineOptions,
    signal: AbortSignal,
  ): Promise<string[]> {
    if (pattern.cells.population === 0n) return ["There are no cells."];
    await sleep(START_DELAY_MS, undefined, { signal });
    const envelope = other && (await envelopeOf(other, { signal, sliceMs: SLICE_MS }));
    signal.throwIfAborted();
    if (envelope) this.report({ envelope });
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
    const [first, ...rest] = sentencesOf(withEveryObjectNamed(analysis));
    return [
      first[0].toUpperCase() + first.slice(1),
      ...rest.map((line) => (line.includes("--gens") ? GO_FURTHER : line)),
    ];
  }
}

/** The report is too narrow for apgcodes, so an object with no name is described by its kind. */
function withEveryObjectNamed(analysis: Analysis): Analysis {
  if (analysis.kind !== "settles") return analysis;
  const census = analysis.census?.map((entry) => {
    const [, kind, number] = /^(?:x|ov_)([spq])(\d+)/.exec(entry.apgcode) ?? [];
    const described = {
      s: `still life of ${number} cells`,
      p: `oscillator, period ${number}`,
      q: `spaceship, period ${number}`,
    }[kind];
    return { ...entry, name: entry.name ?? described };
  });
  return { ...analysis, census };
}

/** Every cell that a pattern occupies in its next generations: for a gun, the lane of its ships. */
async function envelopeOf(pattern: Pattern, options: SliceOptions): Promise<Cells | undefined> {
  if (pattern.cells.population > MOST_ENVELOPE_CELLS) return undefined;
  const slicer = new TimeSlicer(options);
  const universe = await createUniverse(pattern, { threads: 1 });
  try {
    let envelope = pattern.cells;
    while (
      universe.generation < pattern.generation + ENVELOPE_GENERATIONS &&
      envelope.population <= MOST_ENVELOPE_CELLS
    ) {
      await slicer.advance(universe, universe.generation + 1n);
      envelope = combined(envelope, universe.snapshot().cells, "or");
    }
    return envelope;
  } finally {
    universe.dispose();
  }
}
