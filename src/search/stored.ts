// Checks on a result that has been read from a file, which may hold anything.
import { LifeError } from "../base/error.js";
import { printable } from "../base/text.js";
import { joined, type Stretch } from "./stretches.js";

/** Raise it when a stored result changes its meaning, and keep reading the older ones. */
export const STORED_VERSION = 1;

export function check(isSound: boolean, what: string): void {
  if (!isSound) throw new LifeError("bad-pattern", `the result is damaged: something is wrong with its ${what}`);
}

/** The fields of a JSON object. Each is checked as it is taken. */
export class Fields {
  private readonly values: Record<string, unknown>;

  constructor(value: unknown, what: string) {
    check(typeof value === "object" && value !== null, what);
    this.values = value as Record<string, unknown>;
  }

  has(name: string): boolean {
    return this.values[name] !== undefined;
  }

  /** One line of printable text. */
  text(name: string, form = /^/): string {
    const value = this.values[name];
    check(typeof value === "string" && printable(value) === value && form.test(value), name);
    return value as string;
  }

  optionalText(name: string): string | undefined {
    return this.has(name) ? this.text(name) : undefined;
  }

  number(name: string): number {
    check(typeof this.values[name] === "number", name);
    return this.values[name] as number;
  }

  count(name: string): number {
    check(isCount(this.values[name]), name);
    return this.values[name] as number;
  }

  list(name: string): unknown[] {
    check(Array.isArray(this.values[name]), name);
    return this.values[name] as unknown[];
  }

  object(name: string): Fields {
    return new Fields(this.values[name], name);
  }

  objects(name: string): Fields[] {
    return this.list(name).map((item) => new Fields(item, name));
  }

  pairs(name: string): [number, number][] {
    const pairs = this.list(name);
    check(
      pairs.every((pair) => Array.isArray(pair) && pair.length === 2 && pair.every(isCount)),
      name,
    );
    return pairs as [number, number][];
  }

  stretches(name: string): Stretch[] {
    const stretches = this.pairs(name);
    check(
      stretches.every(([start, end], index) => start <= end && start >= (stretches[index - 1]?.[1] ?? 0)),
      name,
    );
    return joined(stretches);
  }

  checkVersion(): void {
    const version = this.count("version");
    if (version <= STORED_VERSION) return;
    throw new LifeError(
      "bad-pattern",
      `the result is of version ${version}, from a later release; update life to read it`,
    );
  }
}

function isCount(value: unknown): boolean {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}
