// A screenful of characters, and the bytes that turn one screenful into the next.
import ansi from "ansi-escapes";
import stringWidth from "string-width";

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** A character's place, counted from 0 at the top left. */
export interface ScreenPlace {
  readonly column: number;
  readonly row: number;
}

export type Rect = ScreenPlace & Size;

/** Each field is the escape code that turns it on, or empty for the terminal's default. */
export interface Style {
  readonly ink: string;
  readonly paper: string;
  readonly effect: string;
}

export const UNSTYLED: Style = { ink: "", paper: "", effect: "" };

const RESET = "\x1b[0m";
const DEFAULT_INK = "\x1b[39m";
const DEFAULT_PAPER = "\x1b[49m";

/** What stands in the second column of a wide character. */
const TAIL = "";

/** ASCII, arrows, boxes and blocks: nearly all that is shown, and far quicker to measure than any text. */
const NARROW = /^[ -~·…∞←-↓─-▟]*$/;

/** Below this many bytes a frame arrives in one piece, and needs no marks to keep it from tearing. */
const SMALL_FRAME = 1000;

export function widthOf(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth(text);
}

export function glyphsOf(text: string): string[] {
  return NARROW.test(text) ? [...text] : Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

export function holds(rect: Rect, { column, row }: ScreenPlace): boolean {
  return column >= rect.column && column < rect.column + rect.columns && row >= rect.row && row < rect.row + rect.rows;
}

export class Screen {
  private readonly glyphs: string[];
  private readonly styles: Style[];

  constructor(readonly size: Size) {
    this.glyphs = new Array(size.columns * size.rows).fill(" ");
    this.styles = new Array(size.columns * size.rows).fill(UNSTYLED);
  }

  /** Sets one column. Places off the screen are ignored, here and in all drawing. */
  put(column: number, row: number, glyph: string, style: Style): void {
    if (column < 0 || column >= this.size.columns || row < 0 || row >= this.size.rows) return;
    const at = row * this.size.columns + column;
    if (this.glyphs[at] === TAIL) this.glyphs[at - 1] = " ";
    if (this.glyphs[at + 1] === TAIL) this.glyphs[at + 1] = " ";
    this.glyphs[at] = glyph;
    this.styles[at] = style;
  }

  fill(rect: Rect, style: Style): void {
    for (let row = rect.row; row < rect.row + rect.rows; row++) {
      for (let column = rect.column; column < rect.column + rect.columns; column++) this.put(column, row, " ", style);
    }
  }

  /** Writes printable text, as much as fits before the column `end`. Returns the column after it. */
  write(column: number, row: number, text: string, style: Style, end = this.size.columns): number {
    let next = column;
    for (const glyph of glyphsOf(text)) {
      const width = widthOf(glyph);
      if (next + width > Math.min(end, this.size.columns)) break;
      if (width > 0) this.put(next, row, glyph, style);
      if (width > 1) this.put(next + 1, row, TAIL, style);
      next += width;
    }
    return next;
  }

  /** The characters alone. */
  lines(): string[] {
    const { columns, rows } = this.size;
    return Array.from({ length: rows }, (_, row) => this.glyphs.slice(row * columns, (row + 1) * columns).join(""));
  }

  /** The lines with their styles, to be printed one after another. */
  styledLines(): string[] {
    const { columns } = this.size;
    return Array.from({ length: this.size.rows }, (_, row) => {
      const glyphs = this.glyphs.slice(row * columns, (row + 1) * columns);
      const styles = this.styles.slice(row * columns, (row + 1) * columns);
      const end = glyphs.findLastIndex((glyph, at) => glyph !== " " || styles[at].paper !== "") + 1;
      const pen = new Pen();
      for (let at = 0; at < end; at++) pen.print(glyphs[at], styles[at]);
      return pen.output + (pen.isStyled ? RESET : "");
    });
  }

  /** What to write to a terminal that shows `shown`, or anything at all; empty if nothing differs. */
  changesFrom(shown: Screen | undefined): string {
    const { columns, rows } = this.size;
    const before = shown?.size.columns === columns && shown.size.rows === rows ? shown : undefined;
    const pen = new Pen();
    for (let row = 0; row < rows; row++) {
      for (let column = 0, at = row * columns; column < columns; column++, at++) {
        const [glyph, style] = [this.glyphs[at], this.styles[at]];
        if (glyph === TAIL || (before?.glyphs[at] === glyph && looksAlike(glyph, before.styles[at], style))) continue;
        pen.moveTo(column, row);
        pen.print(glyph, style);
        // Terminals disagree about the width of some characters, so the next one is placed afresh.
        if (this.glyphs[at + 1] === TAIL) pen.lift();
      }
    }
    if (pen.output === "") return "";
    const output = pen.output + (pen.isStyled ? RESET : "");
    return output.length < SMALL_FRAME ? output : ansi.synchronizedOutput(output);
  }
}

function showsInk(glyph: string, style: Style): boolean {
  return glyph !== " " || style.effect !== "";
}

function looksAlike(glyph: string, a: Style, b: Style): boolean {
  return a === b || (a.paper === b.paper && a.effect === b.effect && (a.ink === b.ink || !showsInk(glyph, a)));
}

/** Tracks the terminal's cursor and style, so as to say only what changes. Every frame starts unstyled. */
class Pen {
  output = "";
  private column = 0;
  private row = -1;
  private ink = "";
  private paper = "";
  private effect = "";

  get isStyled(): boolean {
    return this.ink !== "" || this.paper !== "" || this.effect !== "";
  }

  lift(): void {
    this.row = -1;
  }

  moveTo(column: number, row: number): void {
    if (row !== this.row) this.output += ansi.cursorTo(column, row);
    else if (column !== this.column) this.output += ansi.cursorForward(column - this.column);
    this.column = column;
    this.row = row;
  }

  print(glyph: string, style: Style): void {
    if (style.effect !== this.effect) {
      if (this.effect !== "") {
        this.output += RESET;
        this.ink = this.paper = "";
      }
      this.output += style.effect;
      this.effect = style.effect;
    }
    if (style.paper !== this.paper) {
      this.output += style.paper || DEFAULT_PAPER;
      this.paper = style.paper;
    }
    if (style.ink !== this.ink && showsInk(glyph, style)) {
      this.output += style.ink || DEFAULT_INK;
      this.ink = style.ink;
    }
    this.output += glyph;
    this.column++;
  }
}
