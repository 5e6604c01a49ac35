// Changing the rule or the grid. The present generation becomes the start, and undo brings the old one back.
import { LifeError } from "../../base/error.js";
import { parseSize } from "../../base/numbers.js";
import { listOf, quote } from "../../base/text.js";
import type { LoadOptions } from "../../load/options.js";
import { chooseGrid, sizeToHold } from "../../load/placement.js";
import { describeGrid, type Grid, PLAIN_EDGES } from "../../pattern/grid.js";
import { areaIn } from "../../render/board/camera.js";
import type { Rule } from "../../rules/rule.js";
import { cellsOn, cellsUnder } from "../document/conversion.js";
import { loadRule } from "../document/files/sources.js";
import { layoutOf } from "../layout.js";
import { type Action, NOTHING, task } from "../model.js";
import { showAll } from "./viewing.js";

const LARGEST_DEFAULT_SIDE = 4096;

export function switchRule(rule: Rule, grid: Grid, afterwards: Action = NOTHING): Action {
  return () => ({
    dialog: undefined,
    ...task(async (document) => {
      const before = document.present();
      const notes: string[] = [];
      const converted = cellsUnder(rule, before);
      const isConverted = converted !== before.cells;
      const cells = cellsOn(grid, converted, notes);
      // Trying a rule on a pattern that is in no file, and was not drawn, is not work that needs saving.
      const isWork = cells.population > 0n && (document.isUnsaved || document.path !== undefined);
      await document.startAgain({ ...before, rule, grid, cells }, isWork);
      const sentences = [
        `Now ${rule.id}, ${describeGrid(grid)}.`,
        isConverted && "Cells in states that it lacks were changed.",
        notes.length > 0 && "The pattern was centred.",
        "u undoes it.",
      ];
      return (model) => ({
        ...(grid !== before.grid && showAll(model)),
        tool: undefined,
        notices: [sentences.filter(Boolean).join(" ")],
        ...afterwards(model),
      });
    }),
  });
}

/** The grid stays, unless the rule has a suffix. */
export function changeRule(text: string): Action {
  return () =>
    task(async (document) => {
      const { rule, grid } = await loadRule(text, document.settings, document.path);
      return switchRule(rule, grid.edge === "infinite" ? document.grid : grid);
    });
}

export function changeSize(text: string): Action {
  const size = parseSize(text.replaceAll(" ", ""));
  if (!size) throw new LifeError("usage", `the size must be like 80x60 or 100, and at least 1x1 (got ${quote(text)})`);
  return changeGrid({ size });
}

export function changeEdge(text: string): Action {
  const edge = PLAIN_EDGES.find((name) => name === text.toLowerCase());
  if (!edge) throw new LifeError("usage", `the edge must be ${listOf(PLAIN_EDGES, "or")} (got ${quote(text)})`);
  return changeGrid({ edge });
}

/** As `--size` and `--edge` do. A grid that has no size yet takes the view's, grown to hold the pattern. */
function changeGrid(options: Pick<LoadOptions, "size" | "edge">): Action {
  return (model) => {
    const { rule, grid, cells } = model.document.present();
    const { width, height } = areaIn(model.camera, layoutOf(model).board);
    const side = (length: bigint) => Math.max(1, Math.min(Number(length), LARGEST_DEFAULT_SIDE));
    const fallback = () =>
      sizeToHold({ cells, isPlaced: true, comments: [] }, { width: side(width), height: side(height) });
    return switchRule(rule, chooseGrid(grid, options, fallback))(model);
  };
}
