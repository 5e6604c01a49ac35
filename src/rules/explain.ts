// A rule in plain words. They are made from its transitions, so they are right however it is spelt.
import { bitCount } from "../base/arithmetic.js";
import { listOf, spellCounts } from "../base/text.js";
import { trueTable } from "./lookup/from-table.js";
import { letterOf } from "./lookup/hensel.js";
import { bitAt, blocksWith, HEXAGONAL, MOORE, neighboursOf, VON_NEUMANN } from "./lookup/table.js";
import { explainModel } from "./model/explain.js";
import { isModelRule } from "./model/model.js";
import { explainRange } from "./range/explain.js";
import type { Rule, Table } from "./rule.js";

const SMALL_NEIGHBOURHOODS = new Map([
  [VON_NEUMANN, "Only the four neighbours above, below, left and right count."],
  [HEXAGONAL, "Six neighbours count, as on a hexagonal grid: all but the upper right and lower left."],
]);

const BACKGROUNDS = {
  never: [],
  always: ["Empty space is all alive, so the dead cells are the ones shown and counted."],
  "odd-generations": ["Empty space is alive in odd generations; then the dead cells are the ones shown and counted."],
};

/** A few short sentences. */
export function explainRule(rule: Rule): string[] {
  if (isModelRule(rule)) return explainModel(rule);
  const description = rule.description ? [rule.description] : [];
  if (rule.marks && rule.baseRule) return [...explainRule(rule.baseRule), ...description];
  return [...description, ...(rule.explanation ?? explainTransitions(rule))];
}

function explainTransitions(rule: Rule): string[] {
  const [transition] = rule.transitions;
  switch (transition.kind) {
    case "generations": {
      const fading = transition.states === 3 ? "one generation" : `${transition.states - 2} generations`;
      const fate = `fades for ${fading}, in which it is no neighbour and cannot be born`;
      return explainTable(transition.table, fate);
    }
    case "diagram":
      return explainGeometry(rule);
    case "range":
      return [...explainRange(rule), ...BACKGROUNDS[rule.background]];
    case "two-state":
      if (/^W\d+$/.test(rule.id) && !rule.source) return explainWolfram(transition.table);
      return [...explainTable(trueTable(rule, transition.table), "dies"), ...BACKGROUNDS[rule.background]];
    default:
      return [];
  }
}

const SYMMETRIES: Record<number, string> = {
  1: "A pattern that is turned or mirrored may behave differently.",
  8: "A pattern behaves the same however it is turned or mirrored.",
};

/** All that can be said briefly of any diagram. */
function explainGeometry(rule: Rule): string[] {
  const neighbours = rule.neighbourhood().reduce((bits, { dx, dy }) => bits | bitAt(dx, dy), 0) & MOORE;
  const count = bitCount(neighbours);
  const orientations = rule.symmetries().length;
  return [
    `A cell has ${rule.states.length} states.`,
    SMALL_NEIGHBOURHOODS.get(neighbours) ??
      `${count === 8 ? "All" : count || "None"} of its eight neighbours count${count === 1 ? "s" : ""}.`,
    SYMMETRIES[orientations] ?? `A pattern behaves the same in ${orientations} of its 8 orientations.`,
  ];
}

function explainTable(table: Table, fate: string): string[] {
  const used = neighboursOf(table);
  const neighbours = [...SMALL_NEIGHBOURHOODS.keys()].find((small) => used !== 0 && (used & ~small) === 0) ?? MOORE;
  const birth = spellConditions(table, 0, neighbours);
  const survival = spellConditions(table, 1, neighbours);
  const allSurvive = range(0, bitCount(neighbours)).every((count) =>
    blocksWith(1, count, neighbours).every((block) => table[block]),
  );
  const sentences = [
    SMALL_NEIGHBOURHOODS.get(neighbours),
    birth ? `An empty cell is born with ${birth}.` : "No cell is born.",
  ];
  if (allSurvive) sentences.push("A live cell never dies.");
  else if (survival) sentences.push(`A live cell survives with ${survival}.`, `Otherwise it ${fate}.`);
  else sentences.push(`Every live cell ${fate}.`);
  return sentences.filter((sentence) => sentence !== undefined);
}

/** "2 or 3 live neighbours, or with 4 in some shapes (4q)"; empty if the cell is never alive next. */
function spellConditions(table: Table, centre: 0 | 1, neighbours: number): string {
  const always: number[] = [];
  const sometimes: string[] = [];
  for (const count of range(0, bitCount(neighbours))) {
    const blocks = blocksWith(centre, count, neighbours);
    const living = blocks.filter((block) => table[block]);
    if (living.length === blocks.length) always.push(count);
    else if (living.length > 0) sometimes.push(`${count} ${spellShapes(living, blocks, neighbours)}`);
  }
  const noun = always.join() === "1" ? "live neighbour" : "live neighbours";
  if (always.length === 0) return sometimes.join(", or with ").replace(/^\d/, "$& live neighbours");
  return [`${spellCounts(always)} ${noun}`, ...sometimes].join(", or with ");
}

function spellShapes(living: number[], blocks: number[], neighbours: number): string {
  const lettersOf = (some: number[]) => [...new Set(some.map((block) => letterOf(block) ?? ""))].sort();
  const present = lettersOf(living);
  const absent = lettersOf(blocks.filter((block) => !living.includes(block)));
  if (neighbours !== MOORE || present.some((letter) => absent.includes(letter))) {
    return `in ${living.length} of their ${blocks.length} arrangements`;
  }
  return absent.length < present.length
    ? `in any shape but ${listOf(absent, "or")}`
    : `in shape ${listOf(present, "or")}`;
}

function explainWolfram(table: Table): string[] {
  const parents = range(0, 7).filter((row) => table[row << 6]);
  const pictures = parents.map((row) => row.toString(2).padStart(3, "0"));
  return [
    "Each row is made from the row above, so a one-dimensional rule draws its history downwards.",
    pictures.length > 0
      ? `An empty cell is born when the three cells above it read ${listOf(pictures, "or")}, where 1 is alive.`
      : "No cell is born.",
    "A live cell never dies.",
  ];
}

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
