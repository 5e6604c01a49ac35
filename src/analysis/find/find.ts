// Where one pattern lies in another, in any of its phases and orientations.
import { LifeError } from "../../base/error.js";
import { type Box, contains } from "../../cells/box.js";
import { type Cells, eachCell } from "../../cells/cells.js";
import { combined } from "../../cells/operations/combine.js";
import { cleared, cropped } from "../../cells/operations/crop.js";
import { cellsFrom, joined, stamped } from "../../cells/operations/make.js";
import { cornersOfMatches } from "../../cells/operations/match.js";
import { describeGrid, gridBox } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import { foldOf, isJoined } from "../objects/topology.js";
import type { Placement } from "../verdict.js";
import { acrossSeams } from "./seams.js";
import { alongWith, phasesOf, type Variant, type VariantOptions, variantsOf } from "./variants.js";

export interface FindOptions extends VariantOptions {
  /** Nothing else may lie within this many cells of a match's cells. The default is 1. */
  readonly halo?: number;
}

/** A match's bounding box, and how the pattern that was looked for gives its cells. */
export interface Match extends Box, Placement {}

/** The most cells in the halos of all the variants together, reckoned as if no two cells shared any. */
const MAX_HALO_CELLS = 2 ** 26;
/** Rows are read as numbers. */
const MAX_LISTED_SIDE = 2n ** 52n;

/** `what` is run on the plane, under the rule of `pattern`, which must have its states. */
export async function findMatches(what: Pattern, pattern: Pattern, options: FindOptions = {}): Promise<Matches> {
  const { cells, grid } = pattern;
  const { halo = 1 } = options;
  checkStates(what, pattern, "the pattern to look for");
  const variants = await variantsOf(what, pattern, options);
  const haloCells = variants.reduce((sum, variant) => sum + mostHaloCells(variant.cells, halo), 0);
  if (haloCells > MAX_HALO_CELLS) {
    throw new LifeError("limit", `a halo of ${halo} is too large for this pattern; use a smaller one, or --exact`);
  }
  const onPlane = cornersOfMatches(cells, variants, halo);
  const corners = isJoined(grid) && variants.length > 0 ? acrossSeams(cells, grid, variants, halo, onPlane) : onPlane;
  const groups = variants.map((variant, index) => ({ variant, corners: corners[index] }));
  return new Matches(
    what,
    pattern,
    groups.filter(({ corners }) => corners.population > 0n),
    options,
  );
}

/** The matches of one variant, as a cell at the top-left corner of each. */
interface Group {
  readonly variant: Variant;
  readonly corners: Cells;
}

/** They are held as cells are, so there may be far more than could be listed. */
export class Matches implements Iterable<Match> {
  constructor(
    private readonly what: Pattern,
    private readonly pattern: Pattern,
    private readonly groups: readonly Group[],
    private readonly options: FindOptions,
  ) {}

  get count(): bigint {
    return this.groups.reduce((sum, { corners }) => sum + corners.population, 0n);
  }

  /** In reading order. */
  [Symbol.iterator](): Iterator<Match> {
    if (
      this.groups.some(({ corners: { bounds } }) => bounds.width > MAX_LISTED_SIDE || bounds.height > MAX_LISTED_SIDE)
    ) {
      throw new LifeError("limit", "the matches are over 2^52 cells apart, so they can be counted but not listed");
    }
    return inReadingOrder(this.groups);
  }

  /** The pattern's cells that are part of some match. */
  cells(): Cells {
    return this.ontoGrid(joined(this.groups.map(({ variant, corners }) => stamped(variant.cells, corners))));
  }

  /** The pattern's cells with `other` in place of each match. It is laid over what was looked for, and moves with it. */
  async replacedBy(other: Pattern): Promise<Cells> {
    const { what, pattern, groups } = this;
    checkStates(other, pattern, "the replacement");
    const matched = this.cells();
    const apart = groups.reduce((sum, { variant, corners }) => sum + variant.cells.population * corners.population, 0n);
    if (matched.population < apart) {
      throw new LifeError(
        "conflict",
        "some matches share cells, so they cannot all be replaced; a larger halo may part them",
      );
    }
    const phaseCount = Math.max(0, ...groups.map(({ variant }) => variant.advance)) + 1;
    const phases = await phasesOf({ ...what, rule: pattern.rule, cells: other.cells }, phaseCount, this.options);
    const added = groups.map(({ variant, corners }) => stamped(alongWith(variant, phases[variant.advance]), corners));
    return combined(combined(pattern.cells, matched, "minus"), this.ontoGrid(joined(added)), "or");
  }

  /** Cells beyond a seam are brought round to where they belong. */
  private ontoGrid(cells: Cells): Cells {
    const { grid } = this.pattern;
    const room = gridBox(grid, cells.bounds);
    if (contains(room, cells.bounds)) return cells;
    if (!isJoined(grid)) {
      throw new LifeError("conflict", `a replacement would reach past the edge of the grid (${describeGrid(grid)})`);
    }
    const fold = foldOf(grid);
    const outside = cleared(cells, room);
    // Along an infinite axis nothing is folded, and the coordinate may be too large for a number.
    const [left, top] = [grid.width === Infinity ? room.x : 0n, grid.height === Infinity ? room.y : 0n];
    const folded = Array.from(eachCell(outside), ([across, down, state]) => {
      const [x, y] = fold(Number(outside.bounds.x - left) + across, Number(outside.bounds.y - top) + down);
      return { x: left + BigInt(x), y: top + BigInt(y), state };
    });
    return combined(cropped(cells, room), cellsFrom(folded), "or");
  }
}

function checkStates({ cells }: Pattern, { rule }: Pattern, noun: string): void {
  if (cells.highestState < rule.states.length) return;
  const cause = `${noun} uses state ${cells.highestState}, but ${rule.id} ends at ${rule.states.length - 1}`;
  throw new LifeError("conflict", cause);
}

function mostHaloCells({ population, bounds }: Cells, halo: number): number {
  const inBox = (Number(bounds.width) + 2 * halo) * (Number(bounds.height) + 2 * halo);
  return Math.min(inBox, Number(population) * (2 * halo + 1) ** 2);
}

/** Merges the groups by halves. Matches with the same corner keep the order of their variants. */
function* inReadingOrder(groups: readonly Group[]): Generator<Match> {
  if (groups.length <= 1) {
    for (const { variant, corners } of groups) {
      const { advance, flip, rotate } = variant;
      const [{ x, y }, { width, height }] = [corners.bounds, variant.cells.bounds];
      for (const [dx, dy] of eachCell(corners)) {
        yield { x: x + BigInt(dx), y: y + BigInt(dy), width, height, advance, flip, rotate };
      }
    }
    return;
  }
  const later = inReadingOrder(groups.slice(groups.length >> 1));
  let other: Match | undefined = later.next().value;
  for (const match of inReadingOrder(groups.slice(0, groups.length >> 1))) {
    for (; other && (other.y - match.y || other.x - match.x) < 0n; other = later.next().value) yield other;
    yield match;
  }
  for (; other; other = later.next().value) yield other;
}
