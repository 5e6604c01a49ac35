import { WriteStream } from "node:tty";
import type { Options } from "../options/options.js";

/** As chalk counts them: none, 16 colours, 256, or 24 bits. */
export type ColourLevel = 0 | 1 | 2 | 3;

const LEVELS: Record<number, ColourLevel> = { 1: 0, 4: 1, 8: 2, 24: 3 };

/** The colours that output may use. `--color` outranks FORCE_COLOR, which outranks NO_COLOR. */
export function colourLevel({ color = "auto" }: Options, isForTerminal: boolean): ColourLevel {
  if (color === "never") return 0;
  const { NO_COLOR, FORCE_COLOR, ...rest } = process.env;
  // Node does the detecting. It is given one variable at a time, since it complains of both at once.
  const detect = (env: object) => LEVELS[WriteStream.prototype.getColorDepth(env)];
  const forced = FORCE_COLOR ? detect({ FORCE_COLOR }) : undefined;
  if (color === "always") return forced || detect(rest) || 1;
  return forced ?? (isForTerminal && !NO_COLOR ? detect(rest) : 0);
}
