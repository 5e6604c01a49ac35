import { Chalk, type ChalkInstance, type ColorSupportLevel } from "chalk";
import type { Colour } from "./colour.js";
import type { Style } from "./screen.js";
import type { Surface, Theme } from "./theme.js";

const FIRST_16 = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"] as const;
const BRIGHT = 8;

export interface Paint {
  readonly ink: ChalkInstance;
  readonly paper: ChalkInstance;
}

/** The styles of the text on a surface. */
export type TextStyles = Record<"text" | "quiet" | "accent" | "title" | "chosen", Style>;

/** A theme's colours as escape codes, at the depth that a terminal has. Level 0 has no codes for colour. */
export class Palette {
  private readonly chalk: ChalkInstance;
  private readonly codes = new WeakMap<Colour, Pick<Style, "ink" | "paper">>();

  constructor(
    readonly theme: Theme,
    readonly level: ColorSupportLevel,
  ) {
    // Bold, dim and inverse are not colours, so they stay under NO_COLOR.
    this.chalk = new Chalk({ level: level || 1 });
  }

  style(ink: Colour, paper: Colour, effect?: "bold" | "dim" | "inverse"): Style {
    return {
      ink: this.codesOf(ink).ink,
      paper: this.codesOf(paper).paper,
      effect: effect ? opening(this.chalk[effect]) : "",
    };
  }

  /** Whether a colour is left to the terminal, and so can only be used as what it is: ink or background. */
  isOwn(colour: Colour): boolean {
    return this.codesOf(colour).ink === "";
  }

  looksSame(a: Colour, b: Colour): boolean {
    return this.codesOf(a).ink === this.codesOf(b).ink;
  }

  textOn({ background, text, quiet, accent }: Surface): TextStyles {
    return {
      text: this.style(text, background),
      quiet: this.style(quiet, background, this.isOwn(quiet) ? "dim" : undefined),
      accent: this.style(accent, background, this.isOwn(accent) ? "bold" : undefined),
      title: this.style(text, background, "bold"),
      chosen: this.style(accent, background, "inverse"),
    };
  }

  private codesOf(colour: Colour): Pick<Style, "ink" | "paper"> {
    let codes = this.codes.get(colour);
    if (!codes) {
      const paint = paintFor(colour, this.level);
      codes = paint ? { ink: opening(paint.ink), paper: opening(paint.paper) } : { ink: "", paper: "" };
      this.codes.set(colour, codes);
    }
    return codes;
  }
}

/** What gives text a colour, as ink and as background. Undefined if the colour is left to the terminal. */
export function paintFor({ rgb, of256, of16 }: Colour, level: ColorSupportLevel): Paint | undefined {
  if (level === 0 || of256 === undefined || of16 === undefined) return undefined;
  const chalk = new Chalk({ level });
  if (level === 1 || of256 === of16) {
    const name = `${FIRST_16[of16 % BRIGHT]}${of16 >= BRIGHT ? "Bright" : ""}` as const;
    const background = `bg${name[0].toUpperCase()}${name.slice(1)}` as `bg${Capitalize<typeof name>}`;
    return { ink: chalk[name], paper: chalk[background] };
  }
  if (level === 2) return { ink: chalk.ansi256(of256), paper: chalk.bgAnsi256(of256) };
  return { ink: chalk.rgb(...rgb), paper: chalk.bgRgb(...rgb) };
}

/** The code that chalk puts before a text. A frame changes style without closing the one before. */
function opening(brush: ChalkInstance): string {
  return brush(" ").split(" ")[0];
}
