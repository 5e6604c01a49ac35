import ansiEscapes from "ansi-escapes";
import { aligned } from "../../../base/text.js";
import { shorten } from "../../../render/text.js";
import { rarestRows, replayOf, summaryOf } from "../../../search/soups/report.js";
import type { SearchResult } from "../../../search/soups/result.js";
import { ENDLESS } from "../../../search/soups/search.js";
import { lengthOf, type Stretch } from "../../../search/stretches.js";
import type { SearchingOptions } from "./options.js";
import type { Display } from "./run-job.js";

const PATIENCE_MS = 1000;
const REDRAW_MS = 250;
const RAREST_SHOWN = 6;

/** A few lines on stderr, if it is a terminal, with a search's rate and its rarest finds so far. */
export class LiveSearch implements Display<SearchResult> {
  private readonly started = performance.now();
  private nextDraw = this.started + PATIENCE_MS;
  private lineCount = 0;

  constructor(
    private readonly options: SearchingOptions,
    private readonly resumed: readonly Stretch[],
  ) {}

  update(soFar: SearchResult, total: number): void {
    const { isTTY, columns, rows } = process.stderr;
    if (this.options.quiet || !isTTY || performance.now() < this.nextDraw) return;
    this.nextDraw = performance.now() + REDRAW_MS;
    // A line that wrapped, or scrolled out of sight, could not be erased.
    const lines = this.linesOf(soFar, total)
      .slice(0, Math.max(1, (rows || 24) - 1))
      .map((line) => shorten(line, (columns || 80) - 1));
    this.draw(lines);
  }

  clear(): void {
    if (this.lineCount > 0) this.draw([]);
  }

  private draw(lines: readonly string[]): void {
    // The cursor rests on a line of its own, where the terminal may echo ^C.
    process.stderr.write(ansiEscapes.eraseLines(this.lineCount + 1) + lines.map((line) => `${line}\n`).join(""));
    this.lineCount = lines.length;
  }

  private linesOf(soFar: SearchResult, total: number): string[] {
    const done = lengthOf(soFar.stretches);
    const rate = ((done - lengthOf(this.resumed)) * 1000) / (performance.now() - this.started);
    const share =
      total === ENDLESS ? "" : `; ${Math.floor((100 * done) / total)}%, ${durationOf((total - done) / rate)} to go`;
    const { settings, longest, growing } = soFar;
    const others = [
      ...longest
        .slice(0, 1)
        .map(({ soup, generation }) => ["", `lasts ${generation} generations`, replayOf(settings, soup)]),
      ...growing.slice(-1).map(({ soup }) => [String(growing.length), "growing for ever", replayOf(settings, soup)]),
    ];
    return [
      `${summaryOf(soFar)}, at ${Math.round(rate)} soups a second${share}`,
      ...aligned([...rarestRows(soFar, RAREST_SHOWN), ...others]).map((line) => `  ${line}`),
    ];
  }
}

function durationOf(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 100 * 60 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
