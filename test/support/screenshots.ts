// Seeded screenshots of a board, as harsh as those that people bring: scaled, blurred, noisy, cropped and covered.
import { pngFile } from "./files.js";

const PATTERNS = {
  blinker: ["OOO"],
  block: ["OO", "OO"],
  beacon: ["OO..", "OO..", "..OO", "..OO"],
  glider: [".O.", "..O", "OOO"],
  beehive: [".OO.", "O..O", ".OO."],
  toad: [".OOO", "OOO."],
  acorn: [".O.....", "...O...", "OO..OOO"],
  ship: [".O..O", "O....", "O...O", "OOOO."],
};
/** Paper, ink and grid lines. */
// biome-ignore format: a scheme to a line
const SCHEMES = [
  [[255, 255, 255], [0, 0, 0], [198, 198, 198]],
  [[255, 255, 255], [0, 0, 0], [60, 60, 60]],
  [[48, 48, 48], [255, 255, 255], [80, 80, 80]],
  [[126, 126, 126], [255, 255, 0], [153, 153, 153]],
  [[0, 0, 0], [40, 230, 90], [40, 40, 40]],
  [[250, 244, 228], [40, 70, 160], [215, 210, 196]],
];

function randomOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Weights for each new pixel, over the old ones: a Gaussian of the given width, in old pixels. */
function resampled(rows, length, scale, width) {
  return rows.map((row) =>
    Array.from({ length }, (_, at) => {
      const centre = (at + 0.5) / scale - 0.5;
      const pixelAt = (index) => row[Math.max(0, Math.min(row.length - 1, index))];
      if (width === 0) return pixelAt(Math.round(centre));
      const sum = [0, 0, 0];
      let total = 0;
      for (let index = Math.floor(centre - 3 * width); index <= Math.ceil(centre + 3 * width); index++) {
        const weight = Math.exp(-(((index - centre) / width) ** 2) / 2);
        for (let channel = 0; channel < 3; channel++) sum[channel] += weight * pixelAt(index)[channel];
        total += weight;
      }
      return sum.map((channel) => channel / total);
    }),
  );
}

const transposed = (rows) => rows[0].map((_, x) => rows.map((row) => row[x]));

/** A picture, the rows of the pattern that it shows, and how it was made. */
export function harshScreenshot(seed) {
  const random = randomOf(seed);
  const between = (least, most) => least + Math.floor(random() * (most - least + 1));
  const pick = (list) => list[between(0, list.length - 1)];
  const soup = (width, height, density) =>
    Array.from({ length: height }, () =>
      Array.from({ length: width }, () => (random() < density ? "O" : ".")).join(""),
    );

  const name = pick([...Object.keys(PATTERNS), "blinker", "soup", "soup", "soup", "soup"]);
  const rows = PATTERNS[name] ?? ["O", ...soup(between(6, 18), between(5, 12), pick([0.1, 0.3, 0.45]))];
  const isTight = random() < 0.3;
  const [left, top, right, bottom] = [0, 0, 0, 0].map(() => (isTight ? 0 : between(1, 4)));
  const [paper, ink, line] = pick(SCHEMES);
  const style = {
    name,
    isTight,
    ink,
    pitch: between(4, 14),
    shape: pick(["solid", "solid", "lines", "lines", "gaps", "discs"]),
    scale: pick([1, 1, 0.75, 1.25, 1.5, 0.8 + random()]),
    blur: pick([0, 0, 0.5, 0.5, 0.9, 1.4]),
    noise: pick([0, 0, 0, 5]),
    extra: isTight ? "none" : pick(["none", "none", "none", "cut", "cut", "page", "toolbar", "pointer"]),
  };
  const { pitch, shape, scale, blur, noise, extra } = style;
  const size = [left + right + Math.max(...rows.map((row) => row.length)), top + bottom + rows.length];
  const [width, height] = size.map((cells) => cells * pitch + Number(shape === "lines"));
  const border = () => (extra === "cut" ? -between(0, pitch - 1) : extra === "page" ? between(3, 30) : 0);
  const borders = [border(), extra === "toolbar" ? between(12, 24) : border(), border(), border()];
  const pointer = [between(0, width - 6), between(0, height - 9)];

  const colourAt = (x, y) => {
    if (extra === "toolbar" && y < 0)
      return y < -3 && y > -9 && x % 5 < 2 && x < width / 2 ? [250, 250, 250] : [60, 90, 170];
    if (x < 0 || y < 0 || x >= width || y >= height) return [225, 232, 240];
    const [dx, dy] = [x - pointer[0], y - pointer[1]];
    if (extra === "pointer" && dx >= 0 && dy < 12 && dx <= dy * 0.7)
      return dx < 1 || dx > dy * 0.7 - 1 ? [255, 255, 255] : [0, 0, 0];
    const isBetween = x % pitch === 0 || y % pitch === 0;
    if (isBetween && shape !== "solid" && shape !== "discs") return shape === "lines" ? line : paper;
    const isOutside =
      shape === "discs" && Math.hypot(...[x, y].map((at) => (at % pitch) + 0.5 - pitch / 2)) > pitch * 0.45;
    return rows[Math.floor(y / pitch) - top]?.[Math.floor(x / pitch) - left] === "O" && !isOutside ? ink : paper;
  };
  const drawn = Array.from({ length: height + borders[1] + borders[3] }, (_, y) =>
    Array.from({ length: width + borders[0] + borders[2] }, (_, x) => colourAt(x - borders[0], y - borders[1])),
  );
  const stretch = (lines) => transposed(resampled(lines, Math.round(lines[0].length * scale), scale, blur));
  const pixels = stretch(stretch(drawn));
  const noisy = (channel) => Math.max(0, Math.min(255, Math.round(channel + (2 * random() - 1) * noise)));
  const lines = pixels.map((row) => row.flat().map(noisy));
  return { png: pngFile({ width: pixels[0].length, height: pixels.length, colourType: 2 }, lines), rows, style };
}
