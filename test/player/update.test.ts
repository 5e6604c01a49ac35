import fc from "fast-check";
import { expect, test } from "vitest";
import { LifeError } from "../../src/base/error.js";
import { contains } from "../../src/cells/box.js";
import { catalogue } from "../../src/load/catalogue.js";
import { load } from "../../src/load/load.js";
import { gridBox } from "../../src/pattern/grid.js";
import { Document } from "../../src/player/document/document.js";
import { BINDINGS, BOARD_GROUPS } from "../../src/player/keys.js";
import { openingModel } from "../../src/player/opening.js";
import { update } from "../../src/player/update.js";
import { Renderer } from "../../src/player/view/renderer.js";
import { statusLine } from "../../src/player/view/status.js";
import { screenText } from "../support/screen-text.js";

const library = catalogue();

async function open(name, size, options) {
  const { pattern } = await load({ kind: "name", name }, options);
  const document = await Document.open(pattern, { title: name, notes: ["a note"] }, { threads: 1 });
  return openingModel(document, { mode: "edit", size, library });
}

/** The model after an event and all that it does to the document. */
async function after(model, event) {
  let { model: next, effects } = update(model, event);
  for (const { kind, run } of effects) {
    if (kind === "task") next = await after(next, { kind: "outcome", action: await run(next.document) });
    if (kind !== "steer") continue;
    run(next.document);
    next = await after(next, { kind: "moved", isMet: next.document.playback.work(Infinity) });
  }
  return next;
}

const size = fc.record({ columns: fc.integer({ min: 1, max: 130 }), rows: fc.integer({ min: 1, max: 40 }) });
/** All but those that lead to a file. */
const KEYS = BINDINGS.flatMap(({ keys }) => Object.keys(keys)).filter(
  (key) => !["ctrl-s", "S", "q", "ctrl-c", ":"].includes(key),
);
const key = fc.constantFrom(...KEYS, ..."vvVVmmyyPPé", "constructor");
const mouse = fc.record({
  kind: fc.constant("mouse"),
  action: fc.constantFrom("press", "drag", "release", "hover", "wheel-up", "wheel-down"),
  button: fc.constantFrom("left", "right"),
  hasModifier: fc.boolean(),
  column: fc.nat(140),
  row: fc.nat(50),
});
const event = fc.oneof(
  { arbitrary: key.map((key) => ({ kind: "key", key })), weight: 8 },
  { arbitrary: mouse, weight: 2 },
  size.map((size) => ({ kind: "resize", size })),
  fc.constant({ kind: "paste", text: "3o$o!" }),
);

test.each([
  ["glider", { rule: "invasion", size: { width: 12, height: 7 } }],
  ["glider", {}],
])("any events on a %s with %j keep all on the grid, and leave a screen that can be drawn", async (name, options) => {
  await fc.assert(
    fc.asyncProperty(size, fc.array(event, { maxLength: 50, size: "max" }), async (size, events) => {
      const renderer = new Renderer(0);
      let model = await open(name, size, options);
      for (const each of events) {
        model = await after(model, each).catch((error) => (error instanceof LifeError ? model : Promise.reject(error)));
        const { grid, selection } = model.document;
        for (const area of [selection ?? [], model.document.present().cells.bounds].flat()) {
          expect(contains(gridBox(grid, area), area)).toBe(true);
        }
        expect(renderer.render(model).lines().join()).not.toMatch(/undefined|NaN/);
      }
    }),
    { numRuns: 8 },
  );
});

const keysIn = (groups) =>
  BINDINGS.filter(({ group }) => groups.includes(group)).flatMap(({ keys }) => Object.keys(keys));

test("no key on the board has two meanings, even while there is a selection", () => {
  const keys = keysIn([...BOARD_GROUPS, "Anywhere", "selection"]);
  expect(keys).toEqual([...new Set(keys)]);
});

test("the status line says rewinding until a step back has arrived", async () => {
  const model = await open("glider", { columns: 80, rows: 24 });
  const { document } = model;
  const firstWords = () => statusLine(model, 78, false)[0][0];
  document.goTo(10n, "travel");
  expect(firstWords()).toBe("going to 10");
  document.playback.work(Infinity);
  document.goTo(9n, "step");
  expect(firstWords()).toBe("rewinding");
  document.playback.work(Infinity);
  expect(firstWords()).toBe("paused");
});

test("a pattern's screen can be had as text, with no terminal", async () => {
  const { pattern } = await load({
    kind: "bytes",
    bytes: Buffer.from("x = 3, y = 1, rule = Invasion\nABC!"),
    label: "",
  });
  const text = await screenText(pattern, { columns: 80, rows: 24 });
  expect(text).toContain("RRBB##");
  expect(text).toContain("population 2  red 1  blue 1");
});
