// Reads a `@TABLE`: three settings, then variables and transitions.
import { listOf, quote } from "../../base/text.js";
import { MAX_STATES } from "../rule.js";
import { NEIGHBOURHOODS, type Neighbourhood, type Symmetry } from "./neighbourhoods.js";
import { faultIn, type Section, type Statement, statementsOf, wholeNumber } from "./sections.js";

/** One place in a line: a state, a variable, or states in braces. */
export interface Term {
  /** In the order written, which decides between two matches of one line. */
  readonly values: readonly number[];
  readonly variable?: string;
}

export interface RuleTable {
  readonly states: number;
  readonly ring: Neighbourhood["ring"];
  readonly symmetry: Symmetry;
  /** Each has the cell, its neighbours in the ring's order, and the next state. A variable is one object wherever it stands. */
  readonly lines: readonly (readonly Term[])[];
}

const SETTING = /^(n_states|neighbou?rhood|symmetries)\s*[:=]\s*(\S*)/i;
const VARIABLE = /^var\s+([^\s={},]+)(.*)/i;
const TERM = /\{[^{}]*\}|[^\s,]+/g;

/** Golly reads a number from the digits that a word starts with, and ignores the rest. */
const LEADING_NUMBER = /^\+?(\d+)/;

/** What Golly runs is read as Golly reads it. Where that may not be what the author meant, a warning is added. */
export function readTable(section: Section, warnings: string[]): RuleTable {
  const statements = statementsOf(section);
  const { states, ring, symmetry } = readSettings(section, statements, warnings);
  /** States and variables, by the word for each. */
  const terms = new Map<string, Term>();

  function termOf(word: string, statement: Statement): Term {
    const known = terms.get(word);
    if (known) return known;
    if (/^\{.*\}$/.test(word)) return { values: valuesOf(word, statement) };
    const digits = LEADING_NUMBER.exec(word)?.[1];
    if (!digits) throw statement.fault(`${quote(word)} is not a state, or a variable defined above`);
    if (digits !== word) {
      warnings.push(statement.doubt(`${quote(word)} is read as the state ${Number(digits)}, as in Golly`));
      return termOf(digits, statement);
    }
    if (Number(word) >= states) throw statement.fault(`there is no state ${quote(word)}, as n_states is ${states}`);
    const term = { values: [Number(word)] };
    terms.set(word, term);
    return term;
  }

  function valuesOf(list: string, statement: Statement): number[] {
    const words = list.match(/[^\s={},]+/g);
    if (!words) throw statement.fault("a variable needs at least one state, as in var a={0,1}");
    return [...new Set(words.flatMap((word) => termOf(word, statement).values))];
  }

  function readLine(statement: Statement): Term[] {
    const { text } = statement;
    const length = ring.length + 2;
    const hasNoCommas = states <= 10 && !text.includes(",") && /^\d{4}/.test(text);
    const words = hasNoCommas ? [...text.split(/\s/, 1)[0]] : (text.match(TERM) ?? []);
    if (words.length < length) {
      const parts = `the cell, ${ring.length} neighbours and the next state`;
      throw statement.fault(`a transition needs ${length} entries (${parts}), but ${quote(text)} has ${words.length}`);
    }
    // Golly takes whatever follows the next state for a comment, even with no blank between them.
    const last = words[length - 1];
    const next = terms.has(last) ? last : (/^\d+/.exec(last)?.[0] ?? last);
    const hasMore = hasNoCommas || words.length > length || next !== last;
    const rest = hasMore
      ? text.slice((hasNoCommas ? length - 1 : startOfTerm(text, length - 1)) + next.length).trim()
      : "";
    if (/[^\s,;]/.test(rest)) {
      warnings.push(statement.doubt(`${quote(rest)} after the transition is ignored; put # before a comment`));
    }
    const line = [...words.slice(0, length - 1), next].map((word) => termOf(word, statement));
    const output = line[length - 1];
    if (output.values.length > 1 && line.indexOf(output) === length - 1) {
      throw statement.fault(`the next state, ${quote(next)}, must be a state or a variable of this line`);
    }
    return line;
  }

  const lines: Term[][] = [];
  for (const statement of statements) {
    const [, variable, list] = VARIABLE.exec(statement.text) ?? [];
    if (variable) terms.set(variable, { values: valuesOf(list, statement), variable });
    else if (!SETTING.test(statement.text)) lines.push(readLine(statement));
  }
  return { states, ring, symmetry, lines };
}

function startOfTerm(text: string, place: number): number {
  return [...text.matchAll(TERM)][place].index;
}

function readSettings(
  section: Section,
  statements: readonly Statement[],
  warnings: string[],
): Omit<RuleTable, "lines"> {
  const settings = statements.filter(({ text }) => SETTING.test(text));

  function setting<Value>(name: string, choices: string, read: (word: string) => Value | undefined): Value {
    const all = settings.filter(({ text }) => text.toLowerCase().startsWith(name.slice(0, 7)));
    const statement = all.at(-1);
    if (!statement) throw faultIn(section, `the table needs a line "${name}:" with ${choices}`);
    const wordIn = ({ text }: Statement) => SETTING.exec(text)?.[2] ?? "";
    const word = wordIn(statement);
    const value = read(word);
    if (value === undefined) throw statement.fault(`${name} must be ${choices}, not ${quote(word)}`);
    if (all.some((earlier) => read(wordIn(earlier)) !== value)) {
      warnings.push(statement.doubt(`${name} is set again; as in Golly, ${quote(word)} holds for the whole table`));
    }
    return value;
  }

  function choice<Value>(name: string, options: ReadonlyMap<string, Value>): Value {
    const read = (word: string) => [...options].find(([key]) => key.toLowerCase() === word.toLowerCase())?.[1];
    return setting(name, listOf([...options.keys()], "or"), read);
  }

  const states = setting("n_states", `a number from 2 to ${MAX_STATES}`, (word) =>
    wholeNumber(word.replace(/[,;]$/, ""), 2, MAX_STATES),
  );
  const { ring, symmetries } = choice("neighborhood", NEIGHBOURHOODS);
  return { states, ring, symmetry: choice("symmetries", symmetries) };
}
