// Reading a model from a file, or from the bytes of one.
import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { LifeError, systemReason } from "../../base/error.js";
import { printable } from "../../base/text.js";
import type { Model } from "./model.js";
import { MAX_MODEL_BYTES, modelTooLong, parseModel } from "./parse.js";

export { modelRule } from "./rule.js";
export { parseModel };

export function modelAt(path: string): Model {
  const refusal = (code: LifeError["code"], cause: string) => new LifeError(code, `${printable(path)}: ${cause}`);
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw refusal("not-found", "no such file; check the path");
    if (!stats.isFile()) throw refusal("bad-pattern", "a model must be an ordinary file");
    if (stats.size > MAX_MODEL_BYTES) throw modelTooLong(printable(path));
    return modelIn(readFileSync(path), path, path);
  } catch (error) {
    const reason = systemReason(error);
    throw reason ? refusal("system", `cannot read it: ${reason}`) : error;
  }
}

/** Messages call the model by its label. `path` is for a file that can be read again. */
export function modelIn(bytes: Uint8Array, label: string, path?: string): Model {
  if (bytes.length > MAX_MODEL_BYTES) throw modelTooLong(printable(label));
  if (bytes.includes(0)) {
    throw new LifeError("bad-pattern", `${printable(label)}: a model is plain text; save it as UTF-8`);
  }
  // The id goes in a pattern's header, where a space, a comma or a colon would end it.
  const stem = basename(label).replace(/(\.model)?(\.txt)?$/i, "");
  const id = `${stem.replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "-").slice(0, 100) || "untitled"}.model`;
  return { ...parseModel(new TextDecoder().decode(bytes), id, label), path };
}
