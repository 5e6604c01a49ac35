// Rules written as neighbour counts: B3/S23, 23/3, B2-a/S12, B2/S34H, 345/2/4 and their other spellings.
import { bitCount } from "../../base/arithmetic.js";
import { badRule, generationsRule, twoStateRule } from "../lookup/from-table.js";
import { letterOf, lettersFor } from "../lookup/hensel.js";
import { CENTRE, HEXAGONAL, MOORE, tabulate, VON_NEUMANN } from "../lookup/table.js";
import type { Rule, Table } from "../rule.js";

/** For each count that is listed, the letters of the shapes that it is listed with. */
type Conditions = Map<number, Set<string>>;

const NEIGHBOURHOODS: Record<string, number> = { "": MOORE, v: VON_NEUMANN, h: HEXAGONAL };

const COUNTS = String.raw`(?:\d-?[ac-fi-rtuw-z]*)*`;
/** Beside a separator, a half's B or S may stand anywhere in it. */
const HALF = `(${COUNTS})([bs]?)(${COUNTS})`;
const SEPARATED = new RegExp(`^${HALF}[/_]${HALF}$`);
/** With no separator, a letter opens its half. Only the first half may lack one. */
const JOINED = new RegExp(`^([bs]?)(${COUNTS})([bs])(${COUNTS})$`);
/** LifeViewer's rules for triangles, which count up to twelve neighbours, with X, Y and Z for the last three. */
const TRIANGULAR = /^[bs]?[\d/][\dbscgxyz/_]*l[eviol]?$/;
/** Past any rule string, and short enough that no text can make the patterns above slow. */
const LONGEST = 400;

interface Half {
  readonly letter: string;
  readonly counts: string;
}

export function parseBirthSurvival(text: string): Rule | undefined {
  const compact = text.toLowerCase().replace(/\s/g, "");
  if (TRIANGULAR.test(compact)) throw badRule(text, "L stands for a triangular grid, which is not supported");
  const parts = compact.length <= LONGEST ? partsOf(compact) : undefined;
  if (!parts) return undefined;
  const { first, second, states, suffix } = parts;
  if (first.letter && first.letter === second.letter) throw badRule(text, "it needs one B and one S, as in B3/S23");

  const neighbours = NEIGHBOURHOODS[suffix];
  const halves = [first, second].map(({ counts }) => parseConditions(counts, neighbours, text));
  const [birth, survival] = first.letter === "b" || second.letter === "s" ? halves : halves.reverse();
  const table = tabulate((block) => isMet(block & CENTRE ? survival : birth, block & neighbours));

  const ending = suffix.toUpperCase();
  const [born, survives] = [spell(birth), spell(survival)];
  if (states !== undefined)
    return generationsRule(`${survives}/${born}/${Number(states)}${ending}`, table, Number(states));
  const rule = twoStateRule(`B${born}/S${survives}${ending}`, table);
  if (birth.has(0)) return rule;
  const isTotalistic = !/\D/.test(born + survives);
  return {
    ...rule,
    extremesAgreeingOn(cases) {
      const blocks = [0, ...cases];
      const among = (isByShape: boolean) => extremesOf(table, neighbours, blocks, isByShape).map((id) => id + ending);
      const [minRule, maxRule] = among(!isTotalistic);
      if (neighbours !== MOORE) return { minRule, maxRule };
      const [minIsotropicRule, maxIsotropicRule] = among(true);
      return { minRule, maxRule, minIsotropicRule, maxIsotropicRule };
    },
  };
}

