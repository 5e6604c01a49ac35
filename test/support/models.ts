// Models for the engines' tests, as plain data that becomes both a Rule and a rule for the reference stepper.
//
// A model is { states, lines }. A line is { from, to, counts, chance }: each count is [places in the 3×3 block, states],
// and `chance` is a function of their values.
import fc from "fast-check";
import { steppingOf } from "../../src/rules/counting/step.js";
import { countTableOf } from "../../src/rules/counting/table.js";
import { drawOf } from "./draws.js";

export const MOORE = [0, 1, 2, 3, 5, 6, 7, 8];
const VON_NEUMANN = [1, 3, 5, 7];
const HEXAGONAL = [0, 1, 3, 5, 7, 8];

const upTo = (count) => Array.from({ length: count }, (_, index) => index);

export function referenceOf({ lines }, seed, { dx = 0n, dy = 0n, generations = 0n } = {}) {
  return (block, generation, x, y) => {
    let sum = 0;
    for (const { to, counts, chance } of lines.filter(({ from }) => from.includes(block[4]))) {
      sum += chance(...counts.map(([places, states]) => places.filter((at) => states.includes(block[at])).length));
      if (sum === 0) continue;
      const draw = sum >= 1 ? 0 : drawOf(seed, BigInt(generation) + generations, BigInt(x) + dx, BigInt(y) + dy);
      if (draw < Math.round(sum * 2 ** 32)) return to;
    }
    return block[4];
  };
}

let made = 0;

export function ruleOf({ states, lines, source = `model ${made++}` }, seed = 0) {
  const linesOf = (state) => lines.filter(({ from }) => from.includes(state));
  const alike = (a, b) => lines.every(({ from }) => from.includes(a) === from.includes(b));
  const firsts = upTo(states).filter(
    (state) => linesOf(state).length > 0 && !upTo(state).some((at) => alike(at, state)),
  );
  const behaviours = firsts.map((first) => {
    const own = linesOf(first);
    const counts = [...new Set(own.flatMap((line) => line.counts.map((count) => JSON.stringify(count))))];
    const read = own.map((line) => line.counts.map((count) => counts.indexOf(JSON.stringify(count))));
    const offsetOf = (at) => ({ dx: (at % 3) - 1, dy: Math.floor(at / 3) - 1 });
    return {
      states: upTo(states).filter((state) => alike(state, first)),
      features: counts
        .map((text) => JSON.parse(text))
        .map(([at, states]) => ({ neighbours: at.map(offsetOf), states })),
      targets: own.map(({ to }) => to),
      chances(values, chances) {
        for (const [line, { chance }] of own.entries()) chances[line] = chance(...read[line].map((at) => values[at]));
      },
    };
  });
  return {
    id: "model",
    source,
    states: upTo(states).map((state) => ({ name: `s${state}`, colour: "ink", isPopulation: state > 0 })),
    species: [],
    reportedStates: upTo(states).slice(1),
    ...steppingOf(countTableOf(states, behaviours), seed),
  };
}

/** The same rule, with no circuit for its chance. */
export function lookedUp(rule) {
  return { ...rule, transitions: [{ ...rule.transitions[0], decisions: undefined }] };
}

/** It spreads into empty space, so it serves on the plane too. */
export function epidemic({ infection = 0.2, recovery = 0.1 } = {}) {
  const lines = [
    { from: [0], to: 1, counts: [[MOORE, [2]]], chance: (sick) => sick / 9 },
    { from: [1], to: 2, counts: [[MOORE, [2]]], chance: (sick) => 1 - (1 - infection) ** sick },
    { from: [2], to: 3, counts: [], chance: () => recovery },
    { from: [2], to: 0, counts: [], chance: () => 0.05 },
    { from: [3], to: 1, counts: [], chance: () => 0.01 },
  ];
  return { states: 4, lines, source: "epidemic" };
}

export function voter(species) {
  const from = upTo(species + 1);
  const lines = from.slice(1).map((to) => ({ from, to, counts: [[MOORE, [to]]], chance: (count) => count / 8 }));
  return { states: species + 1, lines };
}

/** The tribe with the most neighbours takes a cell, with a chance, if it has 2 or 3. */
export function tribes(species, chance = 1) {
  const from = upTo(species + 1);
  const counts = from.slice(1).map((state) => [MOORE, [state]]);
  const wins = (own, all) => (own === 2 || own === 3) && all.filter((count) => count >= own).length === 1;
  const lines = from
    .slice(1)
    .map((to) => ({ from, to, counts, chance: (...all) => (wins(all[to - 1], all) ? chance : 0) }));
  return { states: species + 1, lines: [...lines, { from, to: 0, counts: [], chance: () => 1 }] };
}

/** Each line picks its chance from `chances` by a hash of its counts. Unless `fills`, empty space stays empty. */
export function anyModel(chances, { fills = false } = {}) {
  return fc.constantFrom(2, 3, 4, 5, 9).chain((states) => {
    const someStates = (first) => fc.subarray(upTo(states).slice(first), { minLength: 1 });
    const places = fc.constantFrom(MOORE, MOORE, MOORE, VON_NEUMANN, HEXAGONAL, ...MOORE.map((at) => [at]));
    const counts = fc.array(fc.tuple(places, someStates(0)), { minLength: 1, maxLength: 3 });
    return counts.chain((all) => {
      const line = fc.record({
        from: someStates(0),
        to: fc.nat(states - 1),
        counts: fc.subarray(all),
        picks: fc.array(fc.constantFrom(0, ...chances), { minLength: 2, maxLength: 7 }),
      });
      const finish = ({ picks, ...line }) => {
        const inEmptySpace = String(line.counts.map(([at, counted]) => (counted.includes(0) ? at.length : 0)));
        const pick = (values) => picks[values.reduce((hash, value) => 11 * hash + value, 0) % picks.length];
        const isBarred = (values) => !fills && line.from.includes(0) && String(values) === inEmptySpace;
        return { ...line, picks, chance: (...values) => (isBarred(values) ? 0 : pick(values)) };
      };
      return fc.array(line, { minLength: 2, maxLength: 6 }).map((lines) => ({ states, lines: lines.map(finish) }));
    });
  });
}
