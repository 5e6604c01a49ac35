import { LifeError } from "../../../base/error.js";
import { unpacked } from "../../../formats/readers.js";
import { labelled, readAll, readPath, statOf } from "../../../load/read-input.js";
import { type AnyResult, type Labelled, parseResults } from "../../../search/merge.js";

/** Reads the JSON result, or the sum of those, in a file, or in standard input. */
export async function readResult(name: string): Promise<Labelled<AnyResult>> {
  const label = name === "-" ? "standard input" : name;
  const stats = name === "-" ? undefined : statOf(name);
  if (name !== "-" && !stats) throw labelled(new LifeError("not-found", "there is no such file"), label);
  const bytes = stats ? await readPath(name, stats) : await readAll(process.stdin, label);
  try {
    return { label, result: parseResults(new TextDecoder().decode(await unpacked(bytes))) };
  } catch (error) {
    throw labelled(error, label);
  }
}
