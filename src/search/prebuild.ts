// Run once by the build, to assemble kernels ahead of time: that for searching Life, and then the engines'.

import { soupKernel } from "../engine/soups/board.js";
import { DEFAULT_RULE } from "../formats/format.js";
import { parseRule } from "../rules/parse.js";

await soupKernel(parseRule(DEFAULT_RULE));
// It writes out every kernel that has been loaded.
await import("../engine/prebuild.js");
