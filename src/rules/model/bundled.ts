// What is known of models before one is read. It stands apart so that other rules load none of the language.
import { packageFile } from "../../base/files.js";
import { quote } from "../../base/text.js";
import { keyOf } from "../named.js";
import type { Rule } from "../rule.js";

const LONGEST_ID_SHOWN = 50;

/**
 * Each is models/NAME.model, whose opening comment tells its story. With it are the names that people try for it.
 * Most of those are the community's names for rules that model nothing.
 */
const LOOKALIKES = {
  epidemic: /^(virus(v2)?|bacteria|zombielife|disease|plague|sirs?)$/,
  tribes: /^(war|tribe)$/,
  wildfire: /^(forestfire|prairieonfire|fire(rule|whirl)?|percolation)$/,
  "rock-paper-scissors": /^(rps|cyclic)$/,
  voter: /^(vote(4\/5|rs)?|voting|majority|majorly)$/,
  "predator-prey": /^(lotkavolterra|wolfsheep|wator)$/,
  traffic: /^(trafficflow|rule184)$/,
  snowflake: /^((gmo)?snowflakes.*|snowlife)$/,
};

export const BUNDLED_MODELS = Object.keys(LOOKALIKES);

/** The bundled model that someone who types this other name may be after. */
export function modelMeantBy(name: string): string | undefined {
  return Object.entries(LOOKALIKES).find(([, names]) => names.test(keyOf(name)))?.[0];
}

/** A note for a rule that was found by an alias that sounds like a model. */
export function lookalikeNote(typed: string, { id, source, states }: Rule): string | undefined {
  const model = source === undefined && modelMeantBy(typed);
  if (!model) return undefined;
  const what = `${id.length > LONGEST_ID_SHOWN ? "a rule" : `the rule ${id},`} of ${states.length} states and no chance`;
  return `${quote(typed)} is the Life community's name for ${what}; for a model of that kind, try: life run ${model}`;
}

/** Whether it names a model's file, or is the id of a model's rule. */
export function isModelName(name: string): boolean {
  return /\.model$/i.test(name);
}

/** The file of a bundled model, by its name with or without the extension. */
export function bundledModel(name: string): string | undefined {
  const key = keyOf(name.replace(/\.model$/i, ""));
  const found = BUNDLED_MODELS.find((each) => keyOf(each) === key);
  return found && packageFile(`models/${found}.model`);
}

/**
 * Whether a file declares a state, and opens with two statements of a model once its comments are past.
 * A heading such as "Grid size: 3x3" or "State 0" above a picture is not enough.
 */
export function resemblesModel(bytes: Uint8Array): boolean {
  const lines = new TextDecoder().decode(bytes.subarray(0, 2 ** 14)).split(/[\r\n]/);
  const statements = lines.map((line) => line.split("#")[0].trim()).filter(Boolean);
  const isState = (line: string) => /^(state|species|scenery)\s+[\p{L}_][\p{L}\p{M}\d_ \t]*$/iu.test(line);
  const isStatement = (line: string) => /^(state|species|scenery|neighbou?rs|let|grid|start)\s|->|→/i.test(line);
  return statements.some(isState) && statements.slice(0, 2).every(isStatement);
}
