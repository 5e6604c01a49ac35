// Run once by the build. It saves the kernels of the named rules and the bundled models, since assembling one takes
// longer than a short job.
import { DEFAULT_RULE } from "../formats/format.js";
import { type Grid, PLANE } from "../pattern/grid.js";
import { findRule } from "../rules/find.js";
import { BUNDLED_MODELS } from "../rules/model/bundled.js";
import { NAMED_RULES } from "../rules/named.js";
import { parseRule } from "../rules/parse.js";
import { saveLoadedKernels } from "./compile/kernels.js";
import { ENGINES } from "./registry.js";
import { soupKernel } from "./soups/board.js";

const USUAL_GRIDS: readonly Grid[] = [PLANE, { edge: "wrap", width: 100, height: 100 }];

export async function prebuildKernels(): Promise<void> {
  const models = await Promise.all(BUNDLED_MODELS.map((name) => findRule(name)));
  for (const rule of [...NAMED_RULES.map(({ id }) => parseRule(id)), ...models]) {
    for (const engine of ENGINES) if (USUAL_GRIDS.some((grid) => engine.supports(rule, grid))) await engine.load(rule);
  }
  await soupKernel(parseRule(DEFAULT_RULE));
  saveLoadedKernels();
}
