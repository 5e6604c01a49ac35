// What any command's options parse to, and the options for how far it runs and what it puts out.
import { Option } from "commander";
import { MAX_HALO } from "../../cells/cells.js";
import { ENGINE_OPTIONS, type EngineOptions } from "../../engine/universe.js";
import { CAPTION_PARTS, type ExportOptions, THEME_NAMES } from "../../export/options.js";
import type { Legend, Size } from "../../formats/format.js";
import type { PlainEdge } from "../../pattern/grid.js";
import type { Changes } from "../../run/changes.js";
import { COMMON_COLUMNS } from "../../run/column-names.js";
import type { Until } from "../../run/until.js";
import { alsoCalled, choice, nonEmpty, suggesting, valued, WHOLE_NUMBER, whole } from "./declare.js";
import * as values from "./values.js";

/** The options of any command, parsed. */
export interface Options extends EngineOptions, Changes, ExportOptions {
  readonly rules?: string;
  readonly rulePath?: readonly string[];
  readonly marks?: boolean;
  readonly mix?: readonly number[];
  readonly size?: Size;
  readonly edge?: PlainEdge;
  readonly startGen?: bigint;
  readonly random?: boolean;
  readonly density?: number;
  readonly seed?: number;
  readonly set?: Readonly<Record<string, number>>;
  readonly legend?: Legend;
  readonly invert?: boolean;
  readonly cellSize?: number | "auto";
  readonly gens?: values.Gens;
  readonly every?: bigint;
  readonly last?: boolean;
  readonly until?: Until;
  /** One of the command's own formats. */
  readonly format?: string;
  readonly output?: string;
  readonly columns?: readonly string[];
  readonly objects?: boolean;
  readonly each?: boolean;
  readonly header?: boolean;
  readonly plot?: boolean;
  readonly title?: string;
  readonly log?: boolean;
  readonly logX?: boolean;
  /** The power of two that is a cell's width in columns. */
  readonly zoom?: number | "fit";
  readonly color?: "auto" | "always" | "never";
  readonly quiet?: boolean;
}

const MOST_THREADS = 1024;

export const matchOptions = () => [
  whole("--halo <N>", "nothing else may lie within N cells of a match (default: 1)", 0, MAX_HALO),
  new Option("--exact", "try only the phase and orientation that are given"),
  new Option("--count", "print only the number of matches").conflicts("replace"),
  suggesting(
    "patterns",
    valued(
      "--replace <other>",
      "print the pattern with this in place of each match",
      nonEmpty,
      "a pattern, or '!' for nothing",
    ),
  ),
];

export const analysisOptions = () => [
  new Option("--objects", "also list where each object lies"),
  new Option("--each", "analyze each pattern of a file that holds several"),
];

export const gens = (byDefault: string) =>
  alsoCalled(
    "generations steps iterations ticks turns frames n",
    valued(
      "-g, --gens <N>",
      `stop at generation N, or after +N more (default: ${byDefault})`,
      values.parseGens,
      `${WHOLE_NUMBER}, up to 1e300, or +N for N more`,
    ),
  );

export const until = () =>
  suggesting(
    ["stable", "extinct"],
    alsoCalled(
      "stop",
      valued(
        "--until <end>",
        "stop early: once it is stable or extinct, or a condition such as 'population > 100' holds",
        (text) => values.oneOf(["stable", "extinct"])(text) ?? nonEmpty(text.trim()),
        "stable, extinct or a condition",
      ),
    ),
  );

export const reportOptions = () => [
  alsoCalled(
    "step interval",
    valued("--every <K>", "report every K-th generation", values.parsePositive, `at least 1, ${WHOLE_NUMBER}`),
  ),
  alsoCalled("final", new Option("--last", "report only the last generation")).conflicts("every"),
];

export const format = (formats: readonly string[]) => choice("-f, --format <format>", "one of", formats);

export const output = (help: string) =>
  suggesting("files", alsoCalled("out save export", valued("-o, --output <file>", help, nonEmpty, "a file name")));

export const columns = () => {
  const help = `from ${COMMON_COLUMNS.join(", ")}, a state's name, or state1, state2 and so on`;
  const option = valued("--columns <a,b>", help, values.parseColumns, "names with commas between");
  return suggesting([...COMMON_COLUMNS, "state1", "state2"], option);
};

export const noHeader = () => new Option("--no-header", "leave out the header line");

export const tableOptions = () => [
  noHeader(),
  alsoCalled("chart graph", new Option("--plot", "draw a chart; short for --format chart")).conflicts("format"),
  new Option("--title <text>", "a chart's title"),
  new Option("--log", "give what a chart measures a logarithmic scale"),
  new Option("--log-x", "give a chart's horizontal axis a logarithmic scale"),
];

export const view = () => valued("--view <X,Y,WxH>", "show only this area", values.parseArea, "like -20,-10,40x20");
export const zoom = (byDefault: string) =>
  valued(
    "--zoom <Z>",
    `on the screen, a cell's width in characters: 8, 4, 2, 1, 1/2, 1/4 and so on, or fit (default: ${byDefault})`,
    values.parseZoom,
    "8, 4, 2, 1, 1/2, 1/4 and so on, or fit",
  ).conflicts("view");
export const embedRule = () =>
  new Option("--embed-rule", "put the rule's own file inside the RLE, so that it opens anywhere");

export const pictureOptions = () => [
  whole("--scale <N>", "pixels to a cell; a PNG has 1, so try 8 for one to look at", 1, 4096),
  valued("--fit <WxH>", "scale up or down to fit this many pixels", values.parseSize, "like 800x600").conflicts(
    "scale",
  ),
  whole("--margin <N>", "empty cells around the picture", 0, 2 ** 20),
  new Option("--grid", "draw lines between the cells"),
  theme(),
];

export const animationOptions = () => [
  speed(),
  new Option("--follow", "in a GIF, keep a moving pattern in the middle"),
  new Option("--loop", "in a GIF, run one period, so that the end meets the start").conflicts([
    "gens",
    "until",
    "last",
  ]),
  suggesting(
    [...CAPTION_PARTS, CAPTION_PARTS.join()],
    valued(
      "--caption <parts>",
      "under the picture, show the generation, a legend of the states, or both: generation,legend",
      (text) => {
        const parts = text.split(",").map((part) => values.oneOf(CAPTION_PARTS)(part.trim()));
        return parts.includes(undefined) ? undefined : parts;
      },
      "generation, legend or generation,legend",
    ),
  ),
];

export const theme = () => choice("--theme <theme>", "colours", THEME_NAMES);
export const speed = () =>
  alsoCalled(
    "fps rate delay fast slow",
    valued("--speed <N>", "generations a second (default: 20)", values.parseSpeed, "above 0"),
  );

export const threads = () =>
  alsoCalled(
    "jobs cores workers j",
    whole("--threads <N>", "the most threads to use (default: one for each core)", 1, MOST_THREADS),
  );

export const engineOptions = () => [
  choice("--engine <engine>", "how generations are computed", ENGINE_OPTIONS),
  threads(),
  valued(
    "--max-memory <size>",
    "the most memory to use for the cells (default: 4G)",
    values.parseMemory,
    "like 500M or 2G, at least 1M",
  ),
];

export const messageOptions = () => [
  alsoCalled(
    "colour no-color=never no-colour=never",
    choice("--color <when>", "use colour", ["auto", "always", "never"]),
  ),
  alsoCalled("silent", new Option("-q, --quiet", "print no notes or progress")),
];
