const BARS = "▁▂▃▄▅▆▇█";

/** A bar for each of the last `width` values, from the least of them to the greatest. */
export function sparkline(values: readonly number[], width: number): string {
  const shown = values.slice(-width);
  const least = Math.min(...shown);
  const range = Math.max(...shown) - least || 1;
  return shown.map((value) => BARS[Math.round(((value - least) / range) * (BARS.length - 1))]).join("");
}
