import { MAX_TILE_SIDE } from "./layout.js";

/** A part of a tile, which grows to take in others. `right` and `bottom` are exclusive. */
export class Rectangle {
  left = MAX_TILE_SIDE;
  top = MAX_TILE_SIDE;
  right = 0;
  bottom = 0;

  get isEmpty(): boolean {
    return this.right === 0;
  }

  get width(): number {
    return this.right - this.left;
  }

  get height(): number {
    return this.bottom - this.top;
  }

  clear(): void {
    this.left = MAX_TILE_SIDE;
    this.top = MAX_TILE_SIDE;
    this.right = 0;
    this.bottom = 0;
  }

  cover(left: number, top: number, right: number, bottom: number): void {
    if (left < this.left) this.left = left;
    if (top < this.top) this.top = top;
    if (right > this.right) this.right = right;
    if (bottom > this.bottom) this.bottom = bottom;
  }

  /** Grows to start at an even column and be a multiple of `unit` wide, within a tile's side. */
  widen(unit: number, side: number): void {
    const width = (this.right - (this.left & -2) + unit - 1) & -unit;
    this.left = Math.min(this.left & -2, side - width);
    this.right = this.left + width;
  }

  include({ left, top, right, bottom }: Rectangle): void {
    this.cover(left, top, right, bottom);
  }
}
