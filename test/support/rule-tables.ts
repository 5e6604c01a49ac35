// Seeded random rule tables, each with a plain stepper that tries its lines one by one and shares no code with src/.
import { findRule } from "../../src/rules/find.js";

const [NW, N, NE, W, , E, SW, S, SE] = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy]));

/** For each symmetry but permute, the rearrangements of the neighbours that generate it. */
// biome-ignore format: a row for each symmetry
const NEIGHBOURHOODS = {
  vonNeumann: { ring: [N, E, S, W], symmetries: {
    none: [],
    rotate4: ["1230"],
    rotate4reflect: ["1230", "0321"],
    reflect_horizontal: ["0321"],
    permute: ["1230", "1023"],
  } },
  Moore: { ring: [N, NE, E, SE, S, SW, W, NW], symmetries: {
    none: [],
    rotate4: ["23456701"],
    rotate8: ["12345670"],
    rotate4reflect: ["23456701", "07654321"],
    rotate8reflect: ["12345670", "07654321"],
    reflect_horizontal: ["07654321"],
    permute: undefined,
  } },
  hexagonal: { ring: [N, E, SE, S, W, NW], symmetries: {
    none: [],
    rotate2: ["345012"],
    rotate3: ["234501"],
    rotate6: ["123450"],
    rotate6reflect: ["123450", "543210"],
    permute: undefined,
  } },
  oneDimensional: { ring: [W, E], symmetries: { none: [], reflect: ["10"], permute: ["10"] } },
};

/** Every neighbourhood with each of its symmetries. */
export const TABLE_KINDS = Object.entries(NEIGHBOURHOODS).flatMap(([neighbourhood, { symmetries }]) =>
  Object.keys(symmetries).map((symmetry) => ({ neighbourhood, symmetry })),
);

/** A function that gives whole numbers below its argument. */
export function seededChoices(seed) {
  let state = seed;
  return (bound) => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) % bound;
  };
}

/**
 * A table under which empty space stays empty. What the options leave open, the seed decides.
 * `next(stateAt)` is a cell's next state, where `stateAt(dx, dy)` reads the cells around it.
 */
export async function randomTable(seed, options = {}) {
  const below = seededChoices(seed);
  const { neighbourhood, symmetry, states, lineCount } = {
    ...TABLE_KINDS[seed % TABLE_KINDS.length],
    states: 3 + below(4),
    lineCount: 12,
    ...options,
  };
  const { ring, symmetries } = NEIGHBOURHOODS[neighbourhood];
  const all = Array.from({ length: states }, (_, state) => state);
  const some = () => [...new Set(Array.from({ length: 1 + below(3) }, () => below(states)))];
  const variables = { p: some(), q: some(), live: all.slice(1).reverse() };
  for (let place = 0; place <= ring.length; place++) variables[`any${place}`] = all;

  const lines = [Array(ring.length + 2).fill(0)];
  while (lines.length <= lineCount) {
    const term = (place) =>
      below(ring.length + 1) < 3 ? [0, below(states), "p", "q", "live"][below(5)] : `any${place}`;
    const inputs = Array.from({ length: ring.length + 1 }, (_, place) => term(place));
    lines.push([...inputs, below(3) === 0 ? inputs[below(inputs.length)] : below(states)]);
  }

  const name = `Random${seed}`;
  const text = [
    ...[`@RULE ${name}`, "@TABLE", `n_states:${states}`, `neighborhood:${neighbourhood}`, `symmetries:${symmetry}`],
    ...Object.entries(variables).map(([variable, values]) => `var ${variable}={${values}}`),
    ...lines.map(String),
    "",
  ].join("\n");
  const plainLines = lines.flatMap((line) => withoutRepeats(line, variables));
  const orders = symmetries[symmetry] && ordersFrom(symmetries[symmetry], ring.length);
  const accepts = (term, state) => (typeof term === "number" ? term === state : variables[term].includes(state));

  function fitsAnyOrder(terms, neighbours) {
    // A term that accepts everything can take whichever neighbour is left over.
    const [term, ...rest] = terms.filter((each) => variables[each] !== all);
    if (term === undefined) return true;
    return neighbours.some(
      (state, place) => accepts(term, state) && fitsAnyOrder(rest, neighbours.toSpliced(place, 1)),
    );
  }

  function next(stateAt) {
    const [centre, neighbours] = [stateAt(0, 0), ring.map(([dx, dy]) => stateAt(dx, dy))];
    const fits = (terms) =>
      orders
        ? orders.some((order) => order.every((place, index) => accepts(terms[index], neighbours[place])))
        : fitsAnyOrder(terms, neighbours);
    return plainLines.find((line) => accepts(line[0], centre) && fits(line.slice(1, -1)))?.at(-1) ?? centre;
  }

  return { text, next, rule: await findRule(name, { embedded: { text, firstLine: 1 } }) };
}

/** The line for each value of its repeated variables. The one whose name sorts last changes slowest. */
function withoutRepeats(line, variables) {
  const repeated = line.filter((term, place) => typeof term === "string" && line.indexOf(term) < place);
  const slowest = repeated.sort().at(-1);
  if (slowest === undefined) return [line];
  const withValue = (value) => line.map((term) => (term === slowest ? value : term));
  return variables[slowest].flatMap((value) => withoutRepeats(withValue(value), variables));
}

function ordersFrom(generators, length) {
  const orders = new Set(["01234567".slice(0, length)]);
  for (const order of orders) {
    for (const generator of generators) orders.add([...generator].map((place) => order[place]).join(""));
  }
  return [...orders].map((order) => [...order].map(Number));
}
