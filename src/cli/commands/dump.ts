import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import { DUMP_FORMATS, type Exporter } from "../../export/dump-formats.js";
import type { Look } from "../../export/look.js";
import { DUMP_EXTENSIONS, type DumpFormat } from "../../export/names.js";
import type { Chunks } from "../../formats/format.js";
import type { Run } from "../../run/run.js";
import { type Defaults, EACH_OF_A_HUNDRED, withRun } from "../job.js";
import type { Options } from "../options/options.js";
import { note } from "../output/messages.js";
import { chooseFormat, fileOf, GENERATION_MARK, hasColour, isForTerminal, type RunOutput } from "../output/output.js";

export async function dump(name: string | undefined, options: Options): Promise<void> {
  const format = chooseFormat(options, DUMP_EXTENSIONS);
  const { isPicture } = DUMP_FORMATS[format];
  if (isPicture && isForTerminal(options)) {
    throw new LifeError("usage", `a picture cannot be written to a terminal; add -o out.${format}`);
  }
  const unheeded = [
    ...(isPicture ? [] : (["scale", "theme"] as const)),
    ...(format === "gif" ? [] : (["speed"] as const)),
  ];
  for (const option of unheeded) if (options[option]) note(`--${option} has no effect on ${format}`, options);
  await write(name, options, format, format === "gif" ? EACH_OF_A_HUNDRED : { span: 0n });
}

/** `life run` when stdout is not a terminal. */
export function printFrames(name: string | undefined, options: Options): Promise<void> {
  return write(name, options, "blocks", EACH_OF_A_HUNDRED);
}

async function write(
  name: string | undefined,
  options: Options,
  format: DumpFormat,
  defaults: Defaults,
): Promise<void> {
  const { load, holdsMany, caveatFor } = DUMP_FORMATS[format];
  const exporter = await load();
  const look: Look = { ...options, hasColour: format === "blocks" && hasColour(options) };
  const file = fileOf(options);
  await withRun(name, options, defaults, async (run, output) => {
    if (file?.match(GENERATION_MARK)) await saveEach(run, output, file, (current) => exporter(current, look));
    else if (format === "gif") await output.send(await animate(run, options));
    else {
      if (file !== undefined && !holdsMany && run.mostReports > 1n) throw needsManyFiles(file, format);
      await output.send(inTurn(run, exporter, look));
    }
    output.finish();
    const caveat = caveatFor?.(run.universe);
    if (caveat) note(caveat, options);
  });
}

function needsManyFiles(file: string, format: DumpFormat): LifeError {
  const example = printable(file.replace(/(\.[^./]+(\.gz)?)?$/, "-%d$&"));
  return new LifeError("usage", `a file of ${format} holds one generation; write a file for each with -o ${example}`);
}

function* inTurn(run: Run, exporter: Exporter, look: Look): Chunks {
  for (const isReported of run.stops()) yield* isReported ? exporter(run.current, look) : [""];
}

async function saveEach(run: Run, output: RunOutput, file: string, chunksOf: (current: Run["current"]) => Chunks) {
  for (const isReported of run.stops()) {
    if (output.slicer.isPauseDue) await output.slicer.pause();
    if (!isReported) continue;
    const name = file.replace(GENERATION_MARK, (_, width = 0) => String(run.universe.generation).padStart(width, "0"));
    await output.send(chunksOf(run.current), name);
  }
}

async function animate(run: Run, options: Options): Promise<Chunks> {
  const { animateGif, MOST_FRAMES_A_SECOND } = await import("../../export/gif.js");
  const neededEvery = Math.ceil((options.speed ?? 0) / MOST_FRAMES_A_SECOND);
  if (run.plan.every && neededEvery > run.plan.every) {
    note(
      `a GIF shows at most ${MOST_FRAMES_A_SECOND} frames a second; for that speed, add --every ${neededEvery}`,
      options,
    );
  }
  return animateGif(run, options);
}
