import { LifeError } from "../base/error.js";
import { printable } from "../base/text.js";
import { DUMP_FORMATS, type Exporter } from "../export/dump-formats.js";
import type { Look } from "../export/look.js";
import { DUMP_EXTENSIONS, type DumpFormat } from "../export/names.js";
import type { Run } from "../export/run.js";
import type { Chunks } from "../formats/format.js";
import { type Defaults, EACH_OF_A_HUNDRED, withRun } from "./job.js";
import { note } from "./messages.js";
import type { Options } from "./options.js";
import { type Courier, chooseFormat, fileOf, hasColour, isForTerminal } from "./output.js";

/** `%d`, or `%05d` for names that sort in order. */
const GENERATION_MARK = /%(0\d{1,2})?d/g;

export async function dump(name: string | undefined, options: Options): Promise<void> {
  const format = chooseFormat(options, DUMP_EXTENSIONS);
  if (DUMP_FORMATS[format].isPicture && isForTerminal(options)) {
    throw new LifeError("usage", `a picture cannot be written to a terminal; add -o out.${format}`);
  }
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
  const exporter = await DUMP_FORMATS[format].load();
  const look: Look = { ...options, hasColour: format === "blocks" && hasColour(options) };
  const file = fileOf(options);
  await withRun(name, options, defaults, async (run, courier) => {
    if (file?.match(GENERATION_MARK)) return saveEach(run, courier, file, (current) => exporter(current, look));
    if (format === "gif") return courier.send(await animate(run, options));
    if (file !== undefined && !DUMP_FORMATS[format].holdsMany && run.mostReports > 1n) {
      const example = printable(file.replace(/(\.[^./]+(\.gz)?)?$/, "-%d$&"));
      throw new LifeError(
        "usage",
        `a file of ${format} holds one generation; write a file for each with -o ${example}`,
      );
    }
    return courier.send(inTurn(run, exporter, look));
  });
}

function* inTurn(run: Run, exporter: Exporter, look: Look): Chunks {
  for (const isReported of run.stops()) yield* isReported ? exporter(run.current, look) : [""];
}

async function saveEach(run: Run, courier: Courier, file: string, chunksOf: (current: Run["current"]) => Chunks) {
  for (const isReported of run.stops()) {
    if (courier.isPauseDue) await courier.pause();
    if (!isReported) continue;
    const name = file.replace(GENERATION_MARK, (_, width = 0) => String(run.universe.generation).padStart(width, "0"));
    await courier.send(chunksOf(run.current), name);
  }
}

async function animate(run: Run, options: Options): Promise<Chunks> {
  const { animateGif, MOST_FRAMES_A_SECOND } = await import("../export/gif.js");
  const neededEvery = Math.ceil((options.speed ?? 0) / MOST_FRAMES_A_SECOND);
  if (run.plan.every && neededEvery > run.plan.every) {
    note(
      `a GIF shows at most ${MOST_FRAMES_A_SECOND} frames a second; for that speed, add --every ${neededEvery}`,
      options,
    );
  }
  return animateGif(run, options);
}
