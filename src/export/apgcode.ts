import { findPeriodic } from "../analysis/analyze.js";
import { LifeError } from "../base/error.js";
import { cropped } from "../cells/operations/crop.js";
import type { Chunks } from "../formats/format.js";
import type { Pattern } from "../pattern/pattern.js";
import type { ExportOptions } from "./options.js";

export async function writeApgcode(pattern: Pattern, { view }: ExportOptions): Promise<Chunks> {
  const periodic = await findPeriodic(view ? { ...pattern, cells: cropped(pattern.cells, view) } : pattern);
  if (periodic) return [`${periodic.apgcode}\n`];
  const cause = "only a still life, an oscillator or a spaceship has an apgcode";
  throw new LifeError("conflict", `${cause}; \`life analyze\` says what this pattern is`);
}
