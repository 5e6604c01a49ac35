// The shapes that releases have given `analyze`'s answers. Each field must stay, with its type; others may be added.
import type {
  AnalyzeOptions,
  Census,
  CensusEntry,
  EndingVerdict,
  GrowingVerdict,
  PeriodicVerdict,
  SourceVerdict,
  UndecidedVerdict,
  Verdict,
} from "life";

/** Compiles only if a `Now` is a `Then`, and has each of `_Fields`, which catches the loss of an optional one. */
type Kept<Then, Now extends Then, _Fields extends keyof Now> = Now;

type Entry = { apgcode: string; name?: string; count: number };
type Counted = { census?: readonly Entry[]; objects?: readonly { apgcode: string; x: bigint; y: bigint }[] };
type Moving = { period: bigint; dx: number; dy: number };
type Figure = "mod" | "heat" | "minPopulation" | "maxPopulation" | "rotor" | "stator" | "volatility";
type Periodic = Counted &
  Moving & { kind: "still-life" | "oscillator" | "spaceship"; apgcode: string } & Partial<Record<Figure, number>> &
  Partial<Record<"name" | "minRule" | "maxRule", string>>;
type Source = Moving & { kind: "gun" | "rake" | "puffer"; growth: number; emits: readonly Entry[] };
type Growing = { kind: "grows"; sources: readonly Source[] };
type Ending = Counted & { kind: "dies" | "settles"; generation: bigint; population: bigint };
type Undecided = { kind: "undecided"; seen: { stoppedBy: string; generation: bigint; population: bigint } };
type Any = (Periodic | Source | Growing | Ending | Undecided) & {
  species?: readonly { name: string; peak: bigint; extinctAt: bigint | null }[];
};

export type Checks = [
  Kept<Entry, CensusEntry, keyof Entry>,
  Kept<Counted, Census, keyof Counted>,
  Kept<Periodic, PeriodicVerdict, keyof Periodic>,
  Kept<Source, SourceVerdict, keyof Source>,
  Kept<Growing, GrowingVerdict, keyof Growing>,
  Kept<Ending, EndingVerdict, keyof Ending>,
  Kept<Undecided, UndecidedVerdict, keyof Undecided>,
  Kept<Any, Verdict, keyof Any>,
];

export const options: AnalyzeOptions = { generations: 5n, objects: true, threads: 1, signal: AbortSignal.abort() };
