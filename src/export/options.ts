import type { Size, WriteOptions } from "../formats/format.js";
import type { ThemeName } from "../render/theme.js";

// These lists are here so that parsing options loads nothing that draws.
export const THEME_NAMES: readonly ThemeName[] = ["paper", "dark", "plain"];
export const CAPTION_PARTS = ["generation", "legend"] as const;
export type CaptionPart = (typeof CAPTION_PARTS)[number];

/** How generations are to be written. Each format uses the options that its row lists. */
export interface ExportOptions extends WriteOptions {
  /** Pixels to a cell, each way. */
  readonly scale?: number;
  /** The most pixels that a picture may have, each way. It sets the scale. */
  readonly fit?: Size;
  /** Empty cells around what a picture shows. */
  readonly margin?: number;
  /** Draws lines between the cells. */
  readonly grid?: boolean;
  readonly theme?: ThemeName;
  /** Generations a second. */
  readonly speed?: number;
  /** Moves an animation's view along with the pattern. */
  readonly follow?: boolean;
  /** Ends an animation after one period. */
  readonly loop?: boolean;
  /** What is written under a picture, or under each frame of an animation. */
  readonly caption?: readonly CaptionPart[];
  /** The colours that text may use, as chalk counts them. */
  readonly colourLevel?: 0 | 1 | 2 | 3;
}
