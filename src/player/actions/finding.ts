// `:find`: marking each place where a pattern lies on the board, and going from one to the next.
import { LifeError } from "../../base/error.js";
import { type Box, box, contains, intersection } from "../../cells/box.js";
import { gridBox } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import { areaIn, fitting, HALF_BLOCK_ZOOM, middleOf } from "../../render/board/camera.js";
import { cellsUnder } from "../document/conversion.js";
import type { Document } from "../document/document.js";
import { loadNamed } from "../document/files/sources.js";
import { layoutOf } from "../layout.js";
import { type Action, type Change, type Model, notice, type Search, task } from "../model.js";
import { cursorInSight } from "./cursor.js";
import { select, selectedPattern } from "./selecting.js";
import { chosenView } from "./viewing.js";

/** All matches are counted and marked, but the keys go through only this many. */
const MOST_VISITED = 20_000;

/** A file, a bundled pattern, an apgcode or RLE; or, with no name, the selection. */
export function find(name: string): Action {
  return (model) => {
    const { selection } = model.document;
    if (name === "" && !selection) throw new LifeError("usage", "name a pattern, as in :find glider, or select one");
    return {
      isPlaying: false,
      ...task(async (document) => {
        const what = name === "" && selection ? selectedPattern(model, selection) : await named(name, document);
        const search = await searched(name || "the selection", what, document);
        // The selection's keys and shading would hide those of the matches.
        document.selection = undefined;
        return (model) => ({
          search,
          tool: undefined,
          stamp: undefined,
          ...visit(model, search, nearest(search, model)),
        });
      }),
    };
  };
}

async function named(name: string, { rule, settings }: Document): Promise<Pattern> {
  const { pattern } = await loadNamed(name, settings);
  return { ...pattern, rule, cells: cellsUnder(rule, pattern) };
}

async function searched(name: string, what: Pattern, document: Document): Promise<Search> {
  const { findMatches } = await import("../../analysis/find/find.js");
  const board = document.present();
  const matches = await findMatches(what, board);
  const boxes: Box[] = [];
  for (const { x, y, width, height } of matches) if (boxes.push({ x, y, width, height }) === MOST_VISITED) break;
  const { count } = matches;
  return {
    name,
    what,
    count,
    boxes,
    cells: matches.cells(),
    index: 0,
    revision: document.revision,
    generation: board.generation,
  };
}

/** The index of the match that is nearest to the cursor. */
function nearest({ boxes }: Search, model: Model): number {
  const cursor = cursorInSight(model);
  const distances = boxes.map(middleOf).map(({ x, y }) => Math.hypot(Number(x - cursor.x), Number(y - cursor.y)));
  return Math.max(0, distances.indexOf(Math.min(...distances)));
}

/** Brings a match into view, close enough to make it out, unless it is so already. */
function visit(model: Model, search: Search, index: number): Change {
  const match = search.boxes.at(index);
  if (!match) return notice(`There is no match for ${search.name} here. Step or draw to look again.`);
  const { board } = layoutOf(model);
  const zoom = Math.max(model.camera.zoom, HALF_BLOCK_ZOOM);
  // The foot of the board is covered by the keys.
  const isClear =
    zoom === model.camera.zoom && contains(areaIn(model.camera, { ...board, rows: board.rows - 2 }), match);
  const view = !isClear && chosenView(fitting(match, board, zoom));
  return { search: { ...search, index }, cursor: middleOf(match), showsCursor: false, pointer: undefined, ...view };
}

/** The search, if its matches are those of the cells on show. */
export function currentSearch({ search, document: { revision, universe } }: Model): Search | undefined {
  return search?.revision === revision && search.generation === universe.generation ? search : undefined;
}

export function nextMatch(by: 1 | -1): Action {
  return (model) => {
    const search = currentSearch(model);
    if (!search) return { isPlaying: false };
    const { length } = search.boxes;
    return visit(model, search, length === 0 ? 0 : (search.index + by + length) % length);
  };
}

export const selectMatch: Action = (model) => {
  const search = currentSearch(model);
  const match = search?.boxes.at(search.index);
  return match ? { search: undefined, ...select(intersection(match, gridBox(model.document.grid, match))) } : {};
};

export const endSearch: Action = () => ({ search: undefined });

/** The box around the chosen match, with a cell to spare on each side. */
export function frameOfMatch({ boxes, index }: Search): Box | undefined {
  const match = boxes.at(index);
  return match && box(match.x - 1n, match.y - 1n, match.width + 2n, match.height + 2n);
}

/** Searches again once the cells have changed and come to rest. A search ends with the rule that it was made under. */
export const keepSearchCurrent: Action = (model) => {
  const { search, isPlaying, drag, document } = model;
  if (search && search.what.rule !== document.rule) return { search: undefined };
  if (!search || currentSearch(model) || isPlaying || drag || document.playback.isBusy) return {};
  // It is set aside meanwhile, so that a search that fails is not tried again and again.
  return {
    search: undefined,
    ...task(async (document) => {
      const found = await searched(search.name, search.what, document);
      return (model) => ({ search: { ...found, index: nearest(found, model) } });
    }),
  };
};
