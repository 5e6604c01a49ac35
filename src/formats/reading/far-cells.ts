import type { Cells } from "../../cells/cells.js";
import { TileBuilder } from "../../cells/tiles/builder.js";

/** A whole number of this many digits is exact as a double. */
const EXACT_DIGITS = 15;

/** Gathers cells whose coordinates a file gives in decimal. They are measured from the first, so may be of any size. */
export class FarCells {
  readonly builder = new TileBuilder();
  private origin?: { x: bigint; y: bigint; nearX: number; nearY: number; isNear: boolean };

  /** The builder's coordinates for a position in the file. */
  measure(x: string, y: string): [x: number, y: number] {
    const isNear = x.length <= EXACT_DIGITS && y.length <= EXACT_DIGITS;
    this.origin ??= { x: BigInt(x), y: BigInt(y), nearX: Number(x), nearY: Number(y), isNear };
    const { origin } = this;
    if (isNear && origin.isNear) return [Number(x) - origin.nearX, Number(y) - origin.nearY];
    return [Number(BigInt(x) - origin.x), Number(BigInt(y) - origin.y)];
  }

  build(): Cells {
    return this.builder.build(this.origin?.x, this.origin?.y);
  }
}
