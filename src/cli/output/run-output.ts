import type { Chunks } from "../../formats/format.js";
import type { Run } from "../../run/run.js";
import { TimeSlicer } from "../../run/time-slicer.js";
import type { Options } from "../options/options.js";
import { fileOf } from "./destination.js";
import { Progress } from "./progress.js";
import { isTerminal, print, STDOUT, save } from "./send.js";

/** Larger batches outlive garbage collections, and V8 answers that by growing its heap. */
const BATCH_CHARACTERS = 2 ** 12;

type Parts = Iterable<Chunks | Promise<Chunks>>;

/** Delivers output in batches. Given a run, it shows a progress bar whenever the output is slow to come. */
export class RunOutput {
  private readonly progress: Progress;
  readonly slicer = new TimeSlicer({
    onPause: () =>
      this.run && this.progress.update(this.run.fractionDone, `generation ${this.run.universe.generation}`),
  });

  constructor(
    private readonly options: Options,
    private readonly run?: Run,
  ) {
    this.progress = new Progress(options);
  }

  send(chunks: Chunks, file?: string): Promise<void> {
    return this.sendEach([chunks], file);
  }

  /** Sends several parts as one output. A part may take time to be ready. */
  async sendEach(parts: Parts, file = fileOf(this.options)): Promise<void> {
    if (file !== undefined) return save(file, this.batches(parts));
    for await (const batch of this.batches(parts)) {
      if (isTerminal(STDOUT)) this.progress.clear();
      await print(batch);
    }
  }

  finish(): void {
    this.progress.clear();
  }

  /** Joins small pieces of text, but never holds one back for longer than a slice of work. */
  private async *batches(parts: Parts): AsyncGenerator<string | Uint8Array> {
    let text = "";
    try {
      for (const part of parts) {
        for (const chunk of part instanceof Promise ? await part : part) {
          const isText = typeof chunk === "string";
          if (isText) text += chunk;
          const { isPauseDue } = this.slicer;
          if (text && (isPauseDue || !isText || text.length >= BATCH_CHARACTERS)) {
            const batch = text;
            text = "";
            yield batch;
          }
          if (!isText) yield chunk;
          if (isPauseDue) await this.slicer.pause();
        }
      }
    } finally {
      // Rows that were made before a failure are still worth having.
      if (text) yield text;
    }
  }
}
