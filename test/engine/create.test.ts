import { afterEach, expect, test, vi } from "vitest";
import { createUniverse, loadEngines } from "../../src/engine/create.js";
import { ENGINES } from "../../src/engine/registry.js";
import { PLANE, picture } from "../support/reference.js";
import { blinkerField, expectToHold, GLIDER } from "../support/universes.js";
import { patternOf } from "../support/worlds.js";

const glider = (options) => patternOf(picture(GLIDER), options);
const torus = (side) => ({ edge: "wrap", width: side, height: side });
const unheardOf = { ...glider().rule, id: "Unheard", transitions: [{ kind: "unheard-of" }] };

afterEach(() => vi.restoreAllMocks());

test.each([
  [PLANE, "tiles"],
  [torus(64), "grid"],
  [torus(16384), "tiles"],
  [torus(2e9), "tiles"],
])("a glider on %j starts on the %s engine", async (grid, engine) => {
  expect((await createUniverse(glider({ grid }))).engine).toBe(engine);
});

test("a macrocell starts on HashLife if it has far to go", async () => {
  const engineFor = async (lastGeneration) => (await createUniverse(blinkerField(6), { lastGeneration })).engine;
  expect([await engineFor(1000n), await engineFor(2n ** 20n)]).toEqual(["tiles", "hashlife"]);
});

test("a short job loads one engine, and a long one all that it may need", async () => {
  const loads = ENGINES.map((engine) => vi.spyOn(engine, "load"));
  const loaded = () => ENGINES.filter((_, index) => loads[index].mock.calls.length > 0).map(({ name }) => name);
  await createUniverse(glider(), { lastGeneration: 100n });
  expect(loaded()).toEqual(["tiles"]);
  await createUniverse(glider(), { lastGeneration: 10n ** 6n });
  expect(loaded()).toEqual(["window", "tiles", "hashlife"]);
});

test("loaded engines make any number of universes with no waiting", async () => {
  const pattern = glider({ grid: torus(20) });
  const start = await loadEngines(pattern.rule, pattern.grid);
  const [first, second] = [start(pattern), start(pattern)];
  first.advance(4n);
  expectToHold(first, picture(GLIDER, { x: 1, y: 1 }));
  expectToHold(second, picture(GLIDER));
});

test.each([
  ["hashlife", glider({ grid: torus(9) }), /infinite plane.*9x9 torus; use --engine auto or bitboard/],
  ["bitboard", blinkerField(60), /too large.*--engine auto or hashlife/s],
  ["auto", { ...glider(), rule: unheardOf }, /no engine runs Unheard/],
])("--engine %s says why it cannot run a job", async (engine, pattern, message) => {
  await expect(createUniverse(pattern, { engine })).rejects.toThrow(message);
});

test("a new row of the registry is found, and named when another engine is asked for", async () => {
  const universe = { engine: "new", restore() {} };
  ENGINES.push({
    name: "new",
    option: "bitboard",
    supports: (rule) => rule === unheardOf,
    load: async () => () => universe,
  });
  const pattern = { ...glider(), rule: unheardOf };
  const [found, refused] = await Promise.allSettled([
    createUniverse(pattern),
    createUniverse(pattern, { engine: "hashlife" }),
  ]);
  ENGINES.pop();
  expect(found.value.engine).toBe("new");
  expect(refused.reason.message).toBe("HashLife cannot run the rule Unheard; use --engine auto or bitboard");
});
