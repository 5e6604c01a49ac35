/** A wire in a circuit: the index of the gate that drives it. */
export type Signal = number;

export type Gate =
  | { readonly kind: "constant"; readonly value: 0 | 1 }
  /** One bit plane of the cell at an offset from the cell being stepped. */
  | { readonly kind: "input"; readonly dx: number; readonly dy: number; readonly bitPlane: number }
  /** These are the two-input operations that WebAssembly has; `andnot` is `a & ~b`. */
  | { readonly kind: "and" | "or" | "xor" | "andnot"; readonly a: Signal; readonly b: Signal };

type Operation = Extract<Gate, { a: Signal }>["kind"];

export const FALSE: Signal = 0;
export const TRUE: Signal = 1;

/** Builds a circuit. It folds constants and never makes the same gate twice, so callers need do neither. */
export class Gates {
  readonly list: Gate[] = [
    { kind: "constant", value: 0 },
    { kind: "constant", value: 1 },
  ];
  private readonly made = new Map<string, Signal>();

  input(dx: number, dy: number, bitPlane: number): Signal {
    return this.add({ kind: "input", dx, dy, bitPlane });
  }

  not(a: Signal): Signal {
    return this.inverseOf(a) ?? this.add({ kind: "xor", a: TRUE, b: a });
  }

  and(a: Signal, b: Signal): Signal {
    if (a === FALSE || b === FALSE) return FALSE;
    if (a === TRUE || a === b) return b;
    if (b === TRUE) return a;
    const [notA, notB] = [this.inverseOf(a), this.inverseOf(b)];
    if (notA !== undefined && notB !== undefined) return this.not(this.or(notA, notB));
    if (notB !== undefined) return this.add({ kind: "andnot", a, b: notB });
    if (notA !== undefined) return this.add({ kind: "andnot", a: b, b: notA });
    return this.symmetric("and", a, b);
  }

  or(a: Signal, b: Signal): Signal {
    if (a === FALSE || a === b) return b;
    if (b === FALSE) return a;
    // A `not` is pushed outwards, where an `and` can absorb it.
    const isInverted = this.inverseOf(a) !== undefined || this.inverseOf(b) !== undefined;
    return isInverted ? this.not(this.and(this.not(a), this.not(b))) : this.symmetric("or", a, b);
  }

  xor(a: Signal, b: Signal): Signal {
    if (a === b) return FALSE;
    if (a === FALSE) return b;
    if (b === FALSE) return a;
    if (this.inverseOf(a) !== undefined) return this.not(this.xor(this.not(a), b));
    if (this.inverseOf(b) !== undefined) return this.not(this.xor(a, this.not(b)));
    return this.symmetric("xor", a, b);
  }

  andNot(a: Signal, b: Signal): Signal {
    return this.and(a, this.not(b));
  }

  any(signals: readonly Signal[]): Signal {
    return signals.reduce((a, b) => this.or(a, b), FALSE);
  }

  /** `condition ? high : low`. */
  choose(condition: Signal, high: Signal, low: Signal): Signal {
    if (high === low) return high;
    if (high === TRUE) return this.or(condition, low);
    if (low === TRUE) return this.or(this.not(condition), high);
    if (high === this.not(low)) return this.xor(condition, low);
    return this.or(this.and(condition, high), this.andNot(low, condition));
  }

  /** Whether the binary number on `bits`, lowest first, is `value`. */
  equals(bits: readonly Signal[], value: number): Signal {
    return bits.reduce((all, bit, place) => this.and(all, (value >> place) & 1 ? bit : this.not(bit)), TRUE);
  }

  /** How many gates a signal depends on. */
  costOf(signal: Signal): number {
    const needed = new Set([signal]);
    for (const wire of needed) {
      const gate = this.list[wire];
      if ("a" in gate) needed.add(gate.a).add(gate.b);
    }
    return needed.size;
  }

  /** The signal that `a` is the negation of, if it costs no gate. */
  private inverseOf(a: Signal): Signal | undefined {
    const gate = this.list[a];
    if (gate.kind === "constant") return gate.value ? FALSE : TRUE;
    return gate.kind === "xor" && gate.a === TRUE ? gate.b : undefined;
  }

  private symmetric(kind: Operation, a: Signal, b: Signal): Signal {
    return this.add({ kind, a: Math.min(a, b), b: Math.max(a, b) });
  }

  private add(gate: Gate): Signal {
    const key = Object.values(gate).join();
    const signal = this.made.get(key) ?? this.list.push(gate) - 1;
    this.made.set(key, signal);
    return signal;
  }
}
