import type { Cells } from "../../cells/cells.js";
import { TileBuilder } from "../../cells/tiles/builder.js";

/** A whole number of this many digits is exact as a double. */
export const EXACT_DIGITS = 15;

const isExact = (value: string | number) => typeof value === "number" || value.length <= EXACT_DIGITS;

/** Gathers cells whose coordinates a file gives in decimal. They are measured from the first, so may be of any size. */
export class FarCells {
  readonly builder = new TileBuilder();
  private origin?: { x: bigint; y: bigint; nearX: number; nearY: number; isNear: boolean };

  /** The builder's coordinates for a position in the file. */
  measure(x: string | number, y: string | number): [x: number, y: number] {
    const isNear = isExact(x) && isExact(y);
    this.origin ??= { x: BigInt(x), y: BigInt(y), nearX: Number(x), nearY: Number(y), isNear };
    const { origin } = this;
    if (isNear && origin.isNear) return [Number(x) - origin.nearX, Number(y) - origin.nearY];
    return [Number(BigInt(x) - origin.x), Number(BigInt(y) - origin.y)];
  }

  set(x: string | number, y: string | number, state: number): void {
    const place = this.measure(x, y);
    this.builder.set(place[0], place[1], state);
  }

  build(): Cells {
    return this.builder.build(this.origin?.x, this.origin?.y);
  }
}
