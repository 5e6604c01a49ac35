import { isDeepStrictEqual } from "node:util";
import type { Viewport } from "../cells/cells.js";
import type { World } from "./document/world.js";

/** A raster that takes longer than this would hold up the answer to a key. */
const SLOW_MS = 4;

/** Keeps the last raster, since that of a huge pattern costs more than all the rest of a frame. */
export class RasterCache {
  private last: { viewport: Viewport; revision: number; generation: bigint; dots: Uint8Array } | undefined;
  private costMs = 0;

  constructor(private readonly world: Pick<World, "universe" | "revision">) {}

  /** When `isHurried`, a slow raster may be that of a generation a moment ago. */
  raster(viewport: Viewport, dots: Uint8Array, isHurried: boolean): void {
    const { universe, revision } = this.world;
    const { generation } = universe;
    const { last } = this;
    const isRecent = last?.generation === generation || (isHurried && this.costMs > SLOW_MS);
    if (isRecent && last?.revision === revision && isDeepStrictEqual(last.viewport, viewport)) {
      dots.set(last.dots);
      return;
    }
    const start = performance.now();
    universe.raster(viewport, dots);
    this.costMs = performance.now() - start;
    this.last = { viewport, revision, generation, dots: dots.slice() };
  }
}
