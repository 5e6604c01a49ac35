// Rules written as neighbour counts: B3/S23, 23/3, B2-a/S12, B2/S34H, 345/2/4 and their other spellings.
import { bitCount } from "../../base/bits.js";
import { badRule, generationsRule, twoStateRule } from "../lookup/from-table.js";
import { letterOf, lettersFor } from "../lookup/hensel.js";
import { CENTRE, HEXAGONAL, MOORE, tabulate, VON_NEUMANN } from "../lookup/table.js";
import type { Rule } from "../rule.js";

/** For each count that is listed, the letters of the shapes that it is listed with. */
type Conditions = Map<number, Set<string>>;

const NEIGHBOURHOODS: Record<string, number> = { "": MOORE, v: VON_NEUMANN, h: HEXAGONAL };

const HALF = String.raw`((?:\d-?[ac-fi-rtuw-z]*)*)`;
/** With a separator between the halves, and without. The number of states may come first or last. */
const SPELLINGS = [
  new RegExp(String.raw`^(?:g(\d+)/?)?([bs]?)${HALF}[/_]([bs]?)${HALF}(?:/[cg]?(\d+))?([vh]?)$`),
  new RegExp(String.raw`^(?:g(\d+)/?)?([bs])${HALF}(?:([bs])${HALF})?(?:/[cg]?(\d+))?([vh]?)$`),
];

export function parseBirthSurvival(text: string): Rule | undefined {
  const compact = text.toLowerCase().replace(/\s/g, "");
  const match = SPELLINGS[0].exec(compact) ?? SPELLINGS[1].exec(compact);
  if (!match) return undefined;
  const [, leadingStates, firstLetter, first, secondLetter, second = "", states = leadingStates, suffix] = match;
  if (firstLetter && firstLetter === secondLetter) throw badRule(text, "it needs one B and one S, as in B3/S23");

  const neighbours = NEIGHBOURHOODS[suffix];
  const halves = [first, second].map((half) => parseConditions(half, neighbours, text));
  const [birth, survival] = firstLetter === "b" || secondLetter === "s" ? halves : halves.reverse();
  const table = tabulate((block) => isMet(block & CENTRE ? survival : birth, block & neighbours));

  const ending = suffix.toUpperCase();
  if (states === undefined) return twoStateRule(`B${spell(birth)}/S${spell(survival)}${ending}`, table);
  return generationsRule(`${spell(survival)}/${spell(birth)}/${Number(states)}${ending}`, table, Number(states));
}

function parseConditions(half: string, neighbours: number, text: string): Conditions {
  const conditions: Conditions = new Map();
  for (const [, digit, minus, written] of half.matchAll(/(\d)(-?)([a-z]*)/g)) {
    const count = Number(digit);
    if (count > bitCount(neighbours)) throw badRule(text, `a cell has only ${bitCount(neighbours)} neighbours`);
    if (written && neighbours !== MOORE) throw badRule(text, "letters for shapes are not supported with V or H");
    if (minus && !written) throw badRule(text, `letters must follow the minus after ${count}`);
    const letters = lettersFor(count);
    const stranger = [...written].find((letter) => !letters.includes(letter));
    if (stranger) throw badRule(text, `there is no shape ${count}${stranger}`);

    const chosen = letters.filter((letter) => !written || written.includes(letter) !== Boolean(minus));
    if (written && chosen.length === 0) continue;
    conditions.set(count, new Set([...(conditions.get(count) ?? []), ...chosen]));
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
