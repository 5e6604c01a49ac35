import type { EngineOptions } from "../../engine/universe.js";
import type { LoadOptions } from "../../load/options.js";
import type { Until } from "../../run/until.js";

/** What the command line chose for the whole session. */
export interface Settings extends EngineOptions, Pick<LoadOptions, "rulePath" | "density" | "mix"> {
  readonly until?: Until;
}
