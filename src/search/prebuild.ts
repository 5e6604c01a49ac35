// Run once by the build, to assemble kernels ahead of time: that for searching Life, and then the engines'.
import { DEFAULT_RULE } from "../formats/format.js";
import { parseRule } from "../rules/parse.js";
import { soupKernel } from "./soups/plane/plane.js";

await soupKernel(parseRule(DEFAULT_RULE));
// It writes out every kernel that has been loaded.
await import("../engine/prebuild.js");
