// Every option, declared once, in groups that the commands choose from.
import { Option } from "commander";
import { demand } from "../../base/error.js";
import { listOf, quote } from "../../base/text.js";
import { COMBINATIONS } from "../../cells/blocks.js";
import { MAX_HALO } from "../../cells/cells.js";
import { ENGINE_OPTIONS, type EngineOptions } from "../../engine/universe.js";
import { CAPTION_PARTS, type ExportOptions, THEME_NAMES } from "../../export/options.js";
import type { Legend, Size } from "../../formats/format.js";
import { PLAIN_EDGES, type PlainEdge } from "../../pattern/grid.js";
import type { Changes } from "../../run/changes.js";
import { COMMON_COLUMNS } from "../../run/column-names.js";
import type { Until } from "../../run/until.js";
import { alsoCalled, choice, nonEmpty, repeatable, suggesting, valued, whole } from "./declare.js";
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
export const WHOLE_NUMBER = "a whole number such as 1000, 1e6 or 2^20";

export const rulePath = () =>
  suggesting(
    "folders",
    repeatable(
      valued("--rule-path <dir>", "a folder of .rule and .model files; may be repeated", nonEmpty, "a folder"),
    ),
  );

export const ruleOptions = (byDefault = "the file's, or conway") => [
  suggesting(
    "rules",
    alsoCalled(
      "model",
      valued(
        "-r, --rules <rule>",
        `a name, a rule string, or a .rule or .model file (default: ${byDefault})`,
        nonEmpty,
        "a rule",
      ),
    ),
  ),
  valued("--rule <rule>", "", nonEmpty, "a rule").hideHelp(),
  rulePath(),
];

export const gridOptions = () => [
  alsoCalled(
    "width height dimensions board",
    valued(
      "--size <WxH>",
      "a grid of this width and height, such as 80x60",
      values.parseSize,
      "like 80x60 or 100, and at least 1x1",
    ),
  ),
  alsoCalled(
    "boundary topology torus=wrap toroidal=wrap periodic=wrap bounded=dead unbounded=infinite",
    choice("--edge <edge>", "what lies past the last cell (wrap joins opposite edges)", PLAIN_EDGES),
  ),
];

export const seed = (help: string) => whole("--seed <N>", help, 0, Number.MAX_SAFE_INTEGER);

export const set = () =>
  alsoCalled(
    "param parameter",
    new Option("--set <name=value>", "change a parameter of a model; may be repeated"),
  ).argParser((text, earlier?: object) => {
    const setting = values.parseSetting(text);
    demand(setting !== undefined, `--set must be a name and a number, like infection=0.1 (got ${quote(text)})`);
    return { ...earlier, ...setting };
  });

export const marks = () => new Option("--marks", "keep the trails that a rule such as life-history leaves");

export const patternOptions = () => [
  ...ruleOptions(),
  set(),
  marks(),
  ...gridOptions(),
  valued("--start-gen <N>", "the generation to start counting from", values.parseWhole, WHOLE_NUMBER),
  alsoCalled("soup", new Option("--random", "start from random cells (a soup) in place of a pattern")),
  alsoCalled(
    "fill probability",
    valued(
      "--density <D>",
      "start from a soup with this share of cells alive (default: 0.5)",
      values.parseDensity,
      "from 0 to 1, like 0.3",
    ),
  ),
  valued(
    "--mix <A:B>",
    "start from a soup with its species in these shares (default: equal)",
    values.parseMix,
    "like 3:2",
  ),
  seed("make a soup, or a model's run, the same every time"),
  ...imageOptions(),
];

function legend(): Option {
  const help = "which state a picture's character or colour stands for, as in blue=tree; may be repeated";
  return new Option("--legend <symbol=state>", help).argParser((text, earlier: Legend = {}) => {
    const [, symbol, state] = /^(.+)=([^=]+)$/.exec(text) ?? [];
    const hint = text.includes("=") ? "" : "; to put a legend on a picture, use --caption legend";
    demand(
      symbol !== undefined,
      `--legend must be like '@=1' or blue=tree, one to an option (got ${quote(text)})${hint}`,
    );
    const isRepeated = Object.hasOwn(earlier, symbol) && earlier[symbol] !== state;
    demand(!isRepeated, `--legend gives two states to ${quote(symbol)}`);
    return { ...earlier, [symbol]: state };
  });
}

export const imageOptions = () => [
  legend(),
  new Option("--invert", "read a PNG as light on dark"),
  suggesting(
    ["auto"],
    valued(
      "--cell-size <N>",
      "read a PNG at N x N pixels to a cell; auto finds the grid of a screenshot",
      (text) => values.oneOf(["auto"])(text) ?? values.wholeBetween(1, 2 ** 20)(text),
      `auto, or a whole number from 1 to ${2 ** 20}`,
    ),
  ),
];

const TURNS = ["90", "180", "270"];

export const changeOptions = () => [
  valued("--advance <N>", "run it for N generations first, without counting them", values.parseWhole, WHOLE_NUMBER),
  valued("--crop <X,Y,WxH>", "keep only the cells in this area", values.parseArea, "like -20,-10,40x20"),
  repeatable(choice("--flip <axis>", "mirror left and right, or top and bottom", ["x", "y"])),
  suggesting(
    TURNS,
    valued(
      "--rotate <degrees>",
      `turn clockwise: ${TURNS.join(", ")}`,
      (text) => [0, ...TURNS.map(Number)].find((degrees) => `${degrees}` === text.trim()),
      listOf(TURNS, "or"),
    ),
  ),
  valued("--at <X,Y>", "move the top-left corner there", values.parsePlace, "like 20,-5"),
];

export const partOptions = () => [
  ...changeOptions(),
  valued("--shift <DX,DY>", "move it by so much", values.parsePlace, "like 20,-5"),
  valued("--tile <NxM>", "repeat it N times across and M times down", values.parseSize, "like 10x4, and at least 1x1"),
  valued(
    "--spacing <WxH>",
    "from one copy to the next (default: its own size)",
    values.parseSize,
    "like 8x6, and at least 1x1",
  ),
  choice(
    "--op <op>",
    "where it overlaps earlier parts, keep cells of either (or, the default), just one (xor), both (and), or erase (minus)",
    COMBINATIONS,
  ),
];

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
