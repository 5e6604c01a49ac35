// Works a model's lines out: for every neighbourhood, to make its table, or for one, to explain a cell.
import type { LifeError } from "../../base/error.js";
import type { Offset } from "../../base/orientation.js";
import { counted, listOf } from "../../base/text.js";
import { combinationsOf, type Feature, isCounted, RING } from "../counting/combinations.js";
import { type Behaviour, type CountTable, countTableOf, MOST_COMBINATIONS } from "../counting/table.js";
import {
  type Model,
  NEIGHBOURHOODS,
  offsetOf,
  type Settings,
  type Slot,
  type Term,
  type TransitionLine,
} from "./model.js";
import { faultAt } from "./tokens.js";

/** Sums of chances and of shares may pass 1 by this much, so that 1/3 + 1/3 + 1/3 is never refused. */
const TOLERANCE = 1e-9;
/** What rounding can leave of a difference that is really 0, such as 1 - 0.9 - 0.1. */
const LEAST_CHANCE = -1e-15;
/** Neighbourhoods, times the characters of the expressions that each is put to. This much takes some seconds. */
const MOST_WORK = 2 ** 31;

type Reading = Exclude<Slot, { kind: "let" }>;

/** Works out some terms, with the parameters fixed, for one neighbourhood after another. */
class Calculation {
  readonly values: Float64Array;
  /** What the terms ask about the neighbours. */
  readonly readings: readonly Reading[];
  private readonly readingSlots: number[] = [];
  /** The lets that depend on the neighbours. */
  private readonly lets: { slot: number; term: Term }[] = [];

  constructor(
    readonly model: Model,
    private readonly settings: Settings,
    terms: readonly Term[],
  ) {
    const { slots } = model;
    const used = new Set(terms.flatMap((term) => [...term.slots]));
    this.values = new Float64Array(slots.length);
    for (const [number, slot] of slots.entries()) {
      if (!used.has(number)) continue;
      if (slot.kind !== "let") this.readingSlots.push(number);
      else if (Object.hasOwn(settings, slot.name)) this.values[number] = settings[slot.name];
      else if (this.readingSlots.some((each) => slot.term.slots.has(each))) this.lets.push({ slot: number, ...slot });
      else this.values[number] = slot.term.evaluate(this.values);
    }
    this.readings = this.readingSlots.map((number) => slots[number] as Reading);
  }

  /** The length of the expressions that `enter` works out. */
  get length(): number {
    return this.lets.reduce((sum, { term }) => sum + term.text.length, 0);
  }

  /** Moves on to the neighbourhood in which the readings have these values. */
  enter(counts: ArrayLike<number>): void {
    const { values, readingSlots } = this;
    for (let index = 0; index < readingSlots.length; index++) values[readingSlots[index]] = counts[index];
    for (const { slot, term } of this.lets) values[slot] = term.evaluate(values);
  }

  /** An error at a term, which gives the neighbourhood and the parameters. */
  fault({ token }: Term, cause: string, state?: number): LifeError {
    const { model, settings } = this;
    const facts = this.readings.map((reading, index) => {
      const value = this.values[this.readingSlots[index]];
      if (reading.kind === "is")
        return `${reading.direction} is ${value ? "" : "not "}${model.states[reading.state].name}`;
      return `${counted(value, "neighbour")} ${value === 1 ? "is" : "are"} ${reading.name}`;
    });
    const where =
      state === undefined ? "" : `, where ${listOf([`the cell is ${model.states[state].name}`, ...facts], "and")}`;
    const given = model.parameters.map(({ name }) => `${name} = ${settings[name]}`);
    return faultAt(token, `${cause}${where}${given.length > 0 ? ` (with ${given.join(", ")})` : ""}`);
  }

  /** The value of a chance or a share, given the sum of those before it. */
  fraction(term: Term, noun: "chance" | "share", sum: number, state?: number): number {
    const value = term.evaluate(this.values);
    if (value >= LEAST_CHANCE && sum + value <= 1 + TOLERANCE) return Math.max(value, 0);
    if (Number.isNaN(value)) throw this.fault(term, `this ${noun} is not a number, as 0/0 is not`, state);
    const shown = (number: number) => Number(number.toPrecision(12));
    if (value < 0 || sum === 0) {
      const isPercentage = value <= 100 && value === Number(term.text) && Number.isInteger(value) && value > 1;
      const hint = isPercentage ? `; for ${value} in a hundred, write ${value / 100}` : "";
      const cause = `a ${noun} must be from 0 to 1, and this is ${shown(value)}`;
      throw hint ? faultAt(term.token, cause + hint) : this.fault(term, cause, state);
    }
    throw this.fault(term, `with this one the ${noun}s add up to ${shown(sum + value)}, which is over 1`, state);
  }

  /** Sets the chance that each line is taken. `chances` starts as zeros. */
  weigh(lines: readonly TransitionLine[], state: number, chances: Float64Array): void {
    for (let index = 0, sum = 0; index < lines.length; index++) {
      const { condition, chance } = lines[index];
      if (condition) {
        const holds = condition.evaluate(this.values);
        if (Number.isNaN(holds)) throw this.fault(condition, "this condition is not a number, as 0/0 is not", state);
        if (holds === 0) continue;
      }
      if (!chance) {
        chances[index] = Math.max(0, 1 - sum);
        return;
      }
      chances[index] = this.fraction(chance, "chance", sum, state);
      sum += chances[index];
    }
  }
}

