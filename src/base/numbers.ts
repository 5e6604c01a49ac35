// Numbers as people type them. Each parser gives undefined for text that it does not accept.

/** Far past any run that could end, yet quick to work out and to print. */
const MAX_DIGITS = 300;

/** A whole number as 1000000, 1_000_000, 1e6, 2.5e6 or 2^20. */
export function parseWhole(text: string): bigint | undefined {
  const plain = text.trim().replace(/(?<=\d)_(?=\d)/g, "");
  const [, base, power] = /^(\d+)(?:\^|\*\*)(\d+)$/.exec(plain) ?? [];
  if (base) {
    const digits = Number(power) * Math.log10(Math.max(2, Number(base)));
    return digits <= MAX_DIGITS ? BigInt(base) ** BigInt(power) : undefined;
  }
  const [, units, fraction = "", exponent = "0"] = /^(\d+)(?:(?:\.(\d+))?e\+?(\d+))?$/i.exec(plain) ?? [];
  if (!units || units.length + Number(exponent) > MAX_DIGITS + 1) return undefined;
  const scaled = BigInt(units + fraction) * 10n ** BigInt(exponent);
  const divisor = 10n ** BigInt(fraction.length);
  return scaled % divisor === 0n ? scaled / divisor : undefined;
}

export function wholeBetween(least: number, most: number): (text: string) => number | undefined {
  return (text) => {
    const value = parseWhole(text);
    return value !== undefined && value >= least && value <= most ? Number(value) : undefined;
  };
}

export function parseSize(text: string): { width: number; height: number } | undefined {
  const sides = text.split(/[x×]/i).map(wholeBetween(1, Number.MAX_SAFE_INTEGER));
  const [width, height] = sides.length === 1 ? [sides[0], sides[0]] : sides;
  return width && height && sides.length <= 2 ? { width, height } : undefined;
}
