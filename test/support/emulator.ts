// What a terminal sends, and what it shows.
import xterm from "@xterm/headless";
import { expect, vi } from "vitest";

export const KEYS = {
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  // Alone, this byte could begin a sequence: wait for its effect before typing on.
  escape: "\x1b",
  home: "\x1b[H",
  end: "\x1b[F",
  delete: "\x1b[3~",
  save: "\x13",
  interrupt: "\x03",
  suspend: "\x1a",
};

const report = (code, column, row, end = "M") => `\x1b[<${code};${column + 1};${row + 1}${end}`;

/** What a terminal sends for the mouse. Places count from 0. */
export const mouse = {
  click: (column, row) => report(0, column, row) + report(0, column, row, "m"),
  drag: ([first, ...rest], button = 0) =>
    report(button, ...first) +
    rest.map((to) => report(32 + button, ...to)).join("") +
    report(button, ...rest.at(-1), "m"),
  press: (column, row) => report(0, column, row),
  dragTo: (column, row) => report(32, column, row),
  release: (column, row) => report(0, column, row, "m"),
  hover: (column, row) => report(35, column, row),
  wheelUp: (column, row) => report(64, column, row),
  wheelDown: (column, row) => report(65, column, row),
};

export const paste = (text) => `\x1b[200~${text.replaceAll("\n", "\r")}\x1b[201~`;

const PATIENCE = { timeout: 30_000, interval: 2 };

export class Emulator {
  /** All that has been written to it. */
  output = "";
  /** What it was last asked to put on the clipboard. */
  clipboard = undefined;

  constructor(columns, rows) {
    this.emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    this.emulator.parser.registerOscHandler(52, (data) => {
      this.clipboard = Buffer.from(data.split(";")[1], "base64").toString();
      return true;
    });
  }

  write(data, done) {
    this.output += data;
    this.emulator.write(data, done);
  }

  get lines() {
    const { active } = this.emulator.buffer;
    return Array.from({ length: this.emulator.rows }, (_, row) =>
      active.getLine(active.baseY + row).translateToString(false, 0, this.emulator.cols),
    );
  }

  get text() {
    return this.lines.join("\n");
  }

  get status() {
    return this.lines.at(-1);
  }

  get generation() {
    return BigInt(/generation (\d+)/.exec(this.status)?.[1] ?? -1);
  }

  cell(column, row) {
    const { active } = this.emulator.buffer;
    return active.getLine(active.baseY + row).getCell(column);
  }

  /** The places of the cells that are drawn two columns wide, as "column,row", left of the column `end`. */
  bigCells(end = 48) {
    return this.lines
      .slice(0, -1)
      .flatMap((line, row) => [...line.slice(0, end).matchAll(/██|▐▌/g)].map(({ index }) => `${index},${row}`));
  }

  /** The big cells as a picture, cropped to them, with "/" between rows. */
  picture(end) {
    const places = this.bigCells(end).map((place) => place.split(",").map(Number));
    const [left, top] = [0, 1].map((axis) => Math.min(...places.map((place) => place[axis])));
    const lines = [];
    for (const [column, row] of places) {
      lines[row - top] = `${(lines[row - top] ?? "").padEnd((column - left) / 2, ".")}O`;
    }
    return [...lines].join("/");
  }

  shows(picture) {
    return this.until(() => expect(this.picture()).toBe(picture));
  }

  /** Clicks on the last place where some text is. */
  async clickOn(text) {
    await this.sees(text);
    const row = this.lines.findLastIndex((line) => line.includes(text));
    this.type(mouse.click(this.lines[row].lastIndexOf(text), row));
  }

  /** Waits until `check` passes its assertions. A failure shows the screen. */
  async until(check) {
    try {
      await vi.waitFor(check, PATIENCE);
    } catch (error) {
      error.message += `\n${this.text}`;
      throw error;
    }
  }

  sees(wanted) {
    return this.until(() => expect(this.text).toMatch(wanted));
  }

  loses(unwanted) {
    return this.until(() => expect(this.text).not.toMatch(unwanted));
  }
}