/** The lines that a cell in a state may read: none after one that always takes all the chance. */
export function linesFor({ lines }: Model, state: number): TransitionLine[] {
  const own = lines.filter(({ from }) => from.includes(state));
  const last = own.findIndex(({ condition, chance }) => !condition && !chance);
  return last < 0 ? own : own.slice(0, last + 1);
}

export function termsOf(lines: readonly TransitionLine[]): Term[] {
  return lines.flatMap(({ condition, chance }) => [condition ?? [], chance ?? []].flat());
}

function featureOf(reading: Reading, { neighbourhood }: Model): Feature {
  if (reading.kind === "is") return { neighbours: [offsetOf(reading.direction)], states: [reading.state] };
  return { neighbours: NEIGHBOURHOODS[neighbourhood].map(offsetOf), states: reading.states };
}

/** The ways to share the neighbours among the states that are counted by name, which is quicker than listing them. */
function leastCombinations(readings: readonly Reading[], { neighbourhood, states }: Model): number {
  const named = new Set(
    readings.flatMap((each) => (each.kind === "count" && each.states.length === 1 ? each.states : [])),
  );
  const kinds = Math.min(named.size + 1, states.length);
  return [...NEIGHBOURHOODS[neighbourhood].keys()].reduce(
    (ways, placed) => (ways * (kinds + placed)) / (placed + 1),
    1,
  );
}

/** `settings` has every parameter. A chance or a condition that is unsound in any neighbourhood is an error. */
export function tableOf(model: Model, settings: Settings): CountTable {
  const groups = new Map<string, { lines: TransitionLine[]; states: number[] }>();
  for (const state of model.states.keys()) {
    const lines = linesFor(model, state);
    const key = lines.map(({ number }) => number).join();
    if (lines.length > 0) groups.set(key, { lines, states: [...(groups.get(key)?.states ?? []), state] });
  }
  const behaviours = [...groups.values()].map(({ lines, states }): Behaviour => {
    const calculation = new Calculation(model, settings, termsOf(lines));
    const features = calculation.readings.map((reading) => featureOf(reading, model));
    const length = termsOf(lines).reduce((sum, { text }) => sum + text.length, calculation.length);
    const most = MOST_WORK / groups.size / length;
    const refusal = (cause: string) =>
      faultAt(lines[0].token, `the lines for ${model.states[states[0]].name} ${cause}`, "limit");
    const least = leastCombinations(calculation.readings, model);
    if (least > MOST_COMBINATIONS) {
      throw refusal("tell too many neighbourhoods apart; let them count fewer states, or use `neighbours von-neumann`");
    }
    if (least > most || (most < MOST_COMBINATIONS && !combinationsOf(features, model.states.length, most))) {
      throw refusal("would take too long to work out for every neighbourhood; shorten them, or count fewer states");
    }
    return {
      states,
      features,
      targets: lines.map(({ to }) => to),
      chances(counts, chances) {
        calculation.enter(counts);
        calculation.weigh(lines, states[0], chances);
      },
    };
  });
  return countTableOf(model.states.length, behaviours);
}

/** Those of some lines whose condition holds in no neighbourhood. `table` is the model's, under these settings. */
export function neverHolding(
  lines: readonly TransitionLine[],
  model: Model,
  settings: Settings,
  table: CountTable,
): TransitionLine[] {
  const found = new Set<TransitionLine>();
  for (const { states, features, combinations } of table.behaviours) {
    const own = linesFor(model, states[0]);
    const calculation = new Calculation(model, settings, termsOf(own));
    let unheld = own.filter((line) => lines.includes(line));
    for (let at = 0; at < combinations.count && unheld.length > 0; at++) {
      calculation.enter(combinations.values.subarray(at * features.length, (at + 1) * features.length));
      unheld = unheld.filter(({ condition }) => condition?.evaluate(calculation.values) === 0);
    }
    for (const line of unheld) found.add(line);
  }
  return lines.filter((line) => found.has(line));
}

/** The chance that a cell of the model's own start takes each state of `model.shares`. */
export function sharesOf(model: Model, settings: Settings): number[] {
  const terms = model.shares.map(({ share }) => share);
  const calculation = new Calculation(model, settings, terms);
  let sum = 0;
  return terms.map((term) => {
    const share = calculation.fraction(term, "share", sum);
    sum += share;
    return share;
  });
}

export interface Prospect {
  readonly line: TransitionLine;
  readonly chance: number;
}

/** The lines that a cell may take, in order, given the state at each offset from it. With the chance left, it stays. */
export function prospectsOf(model: Model, settings: Settings, stateAt: (offset: Offset) => number): Prospect[] {
  const state = stateAt({ dx: 0, dy: 0 });
  const lines = linesFor(model, state);
  const calculation = new Calculation(model, settings, termsOf(lines));
  const countOf = (feature: Feature) =>
    RING.filter((offset) => isCounted(feature, offset) && feature.states.includes(stateAt(offset))).length;
  const chances = new Float64Array(lines.length);
  calculation.enter(calculation.readings.map((reading) => countOf(featureOf(reading, model))));
  calculation.weigh(lines, state, chances);
  return lines.map((line, index) => ({ line, chance: chances[index] })).filter(({ chance }) => chance > 0);
}
