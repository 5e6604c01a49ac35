// One line of a model, or an option's value, as words and signs; and errors that point into it.

import { LifeError, type LifeErrorCode } from "../../base/error.js";
import { keyOfName, listOf, nearest, printable, quote } from "../../base/text.js";

export interface Line {
  /** What an error calls it: "fire.model:3", or "--until". */
  readonly place: string;
  readonly text: string;
  /** The code of its errors. */
  readonly code: LifeErrorCode;
}

export interface Token {
  readonly kind: "number" | "word" | "sign" | "end";
  /** As it was typed. */
  readonly text: string;
  /** What it is compared by: a word in lower case, a sign in its ASCII spelling. */
  readonly key: string;
  readonly line: Line;
  /** Its index in the line's text. */
  readonly at: number;
}

const NAME_CHARACTER = String.raw`[\p{L}\p{M}\p{Nd}_]`;
const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?(?!${NAME_CHARACTER}|\.\d+[\p{L}_])`;
/** "0.1sick" is one word too, like "2sick", so that its error can say how to multiply. */
const WORD = String.raw`(?:\d*\.(?=\d))?${NAME_CHARACTER}+`;
const TOKEN = String.raw`(${NUMBER})|(${WORD})|->|[<>=!]=|=>|\*\*|&&|\|\||\S`;

/** The signs that a word processor or a web page puts in place of those that were typed. */
// biome-ignore format: one line of signs
const PLAIN_SIGNS = new Map([["→", "->"], ["≤", "<="], ["≥", ">="], ["≠", "!="], ["−", "-"], ["–", "-"], ["×", "*"], ["÷", "/"]]);

/** What to write in place of the signs and words of other languages. */
const HINTS = new Map([
  ["&&", 'write "and"'],
  ["&", 'write "and"'],
  ["||", 'write "or"'],
  ["|", 'write "or"'],
  ["!", 'write "not"'],
  ["**", 'write "^" for a power'],
  ["=>", 'write "->" for a transition, or ">=" to compare'],
  ["x", 'write "*" to multiply'],
  ["else", 'put the other case on the next line, with no "if"'],
  [";", "each statement has a line to itself, and a comment starts with #"],
]);

/** How much of a long line an error shows on each side of its caret. */
const CONTEXT = 70;
const MOST_NAMES_LISTED = 16;

/** The tokens of a line, read from left to right. */
export class Tokens {
  private readonly tokens: Token[];
  private index = 0;

  /** What lies past `end` is a comment. */
  constructor(line: Line, end = line.text.length) {
    const code = line.text.slice(0, end).trimEnd();
    this.tokens = Array.from(
      code.matchAll(new RegExp(TOKEN, "gu")),
      ({ 0: text, 1: number, 2: word, index }): Token => {
        const kind = number ? "number" : word ? "word" : "sign";
        return { kind, text, key: PLAIN_SIGNS.get(text) ?? keyOfName(text), line, at: index };
      },
    );
    this.tokens.push({ kind: "end", text: "", key: "", line, at: code.length });
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.index + ahead, this.tokens.length - 1)];
  }

  take(): Token {
    const token = this.peek();
    this.index++;
    return token;
  }

  /** All that is left, as one token. */
  takeRest(): Token {
    const first = this.peek();
    this.index = this.tokens.length;
    const text = first.line.text.slice(first.at, this.peek().at);
    return { ...first, text, key: keyOfName(text) };
  }

  /** Takes the next token if it is one of these. */
  accept(...keys: string[]): Token | undefined {
    return keys.includes(this.peek().key) ? this.take() : undefined;
  }

  includes(key: string): boolean {
    return this.tokens.some((token) => token.key === key);
  }

  /** Takes a word. `wanted` completes the sentence "expected …". */
  word(wanted: string): Token {
    if (this.peek().kind !== "word") throw this.unexpected(wanted);
    return this.take();
  }

  expect(key: string, wanted = quote(key)): void {
    if (!this.accept(key)) throw this.unexpected(wanted);
  }

  expectEnd(wanted = "the end of the line"): void {
    this.expect("", wanted);
  }

  unexpected(wanted: string): LifeError {
    const token = this.peek();
    const [before, after] = [this.tokens[this.index - 1], this.peek(1)];
    const isDecimalComma = token.key === "," && before?.kind === "number" && after.kind === "number";
    const hint = isDecimalComma ? `write ${before.text}.${after.text}` : HINTS.get(token.key);
    const found = token.kind === "end" ? "but nothing follows" : `not ${quote(token.text)}`;
    return faultAt(token, `expected ${wanted}, ${found}${hint ? `; ${hint}` : ""}`);
  }
}

/** An error that gives the place, the cause, the line, and a caret under the token. */
export function faultAt({ line, at, text }: Token, cause: string, code = line.code): LifeError {
  const before = printable(at > CONTEXT ? `…${line.text.slice(at - CONTEXT, at)}` : line.text.slice(0, at)).trimStart();
  const rest = printable(
    line.text.length > at + CONTEXT ? `${line.text.slice(at, at + CONTEXT)}…` : line.text.slice(at),
  );
  const caret = " ".repeat(columnsOf(before)) + "^".repeat(columnsOf(text.slice(0, CONTEXT)) || 1);
  return new LifeError(code, `${line.place}: ${cause}\n    ${(before + rest).trimEnd()}\n    ${caret}`);
}

/** On a terminal an accent takes no column, and a Chinese, Japanese or Korean letter takes two. */
function columnsOf(text: string): number {
  return [...text.replace(/\p{Mn}/gu, "").replace(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]/gu, "..")].length;
}

/** "did you mean sick?", or failing that "choose from healthy, sick and immune". */
export function choicesFor(typed: string, known: readonly string[]): string {
  const meant = nearest(typed, known);
  if (meant) return `did you mean ${meant}?`;
  const listed = known.length > MOST_NAMES_LISTED ? [...known.slice(0, MOST_NAMES_LISTED), "others"] : known;
  return `choose from ${listOf(listed, "and")}`;
}
