import { findMatches, type Matches } from "../../analysis/find/find.js";
import { demand } from "../../base/error.js";
import { listOf, quote } from "../../base/text.js";
import { DUMP_FORMATS, dumpFormatNamed } from "../../export/dump-formats.js";
import { FIND_FORMATS } from "../../export/names.js";
import { ROW_WRITERS, type Value } from "../../export/rows.js";
import type { Chunks } from "../../formats/format.js";
import type { Pattern } from "../../pattern/pattern.js";
import { mayRepeat, type Rule } from "../../rules/rule.js";
import { loadAndReport, loaderOf } from "../input.js";
import type { Options } from "../options/options.js";
import { checkReportFile, formatFor, isForTerminal } from "../output/destination.js";
import { EXIT, note, report } from "../output/messages.js";
import { RunOutput } from "../output/run-output.js";
import { withRun } from "../running.js";
import { checkedDumpFormat, writeGenerations } from "./dump.js";

export interface FindOptions extends Options {
  readonly halo?: number;
  readonly exact?: boolean;
  readonly count?: boolean;
  readonly replace?: string;
}

type FindFormat = (typeof FIND_FORMATS)[number]["name"];

const COLUMNS = ["x", "y", "advance", "flip", "rotate"];
const AS_GIVEN = { span: 0n };

export async function find([whatName, name]: string[], options: FindOptions): Promise<void> {
  const { replace } = options;
  const names = [whatName, name, replace];
  demand(names.filter((each) => each === "-").length <= 1, "standard input can be only one of the patterns");
  const allowed = (replace === undefined ? FIND_FORMATS : DUMP_FORMATS).map((format) => format.name);
  const advice = `${replace === undefined ? "without" : "with"} --replace, --format must be ${listOf(allowed, "or")}`;
  demand(options.format === undefined || allowed.includes(options.format), advice);
  // Only with --replace may -o name the file that is searched.
  checkReportFile(replace === undefined ? names : [whatName, replace], options);
  const deliver = replace === undefined ? lister(options) : replacer(name, options);

  const start = await loadAndReport(name, options);
  const what = await loadPart(whatName, start.rule, options);
  const other = replace === undefined ? undefined : await loadPart(replace, start.rule, options);
  const pattern = options.gens || options.until ? await lastOf(start, options) : start;
  const matches = await findMatches(what, pattern, options);
  await deliver(other ? { ...pattern, cells: await matches.replacedBy(other) } : pattern, matches);
  if (matches.count === 0n && !options.count) note("there is no match", options);
  process.exitCode = matches.count > 0n ? 0 : EXIT.noneFound;
}

/** Writes the answer. The output is checked before one of these is made, so that no long run is wasted. */
type Delivery = (pattern: Pattern, matches: Matches) => Promise<void>;

function lister(options: FindOptions): Delivery {
  const format = formatFor(options, FIND_FORMATS).name;
  const isImage = !options.count && (format === "png" || format === "gif");
  demand(!(isImage && isForTerminal(options)), `a picture cannot be written to a terminal; add -o out.${format}`);
  return async (pattern, matches) => {
    const chunks = options.count ? [`${matches.count}\n`] : await written(matches, pattern, format, options);
    await new RunOutput(options).send(chunks);
  };
}

function replacer(name: string | undefined, options: FindOptions): Delivery {
  const format = checkedDumpFormat([name], options);
  return (pattern) =>
    writeGenerations(pattern, [name], { ...options, gens: undefined, until: undefined }, format, AS_GIVEN);
}

/** Loads the pattern to look for, or its replacement. Only the options that choose a rule apply to it. */
async function loadPart(name: string, rule: Rule, options: Options): Promise<Pattern> {
  const { rules, rulePath, quiet, cellSize, invert, legend } = options;
  if ((cellSize || invert || legend) && /\.png$/i.test(name)) {
    note(`--cell-size, --invert and --legend do not apply to ${quote(name)}; convert it with life dump first`, options);
  }
  // A pattern whose marks matter keeps them unasked, and its parts must then have the same states.
  const marks = rule.marks !== undefined;
  const load = await loaderOf(name, { rules, rulePath, marks, quiet, edge: "infinite" });
  const loaded = await load({ ...rule, seed: undefined });
  // Its own seed is never used, so a note that gives one would mislead.
  report(mayRepeat(rule) ? loaded : { ...loaded, notes: [] }, { quiet });
  return loaded.pattern;
}

/** The pattern at the end of the run that the options ask for. */
async function lastOf(start: Pattern, options: Options): Promise<Pattern> {
  let last = start;
  await withRun(start, options, AS_GIVEN, async (run, { slicer }) => {
    for (const _ of run.stops()) if (slicer.isPauseDue) await slicer.pause();
    last = run.current;
  });
  return last;
}

async function written(matches: Matches, pattern: Pattern, format: FindFormat, options: Options): Promise<Chunks> {
  if (format === "png" || format === "gif" || format === "svg") {
    const { withMarks, writeSvg } = await import("../../export/pictures/matches.js");
    const write = format === "svg" ? writeSvg : await dumpFormatNamed(format).writer();
    return write(withMarks(pattern, matches.cells()), options);
  }
  // A table shows a missing value as "-", which keeps its columns apart.
  const noFlip = format === "table" ? null : "";
  function* rows(): Generator<Value[]> {
    for (const { x, y, advance, flip, rotate } of matches) yield [x, y, advance, flip || noFlip, rotate];
  }
  const { x, y, width, height } = pattern.cells.bounds;
  const widths = [
    [x, x + width],
    [y, y + height],
  ].map((ends) => Math.max(...ends.map((end) => `${end}`.length)));
  return ROW_WRITERS[format]({ columns: COLUMNS, rows: rows(), hasHeader: options.header !== false, widths });
}
