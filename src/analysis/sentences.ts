// An analysis in plain words.
import { gcd } from "../base/arithmetic.js";
import type { Analysis, CensusEntry, Ending, Periodic, SpeciesRecord, Undecided, Verdict } from "./verdict.js";

/** Longer codes are for programs, which get them in JSON. */
const LONGEST_CODE_SHOWN = 72;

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
      return ["a still life.", ...identitySentences(verdict)];
    case "oscillator":
      return [`an oscillator of period ${verdict.period}.`, ...identitySentences(verdict)];
    case "spaceship":
      return [`a spaceship of period ${verdict.period}. ${motionSentence(verdict)}`, ...identitySentences(verdict)];
    case "grows":
      return ["grows for ever."];
    case "gun":
    case "rake":
    case "puffer":
      return [
        `a ${verdict.kind} of period ${verdict.period}. It grows by ${counted(verdict.growth, "cell")} each period.`,
      ];
    case "dies":
      return [`dies. Its population is 0 at generation ${verdict.generation}.`];
    case "settles":
      return settlingSentences(verdict);
    case "undecided":
      return undecidedSentences(verdict);
  }
}

function motionSentence({ dx, dy, period }: Periodic): string {
  const across = dx !== 0 && `${Math.abs(dx)} ${dx > 0 ? "right" : "left"}`;
  const down = dy !== 0 && `${Math.abs(dy)} ${dy > 0 ? "down" : "up"}`;
  return `It moves ${[across, down].filter(Boolean).join(" and ")} each period: ${speedOf(dx, dy, Number(period))}.`;
}

function identitySentences({ apgcode, name }: Periodic): string[] {
  if (name) return [`Its name is ${name}, and its apgcode ${apgcode}.`];
  return apgcode.length <= LONGEST_CODE_SHOWN && !apgcode.startsWith("ov_") ? [`Its apgcode is ${apgcode}.`] : [];
}

function settlingSentences({ generation, population, census }: Ending): string[] {
  const settles = `settles at generation ${generation} with ${counted(population, "cell")}`;
  if (!census) return [`${settles}. What is left is too large for a census.`];
  const total = (entries: readonly CensusEntry[]) => entries.reduce((sum, { count }) => sum + count, 0);
  const ships = total(census.filter(({ apgcode }) => /^(x|ov_)q/.test(apgcode)));
  const moving = ships > 0 ? `, ${ships} of them moving` : "";
  const objects = ships === total(census) ? counted(ships, "spaceship") : counted(total(census), "object") + moving;
  return [`${settles}, in ${objects}:`, ...censusTable(census)];
}

function censusTable(census: readonly CensusEntry[]): string[] {
  const countWidth = String(census[0].count).length;
  const nameWidth = census.reduce((widest, { name = "" }) => Math.max(widest, name.length), 0);
  return census.map(({ count, name = "", apgcode }) => {
    const code = apgcode.length <= LONGEST_CODE_SHOWN ? apgcode : `${apgcode.slice(0, LONGEST_CODE_SHOWN - 1)}…`;
    return [String(count).padStart(countWidth), name.padEnd(nameWidth), code].filter(Boolean).join("  ");
  });
}

function undecidedSentences({ seen }: Undecided): string[] {
  const { stoppedBy, generation, population, period, growth } = seen;
  const opening = `undecided at generation ${generation}, with ${counted(population, "cell")}.`;
  const gain = `${counted(growth ?? 0, "cell")} every ${period === 1 ? "generation" : `${period} generations`}`;
  const repeating = period === 1 ? "constant" : `repeating every ${period} generations`;
  const trend = period ? [`Its population has been ${growth ? `growing by ${gain}` : repeating}.`] : [];
  const advice = {
    gens: growth ? [] : ["A larger --gens may decide it."],
    effort: ["It is too large to run further unasked; --gens N runs it to generation N."],
    growth: ["It has grown too large to take apart."],
    wick: ["It is proved to grow for ever, but what it adds could not be cut into separate objects."],
    memory: ["It has outgrown the memory allowed."],
  };
  return [opening, ...trend, ...advice[stoppedBy]];
}

function speciesSentence({ name, peak, extinctAt }: SpeciesRecord): string {
  if (peak === 0n) return `There is no ${name}.`;
  const fate = extinctAt === null ? "is still alive" : `dies out at generation ${extinctAt}`;
  return `${name[0].toUpperCase()}${name.slice(1)} peaks at ${counted(peak, "cell")} and ${fate}.`;
}

function counted(count: number | bigint, noun: string): string {
  return `${count} ${noun}${Number(count) === 1 ? "" : "s"}`;
}
