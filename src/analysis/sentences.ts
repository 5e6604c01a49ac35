// An analysis in plain words.
import { gcd } from "../base/arithmetic.js";
import { counted } from "../base/text.js";
import type {
  Analysis,
  Census,
  CensusEntry,
  EndingVerdict,
  PeriodicVerdict,
  PlacedObject,
  SourceVerdict,
  SpeciesRecord,
  UndecidedVerdict,
  Verdict,
} from "./verdict.js";

/** Longer codes are for programs, which get them in JSON. */
const LONGEST_CODE_SHOWN = 48;

const PERIODIC_NOUNS = { "still-life": "a still life", oscillator: "an oscillator", spaceship: "a spaceship" };

/** Lines of text. The first goes on from the pattern's name, as in "glider.rle: a spaceship…". */
export function sentencesOf(analysis: Analysis): string[] {
  return [...verdictSentences(analysis), ...(analysis.species ?? []).map(speciesSentence)];
}

/** "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6". */
export function speedOf(dx: number, dy: number, period: number): string {
  const common = gcd(gcd(dx, dy), period);
  const [less, more] = [dx, dy].map((distance) => Math.abs(distance) / common).sort((a, b) => a - b);
  const fraction = period === common ? "c" : `c/${period / common}`;
  if (less !== 0 && less !== more) return `(${more},${less})${fraction}`;
  return `${more === 1 ? "" : more}${fraction} ${less === 0 ? "orthogonal" : "diagonal"}`;
}

function verdictSentences(verdict: Verdict): string[] {
  switch (verdict.kind) {
    case "still-life":
    case "oscillator":
    case "spaceship":
      return periodicSentences(verdict);
    case "gun":
    case "rake":
    case "puffer":
      return sourceSentences(verdict);
    case "grows":
      return [
        `grows for ever, from ${verdict.sources.length} sources.`,
        ...verdict.sources.flatMap((source) => {
          const [first, ...rest] = sourceSentences(source);
          return [capitalised(first), ...rest.map((line) => `  ${line}`)];
        }),
      ];
    case "dies":
      return [`dies. Its population is 0 at generation ${verdict.generation}.`];
    case "settles":
      return settlingSentences(verdict);
    case "undecided":
      return undecidedSentences(verdict);
  }
}

function periodicSentences(verdict: PeriodicVerdict): string[] {
  const { kind, period, apgcode, name, minRule, maxRule, census } = verdict;
  const isCodeShown = apgcode.length <= LONGEST_CODE_SHOWN && !apgcode.startsWith("ov_");
  const named =
    name && `Its name is ${name}${isCodeShown ? `, and its apgcode ${apgcode} (a code for its shape)` : ""}.`;
  return [
    `${PERIODIC_NOUNS[kind]}${kind === "still-life" ? "" : ` of period ${period}`}.${motionSentence(verdict)}`,
    named ?? (isCodeShown && `Its apgcode is ${apgcode} (a code for its shape).`),
    ...measuresSentences(verdict),
    rotorSentence(verdict),
    minRule &&
      (minRule === maxRule
        ? `It runs the same in no ${/\d-?[a-z]/.test(minRule) ? "isotropic" : "totalistic"} rule but ${minRule}.`
        : `It runs the same in every rule from ${minRule} to ${maxRule}.`),
    census && `It is made of ${objectCount(census)}:`,
    ...censusLines(verdict),
  ].filter((line) => typeof line === "string");
}

/** The sentence has a space before it, and is empty for something that does not move. */
function motionSentence({ dx, dy, period }: PeriodicVerdict | SourceVerdict): string {
  if (dx === 0 && dy === 0) return "";
  const across = dx !== 0 && `${Math.abs(dx)} ${dx > 0 ? "right" : "left"}`;
  const down = dy !== 0 && `${Math.abs(dy)} ${dy > 0 ? "down" : "up"}`;
  return ` It moves ${[across, down].filter(Boolean).join(" and ")} each period: ${speedOf(dx, dy, Number(period))}.`;
}

function measuresSentences({ kind, period, mod, heat, minPopulation, maxPopulation }: PeriodicVerdict): string[] {
  if (heat === undefined || maxPopulation === undefined) return [];
  const cells = `${minPopulation === maxPopulation ? "" : `${minPopulation} to `}${counted(maxPopulation, "cell")}`;
  if (kind === "still-life") return [`It has ${cells}.`];
  return [
    `It has ${cells}, and on average ${rounded(heat)} change in a generation (its heat).`,
    Number(mod) < period
      ? `It comes back turned or mirrored after ${counted(mod ?? 0, "generation")} (its mod).`
      : `It comes back no sooner when turns and mirrors count (its mod is ${mod}).`,
  ];
}

