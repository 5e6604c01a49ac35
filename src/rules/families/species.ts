// Rules in which red and blue compete. They are tables of counts, as models are. They are not written as models' text,
// since `parseRule` cannot wait for an import: every command would load the language, and these would start a tenth later.
import { ORIENTATIONS } from "../../base/orientation.js";
import { spellCounts } from "../../base/text.js";
import { type Feature, RING } from "../counting/combinations.js";
import { steppingOf } from "../counting/step.js";
import { type Behaviour, countTableOf } from "../counting/table.js";
import { badRule } from "../lookup/from-table.js";
import { BLOCK_OFFSETS } from "../lookup/table.js";
import { EMPTY, type Rule, type State } from "../rule.js";
import { parseBirthSurvival } from "./birth-survival.js";

/** The rule for a job or a file that has species but names none. */
export const DEFAULT_SPECIES_RULE = "invasion";

const COLOURS: State[] = [
  EMPTY,
  { name: "red", colour: "red", symbol: "R", isPopulation: true },
  { name: "blue", colour: "blue", symbol: "B", isPopulation: true },
];
const WALL: State = { name: "wall", colour: "grey", symbol: "#", isPopulation: false };

const [RED, BLUE] = [1, 2];
const among = (...states: number[]): Feature => ({ neighbours: RING, states });

/** A table takes milliseconds to make, and loading a pattern may read its rule's name several times. */
const made = new Map<string, Rule>();

function once(key: string, make: () => Rule): Rule {
  const rule = made.get(key) ?? make();
  made.set(key, rule);
  return rule;
}

export function parseSpecies(text: string): Rule | undefined {
  if (/^immigration$/i.test(text)) return once("immigration", immigration);
  const match = /^invasion(?:(\d+)-(\d+))?$/i.exec(text);
  if (!match) return undefined;
  const [least, most] = [Number(match[1] ?? 2), Number(match[2] ?? 3)];
  if (least < 1 || least > most || most > 8) throw badRule(text, "invasionA-B needs 1 ≤ A ≤ B ≤ 8");
  return once(`${least}-${most}`, () => invasion(least, most));
}

function invasion(least: number, most: number): Rule {
  const wins = (own: number, rival: number) => Number(own > rival && own >= least && own <= most);
  const battle: Behaviour = {
    states: [0, RED, BLUE],
    features: [among(RED), among(BLUE)],
    targets: [RED, BLUE, 0],
    chances: ([red, blue], chances) => chances.set([wins(red, blue), wins(blue, red), 1]),
  };
  const id = least === 2 && most === 3 ? "Invasion" : `Invasion${least}-${most}`;
  const counts = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  return {
    ...speciesRule(id, [...COLOURS, WALL], [battle]),
    explanation: [
      "Count a cell's red and its blue neighbours.",
      `If one colour has more, and has ${spellCounts(counts)}, the cell takes that colour.`,
      "Otherwise it empties.",
      "Walls never change and count for nobody.",
    ],
  };
}

function immigration(): Rule {
  const birth: Behaviour = {
    states: [0],
    features: [among(RED, BLUE), among(BLUE)],
    targets: [BLUE, RED],
    chances: ([alive, blue], chances) => chances.set([Number(alive === 3 && blue >= 2), Number(alive === 3)]),
  };
  const death: Behaviour = {
    states: [RED, BLUE],
    features: [among(RED, BLUE)],
    targets: [0],
    chances: ([alive], chances) => chances.set([Number(alive < 2 || alive > 3)]),
  };
  return {
    ...speciesRule("Immigration", COLOURS, [birth, death]),
    baseRule: parseBirthSurvival("B3/S23"),
    explanation: [
      "An empty cell with 3 live neighbours is born, in the colour that most of them have.",
      "A live cell with 2 or 3 survives and keeps its colour.",
      "Any other dies.",
    ],
  };
}

function speciesRule(id: string, states: State[], behaviours: Behaviour[]): Rule {
  return {
    id,
    states,
    species: [RED, BLUE],
    ...steppingOf(countTableOf(states.length, behaviours), 0),
    neighbourhood: () => BLOCK_OFFSETS,
    symmetries: () => ORIENTATIONS,
  };
}
