// The neighbourhoods of a `@TABLE`, and the symmetries that each allows.
import type { Offset } from "../../base/orientation.js";

export const [NW, N, NE, W, C, E, SW, S, SE]: readonly Offset[] = [-1, 0, 1].flatMap((dy) =>
  [-1, 0, 1].map((dx) => ({ dx, dy })),
);

/** The number of equal turns that make a full circle, and whether mirror images count; or any order at all. */
export type Symmetry = { readonly turns: number; readonly mirrors: boolean } | "permute";

export interface Neighbourhood {
  /** The neighbours in the order of a transition's line, which goes round the cell. */
  readonly ring: readonly Offset[];
  readonly symmetries: ReadonlyMap<string, Symmetry>;
}

const rotate = (turns: number): [string, Symmetry] => [`rotate${turns}`, { turns, mirrors: false }];
const rotateReflect = (turns: number): [string, Symmetry] => [`rotate${turns}reflect`, { turns, mirrors: true }];
const REFLECT_HORIZONTAL: [string, Symmetry] = ["reflect_horizontal", { turns: 1, mirrors: true }];

function neighbourhood(ring: Offset[], ...own: [string, Symmetry][]): Neighbourhood {
  return { ring, symmetries: new Map([["none", { turns: 1, mirrors: false }], ...own, ["permute", "permute"]]) };
}

// biome-ignore format: a row for each
export const NEIGHBOURHOODS: ReadonlyMap<string, Neighbourhood> = new Map([
  ["vonNeumann", neighbourhood([N, E, S, W], rotate(4), rotateReflect(4), REFLECT_HORIZONTAL)],
  ["Moore", neighbourhood([N, NE, E, SE, S, SW, W, NW], rotate(4), rotate(8), rotateReflect(4), rotateReflect(8), REFLECT_HORIZONTAL)],
  ["hexagonal", neighbourhood([N, E, SE, S, W, NW], rotate(2), rotate(3), rotate(6), rotateReflect(6))],
  // On a ring of two, the mirror image is a half turn.
  ["oneDimensional", neighbourhood([W, E], ["reflect", { turns: 2, mirrors: false }])],
]);
