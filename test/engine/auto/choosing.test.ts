// How well `auto` chooses. Its engines here do no work, but move a made-up clock on by what their steps would cost.
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { AutoUniverse } from "../../../src/engine/auto/auto.js";
import { picture } from "../../support/reference.js";
import { blinkerField, GLIDER } from "../../support/universes.js";
import { patternOf } from "../../support/worlds.js";

const HAND_OVER_MS = 2;
let clock = 0;
/** The time in which the process had no core. */
let waited = 0;
let populationAt = (_generation) => 1000n;
let handOverAt = (_generation) => HAND_OVER_MS;

beforeEach(() => {
  clock = 0;
  waited = 0;
  populationAt = () => 1000n;
  handOverAt = () => HAND_OVER_MS;
  // A mock function would record millions of calls.
  vi.stubGlobal("performance", { now: () => clock + waited });
  vi.stubGlobal("process", { ...process, cpuUsage: () => ({ user: 1000 * clock, system: 0 }) });
});
afterEach(() => vi.unstubAllGlobals());

/** `pace` gives the milliseconds that a generation takes. A stepper's workload is its generation. */
function timedEngine(name, pace, estimate = pace) {
  const isStepper = name !== "hashlife";
  const make = (grid) => {
    return {
      engine: name,
      grid,
      get population() {
        return populationAt(this.generation);
      },
      get cost() {
        const at = Number(this.generation);
        return isStepper ? { step: estimate(at), handOver: handOverAt(at) } : undefined;
      },
      activeCells() {
        return Number(this.generation);
      },
      advance(target, deadline) {
        const now = pace(Number(this.generation));
        const steps = Math.min(
          Number(target - this.generation),
          Math.max(1, Math.ceil((deadline - performance.now()) / now)),
        );
        clock += steps * now;
        this.generation += BigInt(steps);
      },
      digest() {
        return Number(this.generation);
      },
      snapshot() {
        return { generation: this.generation, cells: this.cells };
      },
      restore(snapshot) {
        if (snapshot.generation > 0n) clock += handOverAt(Number(snapshot.generation));
        Object.assign(this, { generation: snapshot.generation, cells: snapshot.cells });
      },
      dispose() {},
    };
  };
  const stepCost = isStepper ? ({ activeCells }) => estimate(activeCells) : undefined;
  return { name, option: isStepper ? "bitboard" : "hashlife", stepCost, make };
}

function timeTaken(target, engines, stride = target) {
  const pattern = patternOf(picture(GLIDER));
  const universe = new AutoUniverse(pattern.rule, pattern.grid, pattern, engines);
  while (universe.generation < target) universe.advance(BigInt(Math.min(target, Number(universe.generation) + stride)));
  return clock;
}

