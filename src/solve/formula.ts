// A formula in conjunctive normal form, as SAT solvers take it: clauses, each of which needs one true literal.
import { LifeError } from "../base/error.js";

/** A variable's number from 1, or minus that for its negation. */
export type Literal = number;
/** Whether each literal is true. */
export type Assignment = (literal: Literal) => boolean;

/** Variable 1 is always true, so that a cell whose state is known is a literal like any other. */
export const TRUE: Literal = 1;
export const FALSE: Literal = -1;

export const MOST_CLAUSES = 10_000_000;
const CHUNK_BYTES = 2 ** 20;
/** A sign, ten digits and a space. */
const LONGEST_LITERAL = 12;

export class Formula {
  private variables = 1;
  private clauses = 1;
  /** The clauses, each followed by 0. */
  private literals = Int32Array.of(TRUE, 0);
  private length = 2;

  newVariable(): Literal {
    return ++this.variables;
  }

  /** Requires one of some literals to be true. With none, the formula has no solution. */
  add(clause: readonly Literal[]): void {
    if (clause.includes(TRUE)) return;
    if (this.length + clause.length + 2 > this.literals.length) {
      const old = this.literals;
      this.literals = new Int32Array(2 * (this.length + clause.length + 2));
      this.literals.set(old);
    }
    const start = this.length;
    for (const literal of clause) if (literal !== FALSE) this.literals[this.length++] = literal;
    // Not every solver reads an empty clause.
    if (this.length === start) this.literals[this.length++] = FALSE;
    this.literals[this.length++] = 0;
    this.clauses++;
  }

  /** Requires the two lists to differ somewhere. */
  addDifference(one: readonly Literal[], other: readonly Literal[]): void {
    const differences = one.map((literal, index) => {
      if (literal === other[index]) return FALSE;
      const differs = this.newVariable();
      this.add([-differs, literal, other[index]]);
      this.add([-differs, -literal, -other[index]]);
      return differs;
    });
    this.add(differences);
  }

  /** Requires at most so many of some literals to be true, by Bailleux and Boufkhad's totalizer. */
  addLimit(literals: readonly Literal[], most: number): void {
    const free = literals.filter((literal) => literal !== FALSE);
    if (free.length <= most) return;
    checkSize(this.clauses + 2 * free.length * (most + 1), "lower --max-population, or use a smaller area");
    /** Gives literals of which the one at index n must be true if n or more of the part are. */
    const count = (part: readonly Literal[]): Literal[] => {
      if (part.length === 1) return [TRUE, part[0]];
      const [left, right] = [part.slice(0, part.length >> 1), part.slice(part.length >> 1)].map(count);
      const sum = [TRUE, ...part.slice(0, most + 1).map(() => this.newVariable())];
      for (const [inLeft, one] of left.entries()) {
        for (const [inRight, other] of right.slice(0, sum.length - inLeft).entries()) {
          this.add([-one, -other, sum[inLeft + inRight]]);
        }
      }
      return sum;
    };
    this.add([-count(free)[most + 1]]);
  }

  copy(): Formula {
    return Object.assign(new Formula(), this, { literals: this.literals.slice(0, this.length) });
  }

  /** The formula as a DIMACS file. */
  *dimacs(): Generator<Uint8Array> {
    yield Buffer.from(`p cnf ${this.variables} ${this.clauses}\n`);
    for (let at = 0; at < this.length; ) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      let end = 0;
      while (at < this.length && end < CHUNK_BYTES - LONGEST_LITERAL) {
        const literal = this.literals[at++];
        const text = String(literal);
        for (let index = 0; index < text.length; index++) chunk[end++] = text.charCodeAt(index);
        chunk[end++] = (literal === 0 ? "\n" : " ").charCodeAt(0);
      }
      yield chunk.subarray(0, end);
    }
  }
}

/** Refuses a formula of about so many clauses, if that is too many. */
export function checkSize(clauses: number, advice: string): void {
  if (clauses <= MOST_CLAUSES) return;
  const size = `about ${Number(clauses.toPrecision(2)).toLocaleString("en")} clauses`;
  throw new LifeError("limit", `the formula would have ${size}, past the limit of 10 million; ${advice}`);
}