/** The least and the greatest rule that agree with a table on some blocks. Blocks are alike by count, or by shape. */
function extremesOf(table: Table, neighbours: number, blocks: readonly number[], isByShape: boolean): string[] {
  const kindOf = (block: number) => `${block & CENTRE},${bitCount(block & neighbours)},${isByShape && letterOf(block)}`;
  const fixed = new Set(blocks.map(kindOf));
  return [0, 1].map((otherwise) => {
    const [birth, survival]: Conditions[] = [new Map(), new Map()];
    for (const [block, next] of table.entries()) {
      if (!(fixed.has(kindOf(block)) ? next : otherwise)) continue;
      const [conditions, count] = [block & CENTRE ? survival : birth, bitCount(block & neighbours)];
      const letters = isByShape ? [letterOf(block) ?? []].flat() : lettersFor(count);
      conditions.set(count, new Set([...(conditions.get(count) ?? []), ...letters]));
    }
    return `B${spell(birth)}/S${spell(survival)}`;
  });
}

/** The number of states may come first or last, and the neighbourhood's letter comes after it. */
function partsOf(text: string): { first: Half; second: Half; states?: string; suffix: string } | undefined {
  const [, leadingStates, body = "", suffix = ""] = /^(?:g(\d+)\/?)?(.*?)([vh]?)$/.exec(text) ?? [];
  const alone = halvesOf(body);
  if (alone) return { ...alone, states: leadingStates, suffix };
  const [, before = "", states] = /^(.*)[/_][cg]?(\d+)$/.exec(body) ?? [];
  const halves = halvesOf(before);
  return halves && { ...halves, states, suffix };
}

function halvesOf(text: string): { first: Half; second: Half } | undefined {
  const separated = SEPARATED.exec(text);
  if (separated) {
    const [first, second] = [1, 4].map((at) => ({
      letter: separated[at + 1],
      counts: separated[at] + separated[at + 2],
    }));
    return { first, second };
  }
  const joined = JOINED.exec(text);
  if (!joined) return undefined;
  return { first: { letter: joined[1], counts: joined[2] }, second: { letter: joined[3], counts: joined[4] } };
}

/** As in Golly, a count that is repeated pools its letters: 2a2 is 2a, and 2-a2-c is 2-ac. */
function parseConditions(half: string, neighbours: number, text: string): Conditions {
  const mentions = [...half.matchAll(/(\d)(-?)([a-z]*)/g)];
  const conditions: Conditions = new Map();
  for (const count of new Set(mentions.map(([, digit]) => Number(digit)))) {
    if (count > bitCount(neighbours)) throw badRule(text, `a cell has only ${bitCount(neighbours)} neighbours`);
    const [kept, dropped] = ["", "-"].map((sign) =>
      mentions.flatMap(([, digit, minus, written]) => (Number(digit) === count && minus === sign ? [...written] : [])),
    );
    const written = [...kept, ...dropped];
    if (written.length > 0 && neighbours !== MOORE)
      throw badRule(text, "letters for shapes are not supported with V or H");
    const letters = lettersFor(count);
    const stranger = written.find((letter) => !letters.includes(letter));
    if (stranger) throw badRule(text, `there is no shape ${count}${stranger}`);
    if (kept.length > 0 && dropped.length > 0) {
      throw badRule(text, `${count} has letters both with and without a minus; use one or the other`);
    }

    const chosen = letters.filter((letter) => (kept.length > 0 ? kept.includes(letter) : !dropped.includes(letter)));
    if (chosen.length > 0 || written.length === 0) conditions.set(count, new Set(chosen));
  }
  return conditions;
}

function isMet(conditions: Conditions, alive: number): boolean {
  const count = bitCount(alive);
  const letters = conditions.get(count);
  return letters !== undefined && (letters.size === lettersFor(count).length || letters.has(letterOf(alive) ?? ""));
}

/** Counts rise; each takes the shorter of its letters and a minus with the others, the former on a tie. */
function spell(conditions: Conditions): string {
  const spellings = [...conditions].map(([count, letters]) => {
    const present = [...letters].sort().join("");
    const absent = lettersFor(count).filter((letter) => !letters.has(letter));
    if (absent.length === 0) return `${count}`;
    return present.length <= absent.length + 1 ? `${count}${present}` : `${count}-${absent.join("")}`;
  });
  return spellings.sort().join("");
}
