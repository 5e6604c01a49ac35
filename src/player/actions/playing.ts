// Time: playing, stepping, starting again, and stopping where the command line asked.
import { maxOf, minOf } from "../../base/arithmetic.js";
import { LifeError } from "../../base/error.js";
import { parseWhole } from "../../base/numbers.js";
import { printable, quote } from "../../base/text.js";
import { type Box, box, intersection } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { NO_CELLS } from "../../cells/tiles/builder.js";
import { gridBox } from "../../pattern/grid.js";
import { areaIn, centredOn, middleOf, type Point } from "../../render/board/camera.js";
import { isModelRule } from "../../rules/model/model.js";
import { isNamedEnd } from "../../run/until.js";
import type { Document } from "../document/document.js";
import { randomSeed, randomSoup } from "../document/files/sources.js";
import { layoutOf } from "../layout.js";
import { type Action, type Change, type Model, NOTHING, notice, task } from "../model.js";
import { faster, slower } from "../speed.js";
import { cellBox, isOnGrid } from "./cursor.js";
import { chosenView, follow, showAll } from "./viewing.js";

/** A soup fills a grid of up to this many cells. */
const LARGEST_FILLED_GRID = 2n ** 28n;
/** On any other grid it fills the view, up to this many cells a side. */
const LARGEST_SOUP_SIDE = 2048n;
const BEFORE_CHANGE = "This is before your last change. u brings it back.";

export const togglePlaying: Action = ({ isPlaying, tool }) => ({
  isPlaying: !isPlaying,
  drag: undefined,
  tool: tool?.kind === "pen" ? undefined : tool,
});

export const speedUp: Action = ({ speed }) => ({ speed: faster(speed) });

/** If the engine cannot keep up, this slows down from its real speed, so that the first press has an effect. */
export const slowDown: Action = ({ speed, shortfall, isPlaying }) => ({
  speed: slower(Math.min(speed, (isPlaying && shortfall?.rate) || speed)),
});

function steering(run: (document: Document) => void): Change {
  return { isPlaying: false, tool: undefined, effects: [{ kind: "steer", run }] };
}

function goingTo({ document }: Model, generation: bigint, manner: "step" | "travel"): Change {
  if (document.timeline.ruleAt(generation) === document.rule) return steering((each) => each.goTo(generation, manner));
  return {
    isPlaying: false,
    tool: undefined,
    ...task((each) => each.goBackToOtherRule(generation).then(() => NOTHING)),
  };
}

/** Counts from the target of any steps still under way, so that every key press moves by one. */
function step(model: Model, by: bigint): Change {
  const { playback, timeline } = model.document;
  return goingTo(model, maxOf(playback.destination + by, timeline.earliest), "step");
}

export const stepForward: Action = (model) => step(model, 1n);

export const stepBack: Action = (model) => {
  const { universe, timeline } = model.document;
  if (universe.generation === timeline.earliest && timeline.earliest > timeline.startGeneration) {
    return { isPlaying: false, ...notice("Nothing earlier is kept, but r goes back to the start.") };
  }
  return { ...step(model, -1n), ...(timeline.lastEdit === universe.generation && notice(BEFORE_CHANGE)) };
};

function travel(model: Model, generation: bigint): Change {
  const { timeline } = model.document;
  const leavesChange = (timeline.lastEdit ?? generation) > generation;
  return {
    ...goingTo(model, generation, "travel"),
    ...(leavesChange && notice(BEFORE_CHANGE)),
  };
}

/** A model keeps its present parameters, so that it can be run again with them. */
export const reset: Action = (model) => {
  const { hasRetuned, timeline, grid } = model.document;
  if (!hasRetuned) return travel(model, timeline.startGeneration);
  const change = task(async (document) => {
    await document.restart();
    return document.grid === grid ? NOTHING : showAll;
  });
  return { isPlaying: false, tool: undefined, ...change };
};

export const stopTravelling: Action = () => steering(({ playback }) => playback.halt());

/** To a generation, one relative to this one, or a cell. */
export function goTo(text: string): Action {
  return (model) => {
    const [, x, y] = /^([+-]?\d+) *, *([+-]?\d+)$/.exec(text) ?? [];
    // "1,000" is a generation, as the panel writes it.
    const isGrouped = /^[+-]?[1-9]\d{0,2}(,\d{3})+$/.test(text);
    if (x && !isGrouped) return goToCell(model, { x: BigInt(x), y: BigInt(y) });
    const count = parseWhole((isGrouped ? text.replaceAll(",", "") : text).replace(/^[+-]/, ""));
    if (count === undefined) {
      throw new LifeError(
        "usage",
        `give a generation, like 500, +30 or 1e6, or a cell, like 20,-5 (got ${quote(text)})`,
      );
    }
    const { universe, timeline } = model.document;
    const generation = /^[+-]/.test(text) ? universe.generation + (text[0] === "+" ? count : -count) : count;
    if (generation < timeline.earliest && generation !== timeline.startGeneration) {
      throw new LifeError("conflict", `the earliest generation that is kept is ${timeline.earliest}`);
    }
    return travel(model, generation);
  };
}

function goToCell(model: Model, cursor: Point): Change {
  if (!isOnGrid(model, cellBox(cursor))) throw new LifeError("conflict", "that cell is beyond the edge of the grid");
  const camera = centredOn(cursor, layoutOf(model).board, model.camera.zoom);
  return { cursor, showsCursor: true, pointer: undefined, tool: undefined, ...chosenView(camera) };
}

function startingWith(cellsFor: (document: Document) => Cells): Change {
  const change = task(async (document) => {
    await document.startAgain(
      { ...document.timeline.history.start, rule: document.rule, cells: cellsFor(document) },
      false,
    );
    return NOTHING;
  });
  return { tool: undefined, ...change };
}

export const clear: Action = () => ({
  isPlaying: false,
  ...startingWith(() => NO_CELLS),
  ...notice("Cleared. u undoes it."),
});

/** Under a model, this is its own start with a new seed. */
export const fillWithSoup: Action = (model) =>
  isModelRule(model.document.rule)
    ? { tool: undefined, ...task((document) => document.startOwn(document.rule, randomSeed()).then(() => NOTHING)) }
    : startingWith(({ rule, settings }) => randomSoup(soupArea(model), rule, settings));

function soupArea(model: Model): Box {
  const inSight = areaIn(model.camera, layoutOf(model).board);
  const { x, y } = middleOf(inSight);
  const [width, height] = [inSight.width, inSight.height].map((side) => minOf(side || 1n, LARGEST_SOUP_SIDE));
  const middle = box(x - width / 2n, y - height / 2n, width, height);
  const whole = gridBox(model.document.grid, middle);
  return whole.width * whole.height <= LARGEST_FILLED_GRID ? whole : intersection(whole, middle);
}

export function afterMoving(model: Model, isMet: boolean): Change {
  return { ...follow(model), ...(model.isPlaying && stopping(model, isMet)) };
}

function stopping({ stopAt, document }: Model, isMet: boolean): Change {
  const { generation } = document.universe;
  const { until } = document.settings;
  const paused = (why: string): Change => ({ isPlaying: false, ...notice(`${why} Space goes on.`) });
  if (isMet) return { ...paused(`Paused at generation ${generation}: ${printable(`${until}`)}.`), hasMissedEnd: false };
  if (generation !== stopAt) return {};
  if (until === undefined) return paused(`Paused at generation ${generation}.`);
  const why = isNamedEnd(until)
    ? `Not ${until} by generation ${generation}; i may say why.`
    : `${printable(until)} has not come true by generation ${generation}.`;
  return { ...paused(why), hasMissedEnd: true };
}
