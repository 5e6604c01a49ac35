// A picture of a pattern with some of its cells marked, as `life find` draws it.
import { LifeError } from "../../base/error.js";
import type { Cells } from "../../cells/cells.js";
import { combined } from "../../cells/operations/combine.js";
import { cropped } from "../../cells/operations/crop.js";
import { haloOf } from "../../cells/operations/make.js";
import { mapStates } from "../../cells/operations/map-states.js";
import type { Chunks } from "../../formats/format.js";
import { gridBox } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import { pictureColours } from "../../render/theme.js";
import { MAX_STATES, type State } from "../../rules/rule.js";
import type { ExportOptions } from "../options.js";
import { largestScale, shownArea } from "./framing.js";

const MARK: State = { name: "mark", colour: [255, 150, 0], isPopulation: false };

const SVG_MARGIN = 4;
const SVG_SIZE = { width: 800, height: 800 };
const MAX_SVG_CELLS = 2 ** 22;
/** Viewers hold coordinates in single precision. */
const MAX_SVG_SIDE = 2 ** 24;

/** The empty cells around the matched ones are given a state of their own. The result is only for drawing. */
export function withMarks(pattern: Pattern, matched: Cells): Pattern {
  const { rule, grid, cells } = pattern;
  const unused = rule.states.findLastIndex((_, state) => state > 0 && cells.count(state) === 0n);
  const state = rule.states.length < MAX_STATES ? rule.states.length : Math.max(unused, 1);
  const states = Object.assign([...rule.states], { [state]: MARK });
  const halo = haloOf(matched, 1);
  const marks = mapStates(cropped(halo, gridBox(grid, halo.bounds)), () => state);
  return { ...pattern, rule: { ...rule, states }, cells: combined(marks, cells, "or") };
}

/** A path for each state, with a rectangle for each run of cells. */
export function* writeSvg({ rule, grid, cells }: Pattern, options: ExportOptions): Chunks {
  const area = shownArea(grid, cells.bounds, options, SVG_MARGIN);
  const shown = cropped(cells, area);
  if (shown.population > MAX_SVG_CELLS || area.width > MAX_SVG_SIDE || area.height > MAX_SVG_SIDE) {
    const advice = "show a part with --view, or write a PNG with --fit 1000x1000";
    throw new LifeError("limit", `an SVG holds at most 2^22 cells, and is at most 2^24 across; ${advice}`);
  }
  const paths = rule.states.map(() => "");
  for (const { y, runs } of shown.rows(area)) {
    for (let at = 0; at < runs.length; at += 3) {
      const [x, length, state] = [runs[at], runs[at + 1], runs[at + 2]];
      paths[state] += `M${x} ${y}h${length}v1h-${length}z`;
    }
  }
  const [width, height] = [Number(area.width), Number(area.height)];
  paths[0] = `M0 0h${width}v${height}H0z`;
  const room = options.fit ?? SVG_SIZE;
  const scale = options.scale ?? (largestScale(area, room) || Math.min(room.width / width, room.height / height));
  const size = `width="${Math.ceil(width * scale)}" height="${Math.ceil(height * scale)}" viewBox="0 0 ${width} ${height}"`;
  yield `<svg xmlns="http://www.w3.org/2000/svg" ${size} shape-rendering="crispEdges">\n`;
  for (const [state, colour] of pictureColours(options.theme ?? "plain", rule).entries()) {
    if (paths[state]) yield `<path fill="rgb(${colour})" d="${paths[state]}"/>\n`;
  }
  yield "</svg>\n";
}
