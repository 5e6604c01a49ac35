// What is known of models before one is read. It stands apart so that other rules load none of the language.
import { packageFile } from "../../base/package-file.js";
import { keyOf } from "../named.js";

export const MODELS_FOLDER = packageFile("models");

/** Each is models/NAME.model, whose opening comment tells its story. */
export const BUNDLED_MODELS = [
  "epidemic",
  "tribes",
  "wildfire",
  "rock-paper-scissors",
  "voter",
  "predator-prey",
  "traffic",
  "snowflake",
];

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

/** Whether the first line of a file that is no comment is a statement of a model. No pattern has such a line. */
export function resemblesModel(bytes: Uint8Array): boolean {
  const lines = new TextDecoder().decode(bytes.subarray(0, 2 ** 14)).split(/[\r\n]/);
  const first = lines.find((line) => !/^\s*(#|$)/.test(line)) ?? "";
  return /^\s*(?:(?:state|species|scenery|neighbou?rs|let|grid|start)\s+[\p{L}\d_]|\p{L}[\p{L}\d_, \t]*(?:->|→))/iu.test(
    first,
  );
}
