import type { Box } from "../../cells/box.js";
import { bytesOf } from "./time/checkpoints.js";
import type { Sample } from "./time/samples.js";
import type { History, Moment } from "./time/timeline.js";

const MOST_BYTES = 64 * 2 ** 20;
const MOST_VERSIONS = 1000;

/** All that undo needs to bring a document back as it was. */
export interface Version {
  readonly present: Moment;
  readonly history: History;
  readonly selection: Box | undefined;
  readonly samples: readonly Sample[];
}

/** Versions, newest on top. The oldest are dropped to stay within a budget, but never the newest. */
export class VersionStack {
  /** `bytes` is the memory that a version holds and the one below it does not. */
  private entries: { version: Version; bytes: number }[] = [];

  get top(): Version | undefined {
    return this.entries.at(-1)?.version;
  }

  push(version: Version): void {
    const momentsOf = ({ present, history }: Version) => new Set([present, history.start, ...history.edits]);
    const counted = this.top && momentsOf(this.top);
    this.entries.push({ version, bytes: bytesOf([...momentsOf(version)].filter((moment) => !counted?.has(moment))) });
    let bytes = this.entries.reduce((sum, entry) => sum + entry.bytes, 0);
    while (this.entries.length > MOST_VERSIONS || (bytes > MOST_BYTES && this.entries.length > 1)) {
      bytes -= this.entries.shift()?.bytes ?? 0;
    }
  }

  pop(): void {
    this.entries.pop();
  }

  clear(): void {
    this.entries = [];
  }
}
