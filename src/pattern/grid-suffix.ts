// Golly's notation for bounded grids, which follows a rule and a colon: "T30,20", "K30*+1,20", "S30".
import { LifeError } from "../base/error.js";
import { quote } from "../base/text.js";
import { checkGridSize, type Edge, type Grid, PLANE } from "./grid.js";

const EDGES: Record<string, Edge> = { P: "dead", T: "wrap", K: "klein", C: "cross", S: "sphere" };
const SUFFIX = /^([PTKCS])(\d+)(\*?)([+-]\d+)?(?:,(\d+)(\*?)([+-]\d+)?)?$/;

/** Reads the text after the colon. */
export function parseGridSuffix(text: string): Grid {
  const refuse = (cause: string) => new LifeError("bad-rule", `bad grid suffix ${quote(`:${text}`)}: ${cause}`);
  const match = SUFFIX.exec(
    text
      .replace(/\s*,\s*/, ",")
      .toUpperCase()
      .trim(),
  );
  if (!match) throw refuse("write P, T, K, C or S and a size, as in :T30,20");
  const [, letter, across, starX, slideX = "0", down = across, starY, slideY = "0"] = match;
  const edge = EDGES[letter];
  const [width, height] = [across, down].map((side) => Math.min(Number(side), Number.MAX_VALUE) || Infinity);
  const [shiftX, shiftY] = [Number(slideX), Number(slideY)];
  const isEndless = width === Infinity || height === Infinity;

  if ((starX || starY) && edge !== "klein") throw refuse("only a Klein bottle (K) has a twisted side (*)");
  if (starX && starY) throw refuse("a Klein bottle has one twisted side (*); a cross-surface (C) has two");
  if (isEndless && edge !== "dead" && edge !== "wrap") throw refuse("only P and T may have an infinite side (0)");
  if (edge === "sphere" && width !== height) throw refuse("a sphere is square, so give one size, as in :S30");
  if (shiftX || shiftY) {
    if (edge !== "wrap" && edge !== "klein") throw refuse("only a torus (T) or Klein bottle (K) may be shifted");
    if (isEndless) throw refuse("a grid with an infinite side cannot be shifted");
    if (shiftX && shiftY) throw refuse("only one side may be shifted");
    if (edge === "klein" && (starX ? shiftY : shiftX)) throw refuse("only the twisted side (*) may be shifted");
    if (!Number.isSafeInteger(shiftX + shiftY)) throw refuse("the shift is too large");
  }
  if (width === Infinity && height === Infinity) return PLANE;
  checkGridSize(width, height);
  return withLeastShift({ edge, width, height, shiftX, shiftY, ...(edge === "klein" && { twist: starX ? "x" : "y" }) });
}

/** The same grid with its shift reduced as Golly does, and left out if that makes it 0. */
export function withLeastShift({ shiftX, shiftY, ...grid }: Grid): Grid {
  const reduce = (shift = 0, side: number) => {
    const rest = shift % side;
    return grid.edge === "klein" ? Number(rest !== 0 && side % 2 === 0) : rest;
  };
  const [x, y] = [reduce(shiftX, grid.width), reduce(shiftY, grid.height)];
  return { ...grid, ...(x !== 0 && { shiftX: x }), ...(y !== 0 && { shiftY: y }) };
}

/** With its colon; nothing for the plane. Golly has no `mirror` or `border`, so those come out as `dead`. */
export function gridSuffix({ edge, width, height, shiftX, shiftY, twist }: Grid): string {
  if (edge === "infinite") return "";
  if (edge === "sphere") return `:S${width}`;
  const letter = Object.keys(EDGES).find((key) => EDGES[key] === edge) ?? "P";
  const side = (length: number, isTwisted: boolean, shift = 0) =>
    `${length === Infinity ? 0 : length}${isTwisted ? "*" : ""}${shift > 0 ? "+" : ""}${shift || ""}`;
  return `:${letter}${side(width, twist === "x", shiftX)},${side(height, twist === "y", shiftY)}`;
}
