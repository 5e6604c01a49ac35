// Statements, functions and modules, written out as WebAssembly text.
import { Expression, fold, type Operand, op, typed, type ValueType } from "./expression.js";

/** A function's variable or parameter. As an expression, it gives its current value. */
class Variable extends Expression {
  constructor(
    type: ValueType,
    readonly name: string,
  ) {
    super(type, `(local.get ${name})`);
  }
}

/** The statements of one function. Each method appends to it; callbacks append the nested ones. */
export class Body {
  readonly locals: string[] = [];
  readonly lines: string[] = [];

  /** A new variable. */
  let(value: Operand, type: ValueType = "i32"): Expression {
    const initial = typed(type, value);
    const name = `$v${this.locals.length}`;
    this.locals.push(`(local ${name} ${initial.type})`);
    const variable = new Variable(initial.type, name);
    this.set(variable, initial);
    return variable;
  }

  /** Assigns to a variable or a parameter. */
  set(variable: Expression, value: Operand): void {
    if (!(variable instanceof Variable)) throw new Error(`${variable.text} is not a variable`);
    this.do(`local.set ${variable.name}`, typed(variable.type, value));
  }

  store(address: Expression, value: Operand, offset = 0): void {
    this.do(`${typed("i32", value).type}.store offset=${offset}`, address, value);
  }

  storeByte(address: Expression, value: Operand, offset = 0): void {
    this.do(`i32.store8 offset=${offset}`, address, value);
  }

  /** Any instruction that gives no value, such as `call $name` or `return`. */
  do(instruction: string, ...operands: Operand[]): void {
    this.lines.push(fold(instruction, operands));
  }

  if(condition: Expression, then: () => void, otherwise?: () => void): void {
    this.nest(`if ${condition.text}`, () => {
      this.nest("then", then);
      if (otherwise) this.nest("else", otherwise);
    });
  }

  while(condition: Expression, repeat: () => void): void {
    this.if(condition, () =>
      this.nest("loop", () => {
        repeat();
        this.do("br_if 0", condition);
      }),
    );
  }

  /** Counts from `start` up to, but not including, `end`. */
  for(start: Operand, end: Operand, step: Operand, repeat: (counter: Expression) => void): void {
    const counter = this.let(start);
    const limit = this.let(end);
    this.while(counter.lt(limit), () => {
      repeat(counter);
      this.set(counter, counter.add(step));
    });
  }

  /** Statements that `leaveIf` can jump past the end of, from however deep within. */
  block(inside: (leaveIf: (condition: Expression) => void) => void): void {
    const label = `$block${this.lines.length}`;
    this.nest(`block ${label}`, () => inside((condition) => this.do(`br_if ${label}`, condition)));
  }

  private nest(opening: string, inside: () => void): void {
    this.lines.push(`(${opening}`);
    inside();
    this.lines.push(")");
  }
}

/** A module that works on one imported, shared memory (see heap.ts) and exports all its functions. */
export class Program {
  private readonly fields = ['(import "env" "memory" (memory 1 65536 shared))'];

  /** Adds a function of i32 parameters. It returns what `write` does, if anything. */
  define<const Name extends string>(
    name: string,
    parameters: readonly Name[],
    write: (body: Body, parameters: Record<Name, Expression>) => unknown,
  ): void {
    const body = new Body();
    const values = parameters.map((parameter) => [parameter, new Variable("i32", `$${parameter}`)]);
    const returned = write(body, Object.fromEntries(values));
    const result = returned instanceof Expression ? returned : undefined;
    const signature = parameters.map((parameter) => `(param $${parameter} i32)`);
    if (result) signature.push(`(result ${result.type})`);
    const parts = [...signature, ...body.locals, ...body.lines, result?.text ?? ""];
    this.fields.push(`(func $${name} (export "${name}")\n${parts.join("\n")})`);
  }

  get text(): string {
    return `(module\n${this.fields.join("\n")})`;
  }
}

/** Calls a function of the same program that returns an i32. */
export function call(name: string, ...operands: Operand[]): Expression {
  return op("i32", `call $${name}`, ...operands);
}
