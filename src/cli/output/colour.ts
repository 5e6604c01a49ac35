import tty from "node:tty";
import type { Options } from "../options/options.js";

/** As chalk counts them: none, 16 colours, 256, or 24 bits. */
export type ColourLevel = 0 | 1 | 2 | 3;

const LEVELS: Record<number, ColourLevel> = { 1: 0, 4: 1, 8: 2, 24: 3 };

/** Terminals that have 24-bit colour, by TERM, which unlike COLORTERM survives ssh and sudo. */
const TRUE_COLOUR_TERMS = /^(alacritty|foot|wezterm|contour|xterm-(kitty|ghostty))|-direct$/;

/** The colours that output may use. `--color` outranks FORCE_COLOR, which outranks NO_COLOR. */
export function colourLevel({ color = "auto" }: Options, isForTerminal: boolean, env = process.env): ColourLevel {
  if (color === "never") return 0;
  const forced = forcedLevel(env);
  if (color === "always") return forced || terminalLevel(env) || 1;
  return forced ?? (isForTerminal && !env.NO_COLOR ? terminalLevel(env) : 0);
}

/** A digit gives the level, and "false" none. Any other word asks for colour, as much as the terminal has. */
function forcedLevel(env: NodeJS.ProcessEnv): ColourLevel | undefined {
  const { FORCE_COLOR: value } = env;
  if (!value) return undefined;
  if (/^\d+$/.test(value)) return Math.min(Number(value), 3) as ColourLevel;
  return /^(false|no|off)$/i.test(value) ? 0 : terminalLevel(env) || 1;
}

function terminalLevel(env: NodeJS.ProcessEnv): ColourLevel {
  const { TERM = "", COLORTERM = "" } = env;
  if (TERM === "dumb") return 0;
  if (/^(truecolor|24bit)$/i.test(COLORTERM) || TRUE_COLOUR_TERMS.test(TERM)) return 3;
  // Node knows the other terminals. It is not shown the variables that say nothing of the terminal itself.
  const { NO_COLOR, FORCE_COLOR, CI, TEAMCITY_VERSION, TMUX, ...rest } = env;
  const known = LEVELS[tty.WriteStream.prototype.getColorDepth(rest)];
  return Math.max(known, TERM.includes("256color") || TMUX ? 2 : 0) as ColourLevel;
}