describe("between a stepper and HashLife, auto", () => {
  const both = (tiles, hashlife) => [timedEngine("tiles", tiles), timedEngine("hashlife", hashlife)];
  const steady = (pace) => () => pace;

  test.each([100, 1e4, 1e6])("loses little on %i generations that suit the stepper", (target) => {
    expect(timeTaken(target, both(steady(0.05), steady(1)))).toBeLessThan(1.2 * 0.05 * target);
  });

  test("is not misled by a slow first turn", () => {
    const tiles = timedEngine("tiles", (at) => (at === 0 ? 20 : 0.02), steady(0.02));
    expect(timeTaken(2e4, [tiles, timedEngine("hashlife", steady(0.5))])).toBeLessThan(1.3 * 0.02 * 2e4);
  });

  test("goes straight to HashLife for a far target", () => {
    expect(
      timeTaken(
        1e9,
        both(steady(0.001), (at) => (at < 2e4 ? 0.005 : 1e-7)),
      ),
    ).toBeLessThan(250);
  });

  test("foresees that a breeder will slow the stepper down", () => {
    expect(
      timeTaken(
        2e4,
        both((at) => 0.002 + 2e-9 * at ** 2, steady(1e-3)),
      ),
    ).toBeLessThan(200);
  });

  test("hands a spacefiller over while that is still cheap", () => {
    handOverAt = (at) => 7e-6 * at ** 2;
    const engines = both((at) => 0.002 + 4e-6 * at, steady(1e-4));
    expect(timeTaken(2e4, engines)).toBeLessThan(100);
  });

  test("holds HashLife to the pace that a growing colony would have reached, not the one that it had", () => {
    populationAt = (generation) => 100n + generation ** 2n;
    const pattern = patternOf(picture(GLIDER));
    const engines = both((at) => 0.002 + 1e-7 * at ** 2, steady(0.3));
    const universe = new AutoUniverse(pattern.rule, pattern.grid, pattern, engines);
    const used = [];
    while (universe.generation < 20_000n) {
      universe.advance(20_000n, clock + 8);
      if (used.at(-1) !== universe.engine) used.push(universe.engine);
    }
    expect(used.slice(used.indexOf("hashlife"))).toEqual(["hashlife"]);
  });

  test("loses little on chaos that keeps spreading", () => {
    populationAt = (generation) => 100n + generation;
    const stepper = (at) => 0.001 + 2e-6 * at;
    const engines = both(stepper, (at) => 30 * stepper(at));
    expect(timeTaken(3e4, engines)).toBeLessThan(1.2 * 3e4 * stepper(1.5e4));
  });

  test("leaves chaos to the stepper, and what follows to HashLife", () => {
    expect(
      timeTaken(
        1e9,
        both(steady(0.05), (at) => (at < 1e5 ? 2 : 1e-8)),
      ),
    ).toBeLessThan(2.5 * 0.05 * 1e5);
  });

  test("tries HashLife again soon, in a short job whose chaos outlasts the first trial", () => {
    const engines = both(steady(0.0015), (at) => (at < 2e4 ? 0.02 : 1e-7));
    expect(timeTaken(1e6, engines)).toBeLessThan(0.25 * 0.0015 * 1e6);
  });

  test("goes back to the stepper when order turns to chaos", () => {
    expect(
      timeTaken(
        2e6,
        both(steady(0.05), (at) => (at < 1e6 ? 0.001 : 2)),
      ),
    ).toBeLessThan(1.3 * 0.05 * 1e6);
  });

  test("keeps to HashLife while it learns a large, regular pattern, in the player's short advances", () => {
    const pattern = blinkerField(13);
    const engines = both(steady(1), (at) => (at < 500 ? 3 : 0.003));
    const universe = new AutoUniverse(pattern.rule, pattern.grid, pattern, engines);
    while (clock < 5000) universe.advance(2n ** 40n, clock + 8);
    expect(universe.generation).toBeGreaterThan(3400 / 0.003);
  });

  test("does not blame HashLife for the time that a busy machine keeps it waiting", () => {
    const onBusyMachine = () => {
      waited += 50;
      return 0.025;
    };
    expect(timeTaken(1e5, both(steady(0.05), onBusyMachine))).toBeLessThan(1.1 * 0.025 * 1e5);
  });

  test("takes no step after a change of engine that used up the time", () => {
    const pattern = patternOf(picture(GLIDER));
    const universe = new AutoUniverse(pattern.rule, pattern.grid, pattern, both(steady(0.05), steady(0.001)));
    let before = 0n;
    while (universe.engine !== "hashlife") {
      before = universe.generation;
      universe.advance(2n ** 40n, clock + HAND_OVER_MS / 2);
    }
    expect(universe.generation).toBe(before);
  });

  test("goes back to the stepper when the population grows but the stepper's work does not", () => {
    populationAt = (generation) => 10n + generation;
    expect(timeTaken(1e6, both(steady(0.001), steady(0.01)))).toBeLessThan(1.3 * 0.001 * 1e6);
  });

  test("takes neither cold code nor a wavering estimate for a slow stepper", () => {
    populationAt = (generation) => 10n + generation;
    const pace = () => (clock < 10 ? 0.01 : 0.0002);
    const ant = timedEngine("bytes", pace, (at) => (at < 300 ? 0.0002 : 0.00028));
    expect(timeTaken(1e6, [ant, timedEngine("hashlife", steady(0.0012))])).toBeLessThan(1.4 * 0.0002 * 1e6);
  });

  test.each([1, 100])("tries HashLife in a run that comes %i generations at a time", (stride) => {
    expect(timeTaken(2e5, both(steady(0.05), steady(0.005)), stride)).toBeLessThan(1.5 * 0.005 * 2e5);
  });
});

describe("between a dense and a sparse stepper, auto", () => {
  const both = (sparse) => [timedEngine("dense", () => 0.1), timedEngine("sparse", sparse)];

  test("changes as a pattern thins", () => {
    expect(
      timeTaken(
        1e5,
        both((at) => (at < 5000 ? 0.3 : 0.001)),
      ),
    ).toBeLessThan(1.2 * (500 + 95));
  });

  test("changes as a pattern spreads", () => {
    expect(
      timeTaken(
        2e4,
        both((at) => (at < 1e4 ? 0.01 : 1)),
      ),
    ).toBeLessThan(1.2 * (100 + 1000));
  });

  test("does not spend its time changing when the estimates cannot settle", () => {
    const fickle = (at) => (Math.floor(at / 100) % 2 === 0 ? 0.05 : 0.2);
    expect(timeTaken(1e5, both(fickle))).toBeLessThan(1.3 * 0.1 * 1e5);
  });
});
