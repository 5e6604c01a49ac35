import { maxOf, minOf } from "../base/arithmetic.js";

/** A rectangle of cells. x grows to the right and y downwards. */
export interface Box {
  readonly x: bigint;
  readonly y: bigint;
  readonly width: bigint;
  readonly height: bigint;
}

export const EMPTY_BOX: Box = { x: 0n, y: 0n, width: 0n, height: 0n };

type Whole = number | bigint;

export function box(x: Whole, y: Whole, width: Whole, height: Whole): Box {
  return { x: BigInt(x), y: BigInt(y), width: BigInt(width), height: BigInt(height) };
}

export function isEmpty(area: Box): boolean {
  return area.width <= 0n || area.height <= 0n;
}

export function moveBox(area: Box, dx: bigint, dy: bigint): Box {
  return isEmpty(area) ? EMPTY_BOX : { ...area, x: area.x + dx, y: area.y + dy };
}

export function sameBox(a: Box, b: Box): boolean {
  return a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;
}

export function intersection(a: Box, b: Box): Box {
  const x = maxOf(a.x, b.x);
  const y = maxOf(a.y, b.y);
  const width = minOf(a.x + a.width, b.x + b.width) - x;
  const height = minOf(a.y + a.height, b.y + b.height) - y;
  return width > 0n && height > 0n ? { x, y, width, height } : EMPTY_BOX;
}

export function union(a: Box, b: Box): Box {
  if (isEmpty(a)) return b;
  if (isEmpty(b)) return a;
  const x = minOf(a.x, b.x);
  const y = minOf(a.y, b.y);
  return { x, y, width: maxOf(a.x + a.width, b.x + b.width) - x, height: maxOf(a.y + a.height, b.y + b.height) - y };
}

export function contains(outer: Box, inner: Box): boolean {
  return isEmpty(inner) || sameBox(intersection(outer, inner), inner);
}
