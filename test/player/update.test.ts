import fc from "fast-check";
import { expect, test } from "vitest";
import { createUniverse } from "../../src/engine/create.js";
import { catalogue } from "../../src/load/catalogue.js";
import { load } from "../../src/load/load.js";
import { World } from "../../src/player/document/world.js";
import { BINDINGS, BOARD_GROUPS } from "../../src/player/keys.js";
import { openingState } from "../../src/player/opening.js";
import { stampOf } from "../../src/player/stamp.js";
import { update } from "../../src/player/update.js";
import { statusLine } from "../../src/player/view/status.js";
import { view } from "../../src/player/view/view.js";
import { Palette } from "../../src/render/palette.js";
import { Shades } from "../../src/render/shades.js";
import { THEMES } from "../../src/render/theme.js";

const size = fc.record({ columns: fc.integer({ min: 1, max: 130 }), rows: fc.integer({ min: 1, max: 40 }) });
const key = fc.constantFrom(...BINDINGS.flatMap(({ keys }) => Object.keys(keys)), "y", "g", "é", "constructor");
const mouse = fc.record({
  kind: fc.constant("mouse"),
  action: fc.constantFrom("press", "drag", "release", "hover", "wheel-up", "wheel-down"),
  button: fc.constantFrom("left", "right"),
  column: fc.nat(140),
  row: fc.nat(50),
});

test.each(["siege", "glider"])("any events on %s, at any size, leave a screen that can be drawn", async (name) => {
  const { pattern } = await load({ kind: "name", name });
  const world = new World(await createUniverse(pattern), pattern);
  const stamp = stampOf(name, pattern, pattern.rule);
  const shades = new Shades(new Palette(THEMES.plain, 0), pattern.rule);
  const opening = { mode: "edit", title: name, notes: ["a note"], library: catalogue() };
  const event = fc.oneof(
    { arbitrary: key.map((key) => ({ kind: "key", key })), weight: 6 },
    mouse,
    size.map((size) => ({ kind: "resize", size })),
    fc.constantFrom({ kind: "previewed", stamp }, { kind: "paste-read", stamp }),
  );
  fc.assert(
    fc.property(size, fc.array(event, { maxLength: 40, size: "max" }), (size, events) => {
      let state = openingState(pattern, { ...opening, size });
      for (const each of events) {
        state = update(state, each, world).state;
        expect(view(state, world, world.universe, shades).changesFrom(undefined)).not.toMatch(/undefined|NaN/);
      }
    }),
    { numRuns: 40 },
  );
});

test("no key on the board has two meanings", () => {
  const groups = [...BOARD_GROUPS, "Anywhere"];
  const keys = BINDINGS.filter(({ group }) => groups.includes(group)).flatMap(({ keys }) => Object.keys(keys));
  expect(keys).toEqual([...new Set(keys)]);
});

test("a stamp keeps the states that the rule shares, and makes other live cells plain", async () => {
  const bytes = Buffer.from("x = 3, y = 1, rule = Invasion\nABC!");
  const { pattern } = await load({ kind: "bytes", bytes, label: "" });
  const conway = (await load({ kind: "empty" })).pattern.rule;
  const runsUnder = (rule) => {
    const { cells } = stampOf("", pattern, rule);
    return [...cells.rows(cells.bounds)][0].runs;
  };
  expect(runsUnder(pattern.rule)).toEqual([0, 1, 1, 1, 1, 2, 2, 1, 3]);
  expect(runsUnder(conway)).toEqual([0, 2, 1]);
});

test("the status line says rewinding until a step back has arrived", async () => {
  const { pattern } = await load({ kind: "name", name: "glider" });
  const world = new World(await createUniverse(pattern), pattern);
  const state = openingState(pattern, { mode: "edit", title: "", notes: [], size: { columns: 80, rows: 24 } });
  const firstWord = () => statusLine(state, world, 78, false)[0][0];
  world.stride(10n);
  world.work(Infinity);
  world.step(-1n);
  expect(firstWord()).toBe("rewinding");
  world.work(Infinity);
  expect(firstWord()).toBe("paused");
});
