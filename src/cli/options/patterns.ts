// The options that say what a command starts from: the rule, the grid, the pattern and the changes to it.
import { Option } from "commander";
import { demand } from "../../base/error.js";
import { listOf, quote } from "../../base/text.js";
import { COMBINATIONS } from "../../cells/blocks.js";
import type { Legend } from "../../formats/format.js";
import { PLAIN_EDGES } from "../../pattern/grid.js";
import { alsoCalled, choice, nonEmpty, repeatable, suggesting, valued, WHOLE_NUMBER, whole } from "./declare.js";
import * as values from "./values.js";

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
      "read N x N pixels, or 2 columns of text, as a cell; auto finds the grid of a screenshot",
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
