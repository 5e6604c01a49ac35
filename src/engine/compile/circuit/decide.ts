import { FALSE, type Gates, type Signal } from "./gates.js";

/** What must come out when the variables have these values; bit i of `values` is variable i. */
export interface Case {
  readonly values: number;
  readonly result: Signal;
}

/**
 * A circuit that gives each case's result, as a decision tree over the variables in order. Values that no
 * case lists cannot occur, so a variable is passed over whenever the later ones can tell the cases apart.
 */
export function decide(gates: Gates, variables: readonly Signal[], cases: readonly Case[]): Signal {
  if (cases.every(({ result }) => result === cases[0].result)) return cases[0]?.result ?? FALSE;
  const [variable, ...later] = variables;
  const among = (some: readonly Case[]) => decide(gates, later, some.map(withoutFirstVariable));

  const high = cases.filter(({ values }) => values & 1);
  const low = cases.filter(({ values }) => !(values & 1));
  const lowResults = new Map(low.map(({ values, result }) => [values >> 1, result]));
  const matters = high.some(({ values, result }) => (lowResults.get(values >> 1) ?? result) !== result);
  return matters ? gates.choose(variable, among(high), among(low)) : among(cases);
}

/** Packs booleans as `Case.values`. */
export function valuesOf(bits: readonly (boolean | number)[]): number {
  return bits.reduce<number>((values, bit, place) => values | ((bit ? 1 : 0) << place), 0);
}

function withoutFirstVariable({ values, result }: Case): Case {
  return { values: values >> 1, result };
}
