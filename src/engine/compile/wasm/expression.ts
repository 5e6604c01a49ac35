// Typed WebAssembly expressions, so that a kernel's generator reads as arithmetic.

export type ValueType = "i32" | "i64" | "v128";

/** A plain number becomes a constant of the type that its place calls for. */
export type Operand = Expression | number | bigint;

/** Code that gives a value. It runs wherever it is used; `Body.let` runs it once. Integers are unsigned by default. */
export class Expression {
  constructor(
    readonly type: ValueType,
    readonly text: string,
  ) {}

  add = (other: Operand) => this.binary("add", other);
  sub = (other: Operand) => this.binary("sub", other);
  mul = (other: Operand) => this.binary("mul", other);
  rem = (other: Operand) => this.binary("rem_u", other);
  and = (other: Operand) => this.binary("and", other);
  or = (other: Operand) => this.binary("or", other);
  xor = (other: Operand) => this.binary("xor", other);
  shl = (bits: Operand) => this.binary("shl", bits);
  shr = (bits: Operand) => this.binary("shr_u", bits);
  eq = (other: Operand) => this.binary("eq", other, "i32");
  ne = (other: Operand) => this.binary("ne", other, "i32");
  lt = (other: Operand) => this.binary("lt_u", other, "i32");
  ltSigned = (other: Operand) => this.binary("lt_s", other, "i32");
  ge = (other: Operand) => this.binary("ge_u", other, "i32");
  bitCount = () => op(this.type, `${this.type}.popcnt`, this);
  lowestBit = () => op(this.type, `${this.type}.ctz`, this);
  toI32 = () => op("i32", "i32.wrap_i64", this);
  toSignedI64 = () => op("i64", "i64.extend_i32_s", this);
  toI64 = () => op("i64", "i64.extend_i32_u", this);

  /** Reads memory at this address plus a constant. */
  load = (type: ValueType, offset = 0) => op(type, `${type}.load offset=${offset}`, this);
  loadByte = (offset = 0) => op("i32", `i32.load8_u offset=${offset}`, this);

  private binary(name: string, other: Operand, result = this.type): Expression {
    return op(result, `${this.type}.${name}`, this, typed(this.type, other));
  }
}

export function typed(type: ValueType, operand: Operand): Expression {
  if (operand instanceof Expression) return operand;
  const literal = type === "v128" ? `i32x4 ${`${operand} `.repeat(4)}` : operand;
  return new Expression(type, `(${type}.const ${literal})`);
}

export function vectorOf(lanes: readonly number[]): Expression {
  return new Expression("v128", `(v128.const i32x4 ${lanes.join(" ")})`);
}

/** Any instruction that gives a value. Plain numbers among its operands are i32. */
export function op(result: ValueType, instruction: string, ...operands: Operand[]): Expression {
  return new Expression(result, fold(instruction, operands));
}

export function fold(instruction: string, operands: readonly Operand[]): string {
  return `(${instruction} ${operands.map((operand) => typed("i32", operand).text).join(" ")})`;
}

/** `condition ? chosen : otherwise`, without a branch. */
export function select(condition: Expression, chosen: Expression, otherwise: Operand): Expression {
  return op(chosen.type, "select", chosen, typed(chosen.type, otherwise), condition);
}

export function isNonZero(vector: Expression): Expression {
  return op("i32", "v128.any_true", vector);
}

/** A vector of the given lanes, counted through `first` and on into `second`. Their number sets their width. */
export function shuffle(first: Expression, second: Expression, lanes: readonly number[]): Expression {
  const width = 16 / lanes.length;
  const bytes = lanes.flatMap((lane) => Array.from({ length: width }, (_, byte) => lane * width + byte));
  return op("v128", `i8x16.shuffle ${bytes.join(" ")}`, first, second);
}
