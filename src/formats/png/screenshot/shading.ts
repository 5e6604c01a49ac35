import { type Bitmap, isOpaque, lumaOf } from "../image.js";
import type { Shading } from "../inks.js";

const LEAST_CONTRAST = 16;

/** Parts a screenshot's cells midway between its darkest and its lightest. They are light on dark if that is plain. */
export function shadingOf({ pixels, width, height }: Bitmap, invert: boolean): Shading {
  const lumas = Float32Array.from(pixels.filter(isOpaque), lumaOf).sort();
  const [darkest, lightest] = [lumas[0], lumas[lumas.length - 1]];
  // On a transparent background, which leaves few tones or only one, every opaque cell is alive.
  const isOnTransparent = lumas.length * 2 < pixels.length || !(lightest - darkest > LEAST_CONTRAST);
  if (isOnTransparent) return { threshold: invert ? 0 : 256, invert };
  const threshold = (darkest + lightest) / 2;
  const darkShareOf = (some: Int32Array) =>
    some.filter((pixel) => isOpaque(pixel) && lumaOf(pixel) < threshold).length / some.length;
  const isOnBorder = (_: number, at: number) =>
    at < width || at >= width * (height - 1) || at % width === 0 || at % width === width - 1;
  const darkShare = darkShareOf(pixels);
  const isDark = darkShare > 0.7 || (darkShare > 0.5 && darkShareOf(pixels.filter(isOnBorder)) > 0.9);
  return { threshold, invert: invert || isDark };
}
