import { FLIPS, ORIENTATIONS, type Orientation, ROTATIONS, UNCHANGED } from "../base/orientation.js";

const [DIAGONAL, ANTIDIAGONAL] = ORIENTATIONS.filter((each) => each.swapsAxes && each.negatesX === each.negatesY);

/** The orientations that leave a pattern of each symmetry unchanged. The names are Catagolue's. */
export const SYMMETRIES = {
  C2: [UNCHANGED, ROTATIONS[180]],
  C4: [UNCHANGED, ...Object.values(ROTATIONS)],
  "D2_+": [UNCHANGED, FLIPS.x],
  D2_x: [UNCHANGED, DIAGONAL],
  "D4_+": [UNCHANGED, FLIPS.x, FLIPS.y, ROTATIONS[180]],
  D4_x: [UNCHANGED, DIAGONAL, ANTIDIAGONAL, ROTATIONS[180]],
  D8: ORIENTATIONS,
} satisfies Record<string, readonly Orientation[]>;

export type Symmetry = keyof typeof SYMMETRIES;
