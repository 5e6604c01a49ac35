// `life dump`, and `life run` when stdout is not a terminal.
import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import { DUMP_FORMATS, type DumpFormat, dumpFormatNamed } from "../../export/dump-formats.js";
import { LEAST_SCALE_FOR_LINES } from "../../export/pictures/framing.js";
import type { Chunks } from "../../formats/format.js";
import type { Pattern } from "../../pattern/pattern.js";
import { isModelRule } from "../../rules/model/model.js";
import { isEmbedded, type Rule } from "../../rules/rule.js";
import type { Run } from "../../run/run.js";
import { loadAndReport } from "../input.js";
import type { Options } from "../options/options.js";
import {
  checkKeepsInputs,
  fileOf,
  formatFor,
  GENERATION_MARK,
  isForTerminal,
  isInput,
  numberedName,
  outputColourLevel,
} from "../output/destination.js";
import { note, report } from "../output/messages.js";
import type { RunOutput } from "../output/run-output.js";
import { type Defaults, EACH_OF_A_HUNDRED, withRun } from "../running.js";

type Write = (pattern: Pattern) => Chunks | Promise<Chunks>;

export async function dump(name: string | undefined, options: Options): Promise<void> {
  const format = checkedDumpFormat([name], options);
  // A file that is rewritten must keep its marks.
  const pattern = await loadAndReport(name, isInput(fileOf(options), [name]) ? { ...options, marks: true } : options);
  if (format.name === "gif" && !fileOf(options)?.match(GENERATION_MARK)) {
    return animate(pattern, options);
  }
  await writeGenerations(pattern, [name], options, format, format.name === "gif" ? EACH_OF_A_HUNDRED : { span: 0n });
}

export async function printFrames(name: string | undefined, options: Options): Promise<void> {
  const pattern = await loadAndReport(name, options);
  await writeGenerations(pattern, [name], options, dumpFormatNamed("blocks"), EACH_OF_A_HUNDRED);
}

/** The format to write, once it is sure that it may go where it is sent. */
export function checkedDumpFormat(inputs: readonly (string | undefined)[], options: Options): DumpFormat {
  const format = formatFor(options, DUMP_FORMATS);
  if (format.isPicture && isForTerminal(options)) {
    throw new LifeError("usage", `a picture cannot be written to a terminal; add -o out.${format.name}`);
  }
  const file = fileOf(options);
  if (file !== undefined && !format.isPatternFile) checkKeepsInputs(inputs, file);
  for (const option of new Set(DUMP_FORMATS.flatMap(({ ownOptions = [] }) => ownOptions))) {
    const isIgnored = options[option] !== undefined && !format.ownOptions?.includes(option);
    if (isIgnored) note(`--${option} has no effect on ${format.name}`, options);
  }
  if (options.grid && format.isPicture && (options.scale ?? Infinity) < LEAST_SCALE_FOR_LINES) {
    note(`--grid needs a --scale of at least ${LEAST_SCALE_FOR_LINES}`, options);
  }
  if (options.embedRule && !format.holdsRuleTable) note(`--embed-rule has no effect on ${format.name}`, options);
  return format;
}

export async function writerFor(format: DumpFormat, options: Options): Promise<Write> {
  const exporter = await format.writer();
  const exportOptions = { ...options, colourLevel: format.name === "blocks" ? outputColourLevel(options) : 0 } as const;
  return (pattern) => exporter(pattern, exportOptions);
}

export async function writeGenerations(
  pattern: Pattern,
  inputs: readonly (string | undefined)[],
  options: Options,
  format: DumpFormat,
  defaults: Defaults,
): Promise<void> {
  const { rule } = pattern;
  const checkTarget = async (target: string) => {
    checkKeepsInputs([rule.sourcePath, ...(format.isPatternFile ? [] : inputs)], target);
    if (!isInput(target, inputs)) return;
    await (await import("../output/rewriting.js")).checkRewrite(target, pattern, format, options);
  };
  const file = fileOf(options);
  if (file !== undefined) await checkTarget(file);
  const lost = lostOfRule(rule, format);
  if (lost) note(`${format.name} has no place for ${lost}; rle keeps it`, options);
  const contentOf = await writerFor(format, options);
  let last = pattern;
  const write: Write = (current) => {
    last = current;
    return contentOf(current);
  };
  await withRun(pattern, options, defaults, async (run, output) => {
    if (file?.match(GENERATION_MARK)) await saveEach(run, output, file, write, checkTarget);
    else if (file !== undefined && !format.holdsMany && run.mostReports > 1n) throw needsManyFiles(file, format.name);
    else await output.sendEach(inTurn(run, write));
    output.finish();
    // A captioned picture is not meant to be read back.
    if (format.caveats && !(format.isPicture && options.caption)) report(format.caveats(last, options), options);
  });
}

/** What the rule's name will not bring back, when a file in this format is read. */
function lostOfRule(rule: Rule, { name, holdsRuleTable, isPatternFile }: DumpFormat): string | undefined {
  if (holdsRuleTable) return undefined;
  if (!isModelRule(rule)) return isPatternFile && isEmbedded(rule) ? "the rule's table" : undefined;
  const isChanged = rule.model.parameters.some((each) => rule.parameters[each.name] !== each.value);
  const holdsOnlyName = name === "json" || name === "cells";
  return holdsOnlyName && (isChanged || isEmbedded(rule)) ? "the model, with its parameters" : undefined;
}

function needsManyFiles(file: string, format: string): LifeError {
  const example = printable(file.replace(/(\.[^./]+(\.gz)?)?$/, "-%d$&"));
  return new LifeError("usage", `a file of ${format} holds one generation; write a file for each with -o ${example}`);
}

function* inTurn(run: Run, write: Write): Iterable<ReturnType<Write>> {
  for (const isReported of run.stops()) yield isReported ? write(run.current) : [""];
}

async function saveEach(
  run: Run,
  output: RunOutput,
  file: string,
  write: Write,
  checkTarget: (name: string) => Promise<void>,
) {
  for (const isReported of run.stops()) {
    if (output.slicer.isPauseDue) await output.slicer.pause();
    if (!isReported) continue;
    const name = numberedName(file, run.universe.generation);
    await checkTarget(name);
    await output.send(await write(run.current), name);
  }
}

/** To one animated GIF. */
async function animate(pattern: Pattern, options: Options): Promise<void> {
  const { animateGif, captionerFor } = await import("../../export/pictures/gif.js");
  const { MOST_FRAMES_A_SECOND } = await import("../../export/pictures/gif-encoder.js");
  const { every = 1n, last, speed = 0 } = options;
  const neededEvery = Math.ceil(speed / MOST_FRAMES_A_SECOND);
  if (!last && neededEvery > every) {
    const advice = `for that speed, add --every ${neededEvery}`;
    note(`a GIF shows at most ${MOST_FRAMES_A_SECOND} frames a second; ${advice}`, options);
  }
  const loop = options.loop
    ? await (await import("../../export/pictures/loop.js")).loopOf(pattern, options)
    : undefined;
  // A loop stops short of the frame that would repeat its first.
  const defaults = loop ? { span: ((loop.period - 1n) / every) * every, every } : EACH_OF_A_HUNDRED;
  const captioner = await captionerFor(options);
  await withRun(pattern, options, defaults, (run, output) => output.send(animateGif(run, options, loop, captioner)));
}
