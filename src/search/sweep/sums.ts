// The mean and spread of some numbers, from sums that are exact. Sums of doubles would depend on their order, and so
// on how the work was split. But every double is a whole number over a power of two, and so is any sum of them.

export interface Sums {
  readonly count: number;
  /** The numbers add up to `sum / 2^shift`, and their squares to `squares / 4^shift`. */
  readonly sum: bigint;
  readonly squares: bigint;
  /** The least that makes each of the numbers whole. */
  readonly shift: number;
  readonly least: number;
  readonly most: number;
}

export const NO_SUMS: Sums = { count: 0, sum: 0n, squares: 0n, shift: 0, least: Infinity, most: -Infinity };
/** The smallest double is 2^-1074. */
export const MOST_SHIFT = 1074;

/** A value that is no finite number, as 0 / 0 is not, is left out. */
export function sumsOf(value: number | null): Sums {
  if (value === null || !Number.isFinite(value)) return NO_SUMS;
  let [whole, shift] = [value, 0];
  for (; !Number.isInteger(whole); shift++) whole *= 2;
  const sum = BigInt(whole);
  return { count: 1, sum, squares: sum * sum, shift, least: value, most: value };
}

export function addSums(a: Sums, b: Sums): Sums {
  if (a.shift < b.shift) return addSums(b, a);
  const gap = BigInt(a.shift - b.shift);
  return {
    count: a.count + b.count,
    sum: a.sum + (b.sum << gap),
    squares: a.squares + (b.squares << (gap + gap)),
    shift: a.shift,
    least: Math.min(a.least, b.least),
    most: Math.max(a.most, b.most),
  };
}

export function meanOf({ count, sum, shift }: Sums): number | null {
  return count === 0 ? null : quotient(sum, BigInt(count) << BigInt(shift));
}

/** The sample standard deviation. */
export function deviationOf(sums: Sums): number | null {
  const count = BigInt(sums.count);
  if (count < 2n) return null;
  const variance = quotient(scatterOf(sums), (count * (count - 1n)) << BigInt(2 * sums.shift));
  return Number.isFinite(variance) ? Math.sqrt(variance) : null;
}

/** The count times the sum of squared distances from the mean. No real numbers make it negative. */
export function scatterOf({ count, sum, squares }: Sums): bigint {
  return BigInt(count) * squares - sum * sum;
}

/** The nearest double, though both numbers may be too large for one. */
function quotient(top: bigint, bottom: bigint): number {
  if (top < 0n) return -quotient(-top, bottom);
  // Scale it to some 64 bits. Setting the last if anything remains lets `Number` tell a tie from just over one.
  const shift = 64 + 4 * (bottom.toString(16).length - top.toString(16).length);
  const [above, below] = shift > 0 ? [top << BigInt(shift), bottom] : [top, bottom << BigInt(-shift)];
  const scaled = Number((above / below) | BigInt(above % below > 0n));
  // In two steps, since 2^-shift itself may be past the range of doubles.
  return scaled * 2 ** -(shift >> 1) * 2 ** -(shift - (shift >> 1));
}
