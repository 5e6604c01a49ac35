// The model that the player opens with.
import { type Box, contains } from "../cells/box.js";
import { areaIn, BRAILLE_ZOOM, EXACT_ZOOM, fitting, HALF_BLOCK_ZOOM, middleOf } from "../render/board/camera.js";
import { hasOwnColours } from "../render/theme.js";
import { isModelRule } from "../rules/model/model.js";
import type { Rule } from "../rules/rule.js";
import { centred, fitted } from "./actions/viewing.js";
import type { DocumentView } from "./document/document.js";
import { layoutOf } from "./layout.js";
import type { Model } from "./model.js";

const DEFAULT_SPEED = 20;

const MODES = {
  run: { zoom: HALF_BLOCK_ZOOM, theme: "dark", wantsPanel: false },
  edit: { zoom: EXACT_ZOOM, theme: "paper", wantsPanel: true },
} as const;

export interface Opening extends Pick<Model, "size">, Partial<Pick<Model, "theme" | "speed" | "stopAt" | "library">> {
  readonly mode: keyof typeof MODES;
  readonly zoom?: number | "fit";
  readonly view?: Box;
}

type View = Pick<Model, "camera" | "fit" | "cursor" | "notices">;
type Framed = Pick<Model, "document" | "size" | "wantsPanel">;

/** A model's states and parameters are in the panel, so it always opens with one. */
function opensWithPanel(mode: Opening["mode"], rule?: Rule): boolean {
  return MODES[mode].wantsPanel || (rule !== undefined && isModelRule(rule));
}

/** The grid that fills the opening view, with a dot to a cell at most. */
export function gridSizeFor({ mode, size, zoom }: Opening, rule?: Rule): { width: number; height: number } {
  const { board } = layoutOf({ size, wantsPanel: opensWithPanel(mode, rule) });
  const chosen = typeof zoom === "number" ? Math.max(zoom, BRAILLE_ZOOM) : MODES[mode].zoom;
  const { width, height } = areaIn({ x: 0n, y: 0n, zoom: chosen }, board);
  return { width: Math.max(Number(width), 1), height: Math.max(Number(height), 1) };
}

/** The size of a model's own start, if it is opened from within the player. */
export function gridSizeBesidePanel(size: Opening["size"]): { width: number; height: number } {
  return gridSizeFor({ mode: "edit", size, zoom: HALF_BLOCK_ZOOM });
}

export function openingModel(document: DocumentView, opening: Opening): Model {
  const { mode, size, stopAt, speed = DEFAULT_SPEED, library = [] } = opening;
  return {
    document,
    library,
    size,
    theme: opening.theme ?? (hasOwnColours(document.rule) ? "dark" : MODES[mode].theme),
    ...firstView(document, opening),
    isPlaying: mode === "run",
    speed,
    stopAt,
    hasMissedEnd: false,
    brush: 1,
    parameter: 0,
    isAsking: false,
    showsCursor: mode === "edit",
    entered: { command: [], name: [] },
  };
}

/** All of a document, as large as fits, with its notes. */
export function openingView(framed: Framed, closest = EXACT_ZOOM): View {
  const { grid, universe, origin } = framed.document;
  const { board } = layoutOf(framed);
  const camera = fitted(grid, universe.bounds, board, closest);
  return {
    camera,
    fit: { bounds: universe.bounds, closest },
    cursor: middleOf(areaIn(camera, board)),
    notices: origin.notes,
  };
}

function firstView(document: DocumentView, { mode, size, zoom, view }: Opening): View & Pick<Model, "wantsPanel"> {
  const wantsPanel = opensWithPanel(mode, document.rule);
  const closest = zoom === "fit" ? EXACT_ZOOM : (zoom ?? MODES[mode].zoom);
  const isDefault = zoom === undefined && !view;
  if (zoom === "fit" || (isDefault && mode === "run"))
    return { wantsPanel, ...openingView({ document, size, wantsPanel }, closest) };

  const { bounds } = document.universe;
  const { notes } = document.origin;
  const { board } = layoutOf({ size, wantsPanel });
  const camera = view ? fitting(view, board, closest) : centred(document.grid, bounds, board, closest);
  const cursor = middleOf(areaIn(camera, board));
  if (view || contains(areaIn(camera, board), bounds)) return { wantsPanel, camera, cursor, notices: notes };

  // The panel gives way if that lets the whole pattern show, as a glider gun then does in 80 columns.
  const wide = openingView({ document, size, wantsPanel: false }, closest);
  if (isDefault && wide.camera.zoom === closest) {
    return {
      ...wide,
      wantsPanel: false,
      notices: [...notes, "The panel is hidden to make room: tab shows it, and ? the keys."],
    };
  }
  // The middle of a large, sparse pattern may be bare, and would look like an empty file.
  if (isDefault && isBare(document, areaIn(camera, board))) {
    const whole = openingView({ document, size, wantsPanel }, closest);
    return { ...whole, wantsPanel, notices: [...notes, "This is the whole pattern. A click zooms in to draw."] };
  }
  return { wantsPanel, camera, cursor, notices: [...notes, "There is more than this view shows: f fits it."] };
}

function isBare({ universe }: DocumentView, { x, y, ...sides }: Box): boolean {
  const [width, height] = [Number(sides.width), Number(sides.height)];
  const dots = new Uint8Array(width * height);
  universe.raster({ x, y, width, height, zoom: 0 }, dots);
  return dots.every((state) => state === 0);
}
