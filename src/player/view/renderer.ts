import { isDeepStrictEqual } from "node:util";
import type { ColorSupportLevel } from "chalk";
import type { Viewport } from "../../cells/cells.js";
import { Shades } from "../../render/board/shades.js";
import { Palette } from "../../render/palette.js";
import { THEMES } from "../../render/theme.js";
import type { DocumentView } from "../document/document.js";
import type { Model } from "../model.js";
import type { Frame } from "./frame.js";
import { view } from "./view.js";

/** A raster that takes longer than this would hold up the answer to a key. */
const SLOW_RASTER_MS = 4;

interface Raster {
  readonly document: DocumentView;
  readonly revision: number;
  readonly generation: bigint;
  readonly viewport: Viewport;
  readonly dots: Uint8Array;
  readonly costMs: number;
}

/** Calls `view`, and keeps what is costly from one frame to the next: the colours, and the raster of the cells. */
export class Renderer {
  private shades: Shades | undefined;
  private last: Raster | undefined;

  constructor(private readonly colourLevel: ColorSupportLevel) {}

  /** When `isHurried`, the cells may be those of a generation a moment ago. */
  render(model: Model, isHurried = false): Frame {
    const { document } = model;
    const theme = THEMES[model.theme];
    if (this.shades?.palette.theme !== theme || this.shades.rule !== document.rule) {
      this.shades = new Shades(new Palette(theme, this.colourLevel), document.rule);
    }
    const raster = (viewport: Viewport, dots: Uint8Array) => this.raster(document, viewport, dots, isHurried);
    return view(model, { raster }, this.shades);
  }

  private raster(document: DocumentView, viewport: Viewport, dots: Uint8Array, isHurried: boolean): void {
    const { revision, universe } = document;
    const { generation } = universe;
    const { last } = this;
    const isSameView =
      last?.document === document && last.revision === revision && isDeepStrictEqual(last.viewport, viewport);
    if (isSameView && (last.generation === generation || (isHurried && last.costMs > SLOW_RASTER_MS))) {
      dots.set(last.dots);
      return;
    }
    const start = performance.now();
    universe.raster(viewport, dots);
    this.last = { document, revision, generation, viewport, dots: dots.slice(), costMs: performance.now() - start };
  }
}