function rotorSentence({ rotor, stator, volatility }: PeriodicVerdict): string | undefined {
  if (rotor === undefined || volatility === undefined) return undefined;
  return `In all, ${counted(rotor, "cell")} change (rotor) and ${stator} stay alive (stator): volatility ${rounded(volatility)}.`;
}

function sourceSentences(source: SourceVerdict): string[] {
  const { kind, period, growth, emits } = source;
  return [
    `a ${kind} of period ${period}.${motionSentence(source)}`,
    `Each period it grows by ${counted(rounded(growth), "cell")}, and ${kind === "puffer" ? "leaves" : "fires"}:`,
    ...censusLines({ census: emits }),
  ];
}

function settlingSentences(ending: EndingVerdict): string[] {
  const { generation, population, census, period } = ending;
  const settles = `settles at generation ${generation} with ${counted(population, "cell")}`;
  if (period === 1n) return [`${settles}. Nothing can change after that.`];
  if (period) return [`${settles}. It then repeats every ${period} generations.`];
  if (!census) return [`${settles}. What is left is too large to count its objects.`];
  return [`${settles}, in ${objectCount(census)}:`, ...censusLines(ending)];
}

/** "2 spaceships", or "25 objects, 6 of them moving". */
function objectCount(census: readonly CensusEntry[]): string {
  const total = (entries: readonly CensusEntry[]) => entries.reduce((sum, { count }) => sum + count, 0);
  const ships = total(census.filter(({ apgcode }) => /^(x|ov_)q/.test(apgcode)));
  if (ships === total(census)) return counted(ships, "spaceship");
  return counted(total(census), "object") + (ships > 0 ? `, ${ships} of them moving` : "");
}

/** A table of the census, and then one of the objects' places. */
function censusLines({ census = [], objects }: Census): string[] {
  const countWidth = widest(census.map(({ count }) => String(count)));
  const nameWidth = widest(census.map(({ name = "" }) => name));
  const table = census.map(({ count, name = "", apgcode }) =>
    [String(count).padStart(countWidth), name.padEnd(nameWidth), shortCode(apgcode)].filter(Boolean).join("  "),
  );
  if (!objects) return table;
  const names = new Map(census.map(({ apgcode, name }) => [apgcode, name]));
  const placeWidth = widest(objects.map(({ x, y }) => `${x},${y}`));
  const labelOf = ({ apgcode }: PlacedObject) => names.get(apgcode) ?? shortCode(apgcode);
  const labelWidth = widest(objects.map(labelOf));
  const places = objects.map((object) => {
    const { x, y, advance, flip, rotate } = object;
    const changes = Object.entries({ advance, flip, rotate }).flatMap(([name, value]) =>
      value ? `--${name} ${value}` : [],
    );
    return `${`${x},${y}`.padStart(placeWidth)}  ${labelOf(object).padEnd(labelWidth)}  ${changes.join(" ")}`.trimEnd();
  });
  return [...table, "The top-left corner of each is at:", ...places];
}

/** A long code is cut to its prefix, which gives the kind and the period or population. */
function shortCode(apgcode: string): string {
  return apgcode.length <= LONGEST_CODE_SHOWN ? apgcode : `${apgcode.slice(0, apgcode.indexOf("_"))}_…`;
}

function undecidedSentences({ seen }: UndecidedVerdict): string[] {
  const { stoppedBy, generation, population, period, growth } = seen;
  const opening = `undecided at generation ${generation}, with ${counted(population, "cell")}.`;
  const gain = `${counted(growth ?? 0, "cell")} every ${period === 1 ? "generation" : `${period} generations`}`;
  const repeating = period === 1 ? "constant" : `repeating every ${period} generations`;
  const trend = period ? [`Its population has been ${growth ? `growing by ${gain}` : repeating}.`] : [];
  const advice = {
    gens: "A larger --gens may decide it.",
    effort: "It is large, so it was stopped early; --gens N runs it to generation N.",
    growth: "It has grown too large to take apart.",
    memory: "It has outgrown the memory allowed, or the size that an engine can run.",
    wick: "It is proved to grow for ever, but what it adds could not be cut into separate objects.",
  };
  return [opening, ...trend, advice[stoppedBy]];
}

function speciesSentence({ name, peak, extinctAt }: SpeciesRecord): string {
  if (peak === 0n) return `There is no ${name}.`;
  const fate = extinctAt === null ? "is still alive" : `dies out at generation ${extinctAt}`;
  return `${capitalised(name)} peaks at ${counted(peak, "cell")} and ${fate}.`;
}

const capitalised = (text: string) => text[0].toUpperCase() + text.slice(1);
const rounded = (value: number) => Number(value.toFixed(2));
const widest = (texts: readonly string[]) => texts.reduce((width, { length }) => Math.max(width, length), 0);
