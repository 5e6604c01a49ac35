// Run once by the build, to assemble the named rules' kernels ahead of time.
import fs from "node:fs";
import { NAMED_RULES } from "../../rules/named.js";
import { parseRule } from "../../rules/parse.js";
import { assemble } from "../assemble.js";
import { KERNEL_KINDS, prebuiltFile } from "./kernels.js";

for (const rule of NAMED_RULES.map(({ id }) => parseRule(id))) {
  for (const kind of KERNEL_KINDS) {
    if (kind === "hashlife" && rule.bitPlanes > 1) continue;
    const file = prebuiltFile(rule, kind);
    fs.mkdirSync(new URL(".", file), { recursive: true });
    fs.writeFileSync(file, assemble(rule, kind));
  }
}
