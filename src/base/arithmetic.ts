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
