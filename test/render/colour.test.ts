import fc from "fast-check";
import { expect, test } from "vitest";
import { box } from "../../src/cells/box.js";
import { TileBuilder } from "../../src/cells/tiles/builder.js";
import { THEME_NAMES } from "../../src/export/options.js";
import { pictureLines } from "../../src/render/blocks.js";
import { GHOST, Shades } from "../../src/render/board/shades.js";
import { BLACK, contrast, LEAST_CONTRAST, paletteRgb, WHITE } from "../../src/render/colour.js";
import { Palette } from "../../src/render/palette.js";
import { pictureColours, stateColours, THEMES } from "../../src/render/theme.js";

const ruleOf = (colours) => ({
  species: [],
  states: [[48, 48, 48], ...colours].map((colour, state) => ({ name: `${state}`, colour, isPopulation: state > 0 })),
});
const WIRES = [[0, 128, 255], WHITE, [255, 128, 0]];

test("a rule's colours are exact on the dark theme, and the nearest in a palette", () => {
  expect(pictureColours("dark", ruleOf(WIRES))).toEqual([THEMES.dark.empty.rgb, ...WIRES]);
  const colours = stateColours(THEMES.dark, ruleOf(WIRES)).slice(1);
  expect(colours.map(({ of256 }) => of256)).toEqual([33, 231, 208]);
  expect(colours.map(({ of16 }) => of16)).toEqual([6, 15, 3]);
});

test.each(THEME_NAMES)("any colour shows on %s, at every depth and in pictures", (name) => {
  const { empty } = THEMES[name];
  const channel = fc.oneof(fc.nat(255), fc.constantFrom(0, 16, 250, 255));
  const behind = (index) => (index === undefined ? [BLACK, WHITE] : [paletteRgb(index)]);
  const shows = (rgb, backgrounds) => backgrounds.every((each) => contrast(rgb, each) >= LEAST_CONTRAST);
  fc.assert(
    fc.property(fc.tuple(channel, channel, channel), (rgb) => {
      const [, colour] = stateColours(THEMES[name], ruleOf([rgb]));
      expect(shows(pictureColours(name, ruleOf([rgb]))[1], [empty.rgb])).toBe(true);
      expect(shows(colour.rgb, name === "plain" ? [BLACK, WHITE] : [empty.rgb])).toBe(true);
      expect(shows(paletteRgb(colour.of256), behind(empty.of256))).toBe(true);
      expect(shows(paletteRgb(colour.of16), behind(empty.of16))).toBe(true);
    }),
    { numRuns: 50 },
  );
});

test("a few colours that are close stay apart at 16 colours", () => {
  const reds = [255, 240, 225].map((red) => [red, 0, 0]);
  expect(new Set(stateColours(THEMES.dark, ruleOf(reds)).map(({ of16 }) => of16)).size).toBe(4);
});

test("the last of 256 states has its own colour, and so does a stamp", () => {
  const rule = ruleOf(Array.from({ length: 255 }, (_, index) => [200, index, 0]));
  const shades = new Shades(new Palette(THEMES.dark, 3), rule);
  expect(shades.style(255, 0).ink).toBe("\x1b[38;2;200;254;0m");
  expect(shades.style(GHOST, 0).ink).toBe(`\x1b[38;2;${THEMES.dark.pointer.rgb.join(";")}m`);
});

test("frames of blocks are in the rule's colours", () => {
  const builder = new TileBuilder();
  builder.fill(0, 0, 1, 1);
  builder.fill(0, 1, 1, 3);
  const frame = (level) => [...pictureLines(builder.build(), box(0, 0, 1, 2), ruleOf(WIRES), level)].join();
  expect(frame(3)).toBe("\x1b[48;2;255;128;0m\x1b[38;2;0;128;255m▀\x1b[39m\x1b[49m");
  expect(frame(0)).toBe("█");
});
