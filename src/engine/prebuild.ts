// Run once by the build, to assemble the named rules' kernels ahead of time.
import fs from "node:fs";
import { type Grid, PLANE } from "../pattern/grid.js";
import { NAMED_RULES } from "../rules/named.js";
import { parseRule } from "../rules/parse.js";
import { assemblers, prebuiltFile } from "./compile/kernels.js";
import { ENGINES } from "./registry.js";

const USUAL_GRIDS: readonly Grid[] = [PLANE, { edge: "wrap", width: 100, height: 100 }];

for (const rule of NAMED_RULES.map(({ id }) => parseRule(id))) {
  for (const engine of ENGINES) if (USUAL_GRIDS.some((grid) => engine.supports(rule, grid))) await engine.load(rule);
  for (const [name, assemble] of assemblers) {
    const file = prebuiltFile(name);
    fs.mkdirSync(new URL(".", file), { recursive: true });
    fs.writeFileSync(file, assemble());
  }
  assemblers.clear();
}
