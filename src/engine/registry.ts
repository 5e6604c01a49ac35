import { BYTE_ENGINE } from "./bytes/engine.js";
import type { Engine } from "./engine.js";
import { GRID_ENGINE, WINDOW_ENGINE } from "./grid/engine.js";
import { HASHLIFE_ENGINE } from "./hashlife/engine.js";
import { RANGE_ENGINE } from "./range/engine.js";
import { EDGED_TILE_ENGINE, TILE_ENGINE } from "./tiles/engine.js";

/** Of the engines that support a job, `auto` starts on the first, unless the estimates favour another. */
export const ENGINES: Engine[] = [
  GRID_ENGINE,
  WINDOW_ENGINE,
  TILE_ENGINE,
  EDGED_TILE_ENGINE,
  BYTE_ENGINE,
  RANGE_ENGINE,
  HASHLIFE_ENGINE,
];
