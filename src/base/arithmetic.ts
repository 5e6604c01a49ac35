export function gcd(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : gcd(b, a % b);
}

export function lcm(a: number, b: number): number {
  return (a / gcd(a, b)) * b;
}

/** The least common multiple of any number of periods, which can pass 2^53. */
export function commonPeriod(periods: readonly number[]): bigint {
  return periods.reduce((common, period) => common * BigInt(period / gcd(period, Number(common % BigInt(period)))), 1n);
}

/** In rising order. */
export function divisorsOf(whole: number): number[] {
  const divisors = [];
  for (let divisor = 1; divisor <= whole; divisor++) if (whole % divisor === 0) divisors.push(divisor);
  return divisors;
}

export const minOf = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const maxOf = (a: bigint, b: bigint): bigint => (a > b ? a : b);
export const sumOf = (numbers: Iterable<number>): number => [...numbers].reduce((sum, number) => sum + number, 0);

/** The index of a word's lowest set bit. The word must not be 0. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** The index of a word's highest set bit; -1 for 0. */
export function highestBit(word: number): number {
  return 31 - Math.clz32(word);
}

/** A word whose lowest `count` bits are set, for a count from 0 up. */
export function lowBits(count: number): number {
  return count >= 32 ? -1 : ~(-1 << count);
}

/** Counts set bits by summing pairs, then nibbles, then bytes. */
export function bitCount(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
