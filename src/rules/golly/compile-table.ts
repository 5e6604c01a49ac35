// Turns a `@TABLE` into a decision diagram. Each line becomes a small diagram of the neighbourhoods that it
// matches, and those are merged so that the earliest line wins.
import { type Branch, DiagramBuilder, DiagramTooLarge } from "../diagram/builder.js";
import type { Diagram } from "../diagram/diagram.js";
import { C } from "./neighbourhoods.js";
import type { RuleTable, Term } from "./read-table.js";

/** The states that one input may have. */
type Accepted = readonly number[];

/** The most lines that a table may come to, once each has a copy for every value of its repeated variables. */
const MAX_BINDINGS = 2 ** 20;

export function compileTable({ states, ring, symmetry, lines }: RuleTable): Diagram {
  if (lines.reduce((sum, line) => sum + choicesFor(repeatedIn(line)), 0) > MAX_BINDINGS) throw new DiagramTooLarge();
  const builder = new DiagramBuilder(states);
  const matchRing =
    symmetry === "permute"
      ? inAnyOrder(builder)
      : inOrders(builder, ordersOf(ring.length, symmetry.turns, symmetry.mirrors));
  const branches: Branch[] = [];
  for (const line of lines) {
    for (const accepted of bindings(line)) {
      const [next] = accepted[ring.length + 1];
      branches.push(builder.when(accepted[0], matchRing(accepted.slice(1, -1), next)));
    }
  }
  const unchanged = builder.node(Int32Array.from({ length: states }, (_, state) => state));
  return builder.finish(builder.firstOf([builder.firstOf(branches), unchanged]), [C, ...ring]);
}

/**
 * The line once for each choice of values for the variables that it repeats. Under a symmetry, two choices can
 * match one neighbourhood. Golly then takes the first, changing fastest the variable whose name sorts first.
 */
function* bindings(line: readonly Term[]): Generator<Accepted[]> {
  const bound = repeatedIn(line);
  for (let choice = 0; choice < choicesFor(bound); choice++) {
    let rest = choice;
    const chosen = bound.map(({ values }) => {
      const value = values[rest % values.length];
      rest = Math.floor(rest / values.length);
      return [value];
    });
    yield line.map((term) => (bound.includes(term) ? chosen[bound.indexOf(term)] : term.values));
  }
}

/** In the order of their names. */
function repeatedIn(line: readonly Term[]): Term[] {
  const repeated = line.filter((term, place) => term.values.length > 1 && line.indexOf(term) < place);
  return [...new Set(repeated)].sort((a, b) => (String(a.variable) < String(b.variable) ? -1 : 1));
}

function choicesFor(variables: readonly Term[]): number {
  return variables.reduce((product, { values }) => product * values.length, 1);
}

type RingMatcher = (ring: readonly Accepted[], next: number) => Branch;

/** Each way to lay a ring over itself, as the place that each place reads. */
function ordersOf(length: number, turns: number, mirrors: boolean): number[][] {
  const turned = Array.from({ length: turns }, (_, turn) =>
    Array.from({ length }, (_, place) => (place + (turn * length) / turns) % length),
  );
  return mirrors ? [...turned, ...turned.map((order) => order.map((place) => (length - place) % length))] : turned;
}

function inOrders(builder: DiagramBuilder, orders: readonly number[][]): RingMatcher {
  return (ring, next) =>
    builder.firstOf(orders.map((order) => order.reduceRight((rest, place) => builder.when(ring[place], rest), next)));
}

/**
 * Any of the places may take the first neighbour, and the others then take the rest in any order. Sharing the
 * branch for each collection of remaining places makes at most 2^8 of them, where there are 8! orders.
 */
function inAnyOrder(builder: DiagramBuilder): RingMatcher {
  const numbers = new Map<string, number>();
  const sets: Accepted[] = [];
  const known = new Map<string, Branch>();

  function numberOf(accepted: Accepted): number {
    const key = accepted.join();
    const number = numbers.get(key) ?? sets.push(accepted) - 1;
    numbers.set(key, number);
    return number;
  }

  function match(places: readonly number[], next: number): Branch {
    if (places.length === 0) return next;
    const key = `${places}>${next}`;
    let branch = known.get(key);
    if (branch === undefined) {
      const takeFirst = (place: number) =>
        builder.when(sets[place], match(places.toSpliced(places.indexOf(place), 1), next));
      branch = builder.firstOf([...new Set(places)].map(takeFirst));
      known.set(key, branch);
    }
    return branch;
  }

  return (ring, next) =>
    match(
      ring.map(numberOf).sort((a, b) => a - b),
      next,
    );
}
