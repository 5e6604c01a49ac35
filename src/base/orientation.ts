/** A displacement in cells. x grows to the right and y downwards. */
export interface Offset {
  readonly dx: number;
  readonly dy: number;
}

/** One of the square's eight turns and mirror images: first x and y are swapped, then each is negated, as set. */
export interface Orientation {
  readonly swapsAxes: boolean;
  readonly negatesX: boolean;
  readonly negatesY: boolean;
}

/** All eight. Equal orientations are the same object, so they can be compared with `===`. */
export const ORIENTATIONS: readonly Orientation[] = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => ({
  swapsAxes: (bits & 4) !== 0,
  negatesX: (bits & 1) !== 0,
  negatesY: (bits & 2) !== 0,
}));

export const UNCHANGED = ORIENTATIONS[0];
/** `x` mirrors left and right, and `y` top and bottom. */
export const FLIPS = { x: ORIENTATIONS[1], y: ORIENTATIONS[2] } as const;
/** Clockwise, by degrees. */
export const ROTATIONS = { 90: ORIENTATIONS[5], 180: ORIENTATIONS[3], 270: ORIENTATIONS[6] } as const;

/** Where an orientation about the origin takes a point. Subtracting from 0 avoids a negative zero. */
export function orient({ swapsAxes, negatesX, negatesY }: Orientation, x: number, y: number): [x: number, y: number] {
  const [across, down] = swapsAxes ? [y, x] : [x, y];
  return [negatesX ? 0 - across : across, negatesY ? 0 - down : down];
}

/** The one orientation that does what `first` and then `second` do. */
export function composed(first: Orientation, second: Orientation): Orientation {
  // No two orientations take (1, 2) to the same place.
  const image = String(orient(second, ...orient(first, 1, 2)));
  return ORIENTATIONS.find((each) => String(orient(each, 1, 2)) === image) ?? UNCHANGED;
}
