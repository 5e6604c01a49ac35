// How each kind of dot looks. A dot's shade is its cell's state, or one of those below, which come after all states.
import { MAX_STATES, type Rule } from "../../rules/rule.js";
import type { Colour } from "../colour.js";
import type { Palette } from "../palette.js";
import type { Style } from "../screen.js";
import { stateColours } from "../theme.js";

/** A dot of a stamp that is not yet placed. */
export const GHOST = MAX_STATES;
/** A dot beyond the grid's edge. */
export const OUTSIDE = MAX_STATES + 1;
/** An empty dot that is picked out, as those of the selection are. */
export const HIGHLIGHTED = MAX_STATES + 2;
const CHECKER = MAX_STATES + 3;
const SHADE_COUNT = MAX_STATES + 4;

/** Whether a shade is of something on the board, and not of the background. */
export function isInk(shade: number): boolean {
  return shade !== 0 && shade <= GHOST;
}

/** For states that have no symbol, where there is no colour. They begin as the letters of RLE do. */
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

export interface Character {
  readonly glyph: string;
  readonly style: Style;
}

/** Characters for a rule's dots in a palette's colours, made once each, since a frame needs thousands. */
export class Shades {
  /** Whether species must differ by letter, for want of colour. */
  readonly usesLetters: boolean;
  /** Whether the grid's edge must be a line, for want of a colour for what lies beyond. */
  readonly needsFrame: boolean;
  readonly faint: Style;
  private readonly colours: Colour[];
  private readonly styles = new Map<number, Style>();
  private readonly halves = new Map<number, Character>();

  constructor(
    readonly palette: Palette,
    readonly rule: Rule,
  ) {
    const { theme } = palette;
    this.colours = stateColours(theme, rule);
    this.colours[GHOST] = theme.pointer;
    this.colours[OUTSIDE] = theme.outside;
    this.colours[HIGHLIGHTED] = theme.highlight;
    this.colours[CHECKER] = theme.checker;
    this.usesLetters = palette.level === 0 && rule.species.length > 0;
    this.needsFrame = palette.looksSame(theme.outside, theme.empty);
    this.faint = this.needsFrame ? palette.style(theme.grey, theme.empty, "dim") : this.style(OUTSIDE, 0);
  }

  style(ink: number, paper: number): Style {
    let style = this.styles.get(ink * SHADE_COUNT + paper);
    if (!style) {
      style = this.palette.style(this.colours[ink], this.colours[paper]);
      this.styles.set(ink * SHADE_COUNT + paper, style);
    }
    return style;
  }

  /** A character of a big cell. Without a checker to aim by, an empty cell has a dot in its `isCorner` character. */
  whole(shade: number, isOdd: boolean, isCorner: boolean): Character {
    const { palette } = this;
    if (shade === OUTSIDE) return { glyph: " ", style: this.style(0, OUTSIDE) };
    if (shade === HIGHLIGHTED) return this.stacked(HIGHLIGHTED, HIGHLIGHTED);
    const style = this.style(shade, isOdd ? CHECKER : 0);
    if (shade !== 0) return { glyph: palette.level === 0 ? this.textureOf(shade) : "█", style };
    const isDotted = isCorner && palette.looksSame(palette.theme.checker, palette.theme.empty);
    return isDotted ? { glyph: "·", style: this.faint } : { glyph: " ", style };
  }

  /** A character that shows one dot above another. */
  stacked(top: number, bottom: number): Character {
    let character = this.halves.get(top * SHADE_COUNT + bottom);
    if (!character) {
      character = this.stack(top, bottom);
      this.halves.set(top * SHADE_COUNT + bottom, character);
    }
    return character;
  }

  /** A species' letter: a capital if its dots fill most of the character. */
  letter(shade: number, isMostlyFull: boolean): Character {
    const texture = this.textureOf(shade);
    return { glyph: isMostlyFull ? texture : texture.toLowerCase(), style: this.style(shade, 0) };
  }

  private stack(top: number, bottom: number): Character {
    const [hasTop, hasBottom] = [top, bottom].map(isInk);
    if (!hasTop && !hasBottom) return this.stackBackgrounds(top, bottom);
    if (this.usesLetters) return this.letter(hasTop ? top : bottom, hasTop && hasBottom);
    if (!hasBottom) return { glyph: "▀", style: this.style(top, bottom) };
    if (!hasTop) return { glyph: "▄", style: this.style(bottom, top) };
    const { palette, colours } = this;
    if (palette.looksSame(colours[top], colours[bottom])) return { glyph: "█", style: this.style(top, 0) };
    if (palette.isOwn(colours[bottom])) return { glyph: "▄", style: this.style(bottom, top) };
    return { glyph: "▀", style: this.style(top, bottom) };
  }

  private stackBackgrounds(top: number, bottom: number): Character {
    const { palette, colours } = this;
    if (palette.level === 0 && (top === HIGHLIGHTED || bottom === HIGHLIGHTED))
      return { glyph: ":", style: this.style(0, 0) };
    if (palette.looksSame(colours[top], colours[bottom])) return { glyph: " ", style: this.style(0, top) };
    // A colour that is left to the terminal can only be the background.
    if (top === 0 || palette.isOwn(colours[top])) return { glyph: "▄", style: this.style(bottom, top) };
    return { glyph: "▀", style: this.style(top, bottom) };
  }

  private textureOf(shade: number): string {
    if (shade === GHOST) return "▒";
    const { colour, symbol, isPopulation } = this.rule.states[shade];
    if (this.usesLetters && symbol) return symbol;
    if (colour === "fading" || !isPopulation) return "░";
    return colour === "ink" || this.rule.states.length === 2 ? "█" : (symbol ?? LETTERS[(shade - 1) % LETTERS.length]);
  }
}
