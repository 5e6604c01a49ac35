// A rule family and its engine are two table rows: every other folder must work with them unchanged.
import { PNG } from "pngjs";
import { afterAll, expect, test } from "vitest";
import { analyzePattern } from "../src/analysis/analyze.js";
import { eachCell, populationOf } from "../src/cells/cells.js";
import { cellsFrom } from "../src/cells/operations/make.js";
import { createUniverse } from "../src/engine/create.js";
import { digestOf } from "../src/engine/cycles/digest.js";
import { ENGINES } from "../src/engine/registry.js";
import { dumpFormatNamed } from "../src/export/dump-formats.js";
import { statsWriter } from "../src/export/stats/writers.js";
import { diagramOfCases } from "../src/rules/diagram/cases.js";
import { diagramRule } from "../src/rules/diagram/diagram-rule.js";
import { FAMILIES } from "../src/rules/parse.js";
import { Run } from "../src/run/run.js";
import { bytesOf, open, textOf } from "./support/files.js";
import { screenText } from "./support/screen-text.js";

const STATES = [
  { name: "bare", colour: "background", symbol: ".", isPopulation: false },
  { name: "spring", colour: [90, 220, 90], symbol: "p", isPopulation: true },
  { name: "summer", colour: [250, 220, 40], symbol: "u", isPopulation: true },
  { name: "autumn", colour: [230, 110, 30], symbol: "a", isPopulation: true },
  { name: "winter", colour: [170, 200, 255], symbol: "w", isPopulation: false },
] as const;
const seasonAfter = (state) => (state % 4) + 1;

/** Every cell moves one place to the right, and goes on to the next season. */
const SEASONS = diagramRule("Seasons", STATES, () =>
  diagramOfCases(STATES.length, [{ dx: -1, dy: 0 }], (_, { firstOf, where, some }) =>
    firstOf(...[1, 2, 3, 4].map((west) => where(some([west]), seasonAfter(west))), 0),
  ),
);

class SeasonsUniverse {
  engine = "seasons";
  rule = SEASONS;

  constructor(grid) {
    this.grid = grid;
  }
  get population() {
    return populationOf(SEASONS, this.cells);
  }
  get bounds() {
    return this.cells.bounds;
  }
  advance(target) {
    for (; this.generation < target; this.generation++) {
      const { x: left, y: top } = this.bounds;
      const next = ([x, y, state]) => ({ x: left + BigInt(x + 1), y: top + BigInt(y), state: seasonAfter(state) });
      this.cells = cellsFrom(Array.from(eachCell(this.cells), next));
    }
  }
  raster = (viewport, dots) => this.cells.raster(viewport, dots);
  count = (state) => this.cells.count(state);
  digest = () => digestOf(this.cells);
  snapshot = () => ({ generation: this.generation, cells: this.cells });
  restore = ({ generation, cells }) => Object.assign(this, { generation, cells });
  dispose() {}
}

FAMILIES.unshift((text) => (text === "Seasons" ? SEASONS : undefined));
// The other engines could run the rule too, so they are set aside.
const otherEngines = ENGINES.splice(0, Infinity, {
  name: "seasons",
  option: "bitboard",
  supports: (rule) => rule === SEASONS,
  load: async () => (grid) => new SeasonsUniverse(grid),
});

afterAll(() => {
  FAMILIES.shift();
  ENGINES.splice(0, Infinity, ...otherEngines);
});

const { pattern } = await open("x = 5, y = 1, rule = Seasons\nAABCD!");
const runTo = async (lastGeneration) => new Run(pattern, await createUniverse(pattern), { lastGeneration, every: 1n });
const dumped = async (format, written, options = {}) => (await dumpFormatNamed(format).writer())(written, options);

test("the new engine runs it, and agrees with its transition", async () => {
  const ours = await createUniverse(pattern);
  const make = await otherEngines.find(({ name }) => name === "bytes").load(SEASONS);
  const other = make(pattern.grid, {});
  other.restore(pattern);
  for (const universe of [ours, other]) universe.advance(7n);
  expect([ours.engine, ours.digest()]).toEqual(["seasons", other.digest()]);
  other.dispose();
});

test("stats", async () => {
  const columns = ["generation", "population", "state1", "state4", "x", "births"];
  const rows = (await statsWriter("csv"))(await runTo(3n), { columns, header: false });
  expect(textOf(rows)).toBe("0,4,2,1,0,0\n1,4,1,1,1,1\n2,4,1,1,2,1\n3,3,1,2,3,1\n");
});

test("dump", async () => {
  const run = await runTo(1n);
  Array.from(run.stops());
  expect(textOf(await dumped("rle", run.current))).toBe("#CXRLE Pos=1,0 Gen=1\nx = 5, y = 1, rule = Seasons\n2BCDA!\n");
  expect(textOf(await dumped("cells", run.current))).toMatch(/^uuawp$/m);
});

test("analyze", async () => {
  expect(await analyzePattern(pattern)).toMatchObject({ kind: "spaceship", period: 4n, dx: 4, dy: 0 });
});

test("PNG", async () => {
  const { data } = PNG.sync.read(bytesOf(await dumped("png", pattern, { margin: 0 })));
  const colours = [1, 2, 3, 4].map((pixel) => [...data.subarray(4 * pixel, 4 * pixel + 3)]);
  expect(colours).toEqual(SEASONS.states.slice(1).map(({ colour }) => colour));
});

test("the player's view", async () => {
  const size = { columns: 100, rows: 30 };
  expect(await screenText(pattern, size)).toContain("ppppuuaa░░");
  expect(await screenText(pattern, size)).toMatch(/Seasons.*spring|spring.*Seasons/s);
  expect(await screenText(pattern, size, 3)).toContain("2;230;110;30");
});
