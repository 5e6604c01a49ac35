// Rules in which red and blue compete.
import { ORIENTATIONS } from "../../base/orientation.js";
import { badRule } from "../lookup/from-table.js";
import { BLOCK_OFFSETS } from "../lookup/geometry.js";
import { BLUE, EMPTY, RED, type Rule, type State, type Transition } from "../rule.js";
import { parseBirthSurvival } from "./birth-survival.js";

/** The rule for a job or a file that has species but names none. */
export const DEFAULT_SPECIES_RULE = "invasion";

const COLOURS: State[] = [
  EMPTY,
  { name: "red", colour: "red", symbol: "R", isPopulation: true },
  { name: "blue", colour: "blue", symbol: "B", isPopulation: true },
];
const WALL: State = { name: "wall", colour: "grey", symbol: "#", isPopulation: false };

export function parseSpecies(text: string): Rule | undefined {
  if (/^immigration$/i.test(text)) {
    return { ...speciesRule("Immigration", COLOURS, { kind: "immigration" }), baseRule: parseBirthSurvival("B3/S23") };
  }

  const match = /^invasion(?:(\d+)-(\d+))?$/i.exec(text);
  if (!match) return undefined;
  const [least, most] = [Number(match[1] ?? 2), Number(match[2] ?? 3)];
  if (least < 1 || least > most || most > 8) throw badRule(text, "invasionA-B needs 1 ≤ A ≤ B ≤ 8");
  const id = least === 2 && most === 3 ? "Invasion" : `Invasion${least}-${most}`;
  return speciesRule(id, [...COLOURS, WALL], { kind: "invasion", least, most });
}

function speciesRule(id: string, states: State[], transition: Transition): Rule {
  return {
    id,
    states,
    species: [RED, BLUE],
    bitPlanes: 2,
    range: 1,
    neighbourhood: () => BLOCK_OFFSETS,
    symmetries: () => ORIENTATIONS,
    transitions: [transition],
    background: "never",
  };
}
