// The state that the player opens in.
import { type Box, contains } from "../cells/box.js";
import type { Pattern } from "../pattern/pattern.js";
import { areaIn, BRAILLE_ZOOM, EXACT_ZOOM, fitting, HALF_BLOCK_ZOOM, middleOf } from "../render/camera.js";
import type { Size } from "../render/screen.js";
import { centred, fitted } from "./actions/viewing.js";
import { layoutOf } from "./layout.js";
import type { State } from "./state.js";

const DEFAULT_SPEED = 20;

const MODES = {
  run: { zoom: HALF_BLOCK_ZOOM, theme: "dark", wantsPanel: false },
  edit: { zoom: EXACT_ZOOM, theme: "paper", wantsPanel: true },
} as const;

export interface OpeningView {
  readonly mode: keyof typeof MODES;
  readonly size: Size;
  readonly zoom?: number | "fit";
}

export type Opening = OpeningView & { readonly view?: Box } & Pick<
    State,
    "title" | "path" | "notes" | "library" | "stopAt" | "until"
  > &
  Partial<Pick<State, "theme" | "speed">>;

/** The grid that fills the opening view, with a dot to a cell at most. */
export function gridSizeFor({ mode, size, zoom }: OpeningView): { width: number; height: number } {
  const { board } = layoutOf({ size, wantsPanel: MODES[mode].wantsPanel });
  const chosen = typeof zoom === "number" ? Math.max(zoom, BRAILLE_ZOOM) : MODES[mode].zoom;
  const { width, height } = areaIn({ x: 0n, y: 0n, zoom: chosen }, board);
  return { width: Math.max(Number(width), 1), height: Math.max(Number(height), 1) };
}

export function openingState({ rule, grid, cells }: Pattern, opening: Opening): State {
  const { mode, zoom, view, theme = MODES[mode].theme, speed = DEFAULT_SPEED, ...given } = opening;
  const { wantsPanel } = MODES[mode];
  const { board } = layoutOf({ size: given.size, wantsPanel });
  const isFitted = zoom === "fit" || (zoom === undefined && !view && mode === "run");
  const closest = zoom === "fit" ? EXACT_ZOOM : (zoom ?? MODES[mode].zoom);
  const camera = view
    ? fitting(view, board, closest)
    : (isFitted ? fitted : centred)(grid, cells.bounds, board, closest);
  const isWhole = view !== undefined || contains(areaIn(camera, board), cells.bounds);
  return {
    ...given,
    rule,
    grid,
    theme,
    wantsPanel,
    camera,
    fit: isFitted ? { bounds: cells.bounds, closest } : undefined,
    isFollowing: false,
    isPlaying: mode === "run",
    speed,
    hasFallenShort: false,
    brush: 1,
    cursor: middleOf(areaIn(camera, board)),
    showsCursor: mode === "edit",
    notices: isWhole ? given.notes : [...given.notes, "There is more than this view shows: f fits it."],
  };
}
