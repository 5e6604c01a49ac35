import { BYTE_ENGINE } from "./bytes/engine.js";
import type { Engine } from "./engine.js";
import { GRID_ENGINE, STRIP_ENGINE } from "./grid/engine.js";
import { HASHLIFE_ENGINE } from "./hashlife/engine.js";
import { RANGE_ENGINE } from "./range/engine.js";
import { TILE_ENGINE } from "./tiles/engine.js";

/**
 * Every engine, from those whose pace is easiest to predict to the hardest. Of the engines that support a job,
 * `auto` takes the first as its baseline, and tries the others against it.
 */
export const ENGINES: Engine[] = [GRID_ENGINE, STRIP_ENGINE, TILE_ENGINE, BYTE_ENGINE, RANGE_ENGINE, HASHLIFE_ENGINE];
