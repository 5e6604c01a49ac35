// The bundled models do what their comments claim.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { createUniverse, loadPattern, parsePattern, randomSoup, writePattern } from "../../src/index.js";
import { BUNDLED_MODELS } from "../../src/rules/model/bundled.js";
import { ROOT } from "../support/cli.js";

const square = (side) => ({ width: side, height: side });
const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** Gives what `read` makes of a model's run. */
async function running(name, options, read) {
  const universe = await createUniverse(await loadPattern(name, { seed: 1, ...options }), { threads: 1 });
  try {
    return read(universe, (state) => Number(universe.count(state)));
  } finally {
    universe.dispose();
  }
}

test("the folder holds the listed models, each short, described and credited", () => {
  expect(fs.readdirSync(`${ROOT}/models`).sort()).toEqual(BUNDLED_MODELS.map((name) => `${name}.model`).sort());
  for (const name of BUNDLED_MODELS) {
    const text = fs.readFileSync(`${ROOT}/models/${name}.model`, "utf8");
    expect(text, name).toMatch(/^# [\s\S]*\(\d{4}\)/);
    expect(text.split("\n").length, name).toBeLessThanOrEqual(30);
  }
});

test("fire crosses half of all forests at the threshold of site percolation, 0.5927", async () => {
  const SIDE = 128;
  const shareCrossed = async (cover) => {
    let crossed = 0;
    for (const seed of seeds(60)) {
      const options = { seed, size: square(SIDE), parameters: { cover } };
      crossed += await running("wildfire", options, (universe, count) => {
        while (count("fire") > 0) universe.step(50);
        const farSide = universe.toPattern().crop({ x: SIDE / 2 - 1, y: -SIDE / 2, width: 1, height: SIDE });
        return [...farSide.cells()].some(({ state }) => state > 1) ? 1 : 0;
      });
    }
    return crossed / 60;
  };
  expect(await shareCrossed(0.57)).toBeLessThan(0.15);
  expect(Math.abs((await shareCrossed(0.593)) - 0.5)).toBeLessThan(0.2);
  expect(await shareCrossed(0.615)).toBeGreaterThan(0.85);
});

test.each([0.2, 0.45, 0.55, 0.8])("under rule 184, the flow is the lesser of cars and gaps, with cars = %s", (cars) =>
  running("traffic", { size: { width: 500, height: 1 }, parameters: { cars } }, (universe, count) => {
    const atStart = Number(universe.population);
    universe.step(251);
    expect([Number(universe.population), count("moving")]).toEqual([atStart, Math.min(atStart, 500 - atStart)]);
  }),
);

test("an opinion wins as often as its share", async () => {
  let wins = 0;
  for (const seed of seeds(200)) {
    wins += await running("voter", { seed, size: square(4), parameters: { share: 0.25 } }, (universe, count) => {
      while (count("red") % 16 !== 0) universe.step(20);
      return count("red") / 16;
    });
  }
  // The standard deviation is 6.
  expect(Math.abs(wins - 50)).toBeLessThan(20);
});

test("the epidemic lasts only if immunity wanes", async () => {
  const sickAtLast = (parameters) =>
    running("epidemic", { parameters }, (universe, count) => {
      universe.step(500);
      return count("sick");
    });
  expect(await sickAtLast({})).toBeGreaterThan(100);
  expect(await sickAtLast({ waning: 0 })).toBe(0);
});

test.each(["tribes", "rock-paper-scissors", "predator-prey"])("%s goes on changing, with its species alive", (name) =>
  running(name, { size: { width: 160, height: 90 } }, (universe) => {
    universe.step(300);
    const before = universe.toPattern();
    universe.step(7);
    expect(universe.toPattern().equals(before)).toBe(false);
    expect(Object.values(universe.species).filter((count) => count < 100n)).toEqual([]);
  }),
);

test("the snowflake has the sixfold symmetry of its hexagons", () =>
  running("snowflake", {}, (universe) => {
    universe.step(80);
    const flake = universe.toPattern();
    expect(flake.population).toBeGreaterThan(500n);
    expect([...flake.cells()].filter(({ x, y, state }) => flake.get(x - y, x) !== state)).toEqual([]);
  }));

test("a program reads a model's parameters and seed, and is told what it has misnamed", async () => {
  const { rule } = await loadPattern("glider", { rule: "voter", seed: 5, parameters: { Conform: 2 } });
  const states = ["empty", "red", "blue"];
  expect(rule).toEqual({ id: "voter.model", states, parameters: { share: 0.5, conform: 2 }, seed: 5 });
  await expect(loadPattern("voter", { parameters: { share: "1" } })).rejects.toMatchObject({ code: "usage" });
  await expect(loadPattern("voter", { parameters: { shore: 1 } })).rejects.toThrow(/did you mean share/);
  await expect(running("voter", {}, (_, count) => count("green"))).rejects.toThrow(/must be red or blue/);
});

describe("a model's own start", () => {
  const STATES = "let p = 0.2\nstate a\nscenery b\nstate c\n";
  const pictureOf = async (text, options) =>
    (await writePattern(await parsePattern(STATES + text, { seed: 1, ...options }), "cells")).replace(/^!.*\n/gm, "");

  test("is the same for a seed in every release", async () => {
    const text = `${STATES}grid 70x45\nstart c p, a 0.5, b 1e-1`;
    const cells = JSON.parse(await writePattern(await parsePattern(text, { seed: 2 ** 40 + 7 }), "json")).cells;
    expect(createHash("sha1").update(JSON.stringify(cells)).digest("hex")).toBe(
      "d73b7a132c1e4146d61443add362fffbd73ecd74",
    );
  });

  test("gives each state its share", async () => {
    const universe = await createUniverse(
      await parsePattern(`${STATES}grid 500\nstart c p, empty 0.1, a 0.5`, { seed: 1 }),
    );
    const shares = ["a", "b", "c"].map((state) => Number(universe.count(state)) / 500 ** 2);
    expect(shares).toEqual([expect.closeTo(0.5, 2), 0, expect.closeTo(0.2, 2)]);
    universe.dispose();
  });

  test("has its places set in order, over the shares", async () => {
    const places = "start b at top\nstart c at left, empty at right\nstart b at bottom, c at centre";
    expect(await pictureOf(`grid 5x4 dead\n${places}\nstart a 1`)).toBe("CBBB.\nCAAA.\nCACA.\nBBBBB\n");
  });

  test("has its own grid, unless another is asked for", async () => {
    const gridOf = async (line, options) => (await parsePattern(STATES + line, { seed: 1, ...options })).grid;
    expect(await gridOf("")).toEqual({ edge: "wrap", ...square(100) });
    expect(await gridOf("grid 8 mirror", { size: square(9) })).toEqual({ edge: "mirror", ...square(9) });
    expect(await gridOf("grid 8 mirror", { edge: "dead" })).toEqual({ edge: "dead", ...square(8) });
    expect(await gridOf("grid dead")).toEqual({ edge: "dead", ...square(100) });
    expect(await pictureOf("grid 3x2 infinite\nstart a 1")).toBe("AAA\nAAA\n");
    expect((await gridOf("grid 3x2 infinite")).edge).toBe("infinite");
  });

  test("gives way to a density, but for its places", async () => {
    const forest = await randomSoup({ rule: "wildfire", density: 1, size: square(10), seed: 1 });
    expect([...forest.cells()].map(({ state }) => state).join("")).toBe("2111111111".repeat(10));
  });
});
