// Reads the text of a model. Lines may come in any order, so they are read a kind at a time: first those that
// give names, then those that use them.
import COLOUR_NAMES from "color-name";
import { LifeError } from "../../base/error.js";
import { parseSize } from "../../base/numbers.js";
import { listOf, nearest, printable, quote } from "../../base/text.js";
import { cssColour, looksOf } from "../colours.js";
import { EMPTY, MAX_STATES, type Rgb } from "../rule.js";
import {
  GRID_EDGES,
  type Model,
  type ModelState,
  NEIGHBOURHOODS,
  type NeighbourhoodName,
  type Parameter,
  PLACES,
  type TransitionLine,
} from "./model.js";
import { oversightsIn } from "./oversights.js";
import { Scope } from "./scope.js";
import { choicesFor, faultAt, type Token, Tokens } from "./tokens.js";

export const MAX_MODEL_BYTES = 2 ** 17;
const MAX_LETS = 500;

const STATE_WORDS = ["state", "species", "scenery"];
const OPENING_WORDS = [...STATE_WORDS, "neighbours", "let", "grid", "start"];

interface Statement {
  /** Its opening word, or "->" for a transition. */
  readonly kind: string;
  readonly number: number;
  readonly first: Token;
  /** Those after the opening word. */
  readonly tokens: Tokens;
  readonly comment?: string;
}

/** Errors call the model by `name`. */
export function parseModel(text: string, id: string, name = id): Model {
  const label = printable(name);
  if (Buffer.byteLength(text) > MAX_MODEL_BYTES) throw modelTooLong(label);
  const texts = text.split(/\r\n?|\n/).map((line) => printable(line).trimEnd());
  const statements = texts.flatMap((line, index) => statementOf(line, label, index + 1) ?? []);
  const all = (...kinds: string[]) => statements.filter(({ kind }) => kinds.includes(kind));

  const states: ModelState[] = [EMPTY];
  const scope = new Scope(states);
  for (const { tokens } of all(...STATE_WORDS, "let")) {
    if (tokens.peek().kind !== "word" || tokens.peek().key.includes(".")) throw tokens.unexpected("a name");
    scope.declare(tokens.peek());
  }
  const declarations = all(...STATE_WORDS);
  if (declarations.length === 0) {
    throw new LifeError("bad-pattern", `${label}: a model needs a state; add a line such as "state alive"`);
  }
  states.push(...readStates(declarations));
  scope.neighbourhood = readOnly(all("neighbours"), readNeighbourhood) ?? "moore";
  const parameters = readLets(all("let"), scope);
  const model: Model = {
    id,
    source: `${texts.join("\n").trimEnd()}\n`,
    about: openingComment(texts),
    states,
    species: declarations.flatMap(({ kind }, index) => (kind === "species" ? index + 1 : [])),
    neighbourhood: scope.neighbourhood,
    parameters,
    slots: scope.slots,
    grid: readOnly(all("grid"), readGrid),
    ...readStarts(all("start"), scope),
    lines: all("->").map((statement) => readTransition(statement, scope, states)),
    warnings: [],
  };
  return { ...model, warnings: oversightsIn(model, label) };
}

export function modelTooLong(label: string): LifeError {
  return new LifeError("limit", `${label}: a model may hold ${MAX_MODEL_BYTES / 1024} KB at most`);
}

/** A state's line up to the end of a colour in hexadecimal. Three digits must stand alone, since "#bad" may be a word. */
const HEX_COLOUR =
  /^\s*(?:state|species|scenery)\s+[^\s#]+\s*#(?:[\da-f]{6}(?![^\s#])|(?:[\da-f]{3}|(?=\S*\d)\w{4,8})\s*(?=#|$))/i;

function statementOf(text: string, label: string, number: number): Statement | undefined {
  const hash = text.indexOf("#", HEX_COLOUR.exec(text)?.[0].length);
  const tokens = new Tokens({ place: `${label}:${number}`, text, code: "bad-pattern" }, hash < 0 ? undefined : hash);
  const first = tokens.peek();
  if (first.kind === "end") return undefined;
  if (tokens.includes("\ufffd"))
    throw faultAt(first, "this line has a character that cannot be read; save the file as UTF-8");
  const comment = (hash >= 0 && text.slice(hash + 1).trim()) || undefined;
  // A state may be named "start" or "grid", so an opening word counts only if no arrow or comma follows it.
  const word = first.key === "neighbors" ? "neighbours" : first.key;
  if (OPENING_WORDS.includes(word) && !["->", ","].includes(tokens.peek(1).key)) {
    return { kind: word, number, first: tokens.take(), tokens, comment };
  }
  if (tokens.includes("->") || tokens.includes("=>")) return { kind: "->", number, first, tokens, comment };
  if (tokens.peek(1).key === "=") throw faultAt(first, `to name a value, write "let ${first.text} = …"`);
  const meant = nearest(first.text, OPENING_WORDS);
  const forms = `a line is "FROM -> TO", or a comment after #, or starts with one of ${OPENING_WORDS.join(", ")}`;
  throw faultAt(first, meant ? `no line starts with ${quote(first.text)}; did you mean ${meant}?` : forms);
}

function openingComment(texts: readonly string[]): string[] {
  const [opening] = /^(?: *#.*\n)*/.exec(`${texts.join("\n").trimStart()}\n`) ?? [""];
  const paragraphs = opening.replace(/^ *#+/gm, "").split(/\n *\n/);
  return paragraphs.map((paragraph) => paragraph.replace(/\s+/g, " ").trim()).filter(Boolean);
}

/** For a kind of line that a model has once at most. */
function readOnly<Value>([only, second]: Statement[], read: (tokens: Tokens) => Value): Value | undefined {
  if (second) throw faultAt(second.first, `a model has one ${second.kind} line, and line ${only.number} is another`);
  return only && read(only.tokens);
}

function readStates(statements: Statement[]): ModelState[] {
  const extra = statements[MAX_STATES - 1];
  if (extra) throw faultAt(extra.first, `a model may have ${MAX_STATES - 1} states at most, besides empty`, "limit");
  const named = statements.map(({ tokens }) => ({ name: tokens.take().text, colour: readColour(tokens) }));
  return looksOf(named).map((looks, index) => {
    const { kind, comment } = statements[index];
    return { name: named[index].name, ...looks, isPopulation: kind !== "scenery", about: comment };
  });
}

function readColour(tokens: Tokens): Rgb | undefined {
  if (tokens.peek().key === ",") throw faultAt(tokens.peek(), "each state has a line to itself");
  if (tokens.peek().key === "-") throw faultAt(tokens.peek(), "a name is letters, digits and _, with no hyphen");
  const rest = tokens.takeRest();
  // "dark green" is darkgreen.
  const colour = cssColour(rest.text.replaceAll(" ", ""));
  if (colour || rest.text === "") return colour;
  const meant = nearest(rest.text, Object.keys(COLOUR_NAMES));
  const advice = meant
    ? `did you mean ${meant}?`
    : "a state has a name of one word, then a colour such as teal or #ff7800";
  throw faultAt(rest, `${quote(rest.text)} is no colour; ${advice}`);
}

function oneOf<Choice extends string>(token: Token, noun: string, choices: readonly Choice[], key = token.key): Choice {
  const choice = choices.find((each) => each === key);
  if (choice) return choice;
  const cause = token.text === "" ? `the ${noun} is missing` : `there is no ${noun} ${quote(token.text)}`;
  throw faultAt(token, `${cause}; ${choicesFor(token.text, choices)}`);
}

function readNeighbourhood(tokens: Tokens): NeighbourhoodName {
  const rest = tokens.takeRest();
  const key = rest.key.replace(/^von[ _]*(?=n)/, "von-");
  return oneOf(rest, "neighbourhood", Object.keys(NEIGHBOURHOODS) as NeighbourhoodName[], key);
}

function readGrid(tokens: Tokens): Model["grid"] {
  const rest = tokens.takeRest();
  const [, sizeText = "", edge] = /^(\d.*?)?(?:(?:^| )([a-z]{2,}))?$/i.exec(rest.text) ?? [];
  const size = parseSize(sizeText);
  if (sizeText ? !size : !edge) throw faultAt(rest, 'write a grid like "grid 80x60" or "grid 100 dead"');
  if (!edge) return { size };
  const at = rest.at + rest.text.length - edge.length;
  return { size, edge: oneOf({ ...rest, text: edge, at }, "edge", GRID_EDGES, edge.toLowerCase()) };
}

function readLets(statements: Statement[], scope: Scope): Parameter[] {
  const extra = statements[MAX_LETS];
  if (extra) throw faultAt(extra.first, `a model may have ${MAX_LETS} lets at most`, "limit");
  return statements.flatMap(({ tokens, comment, number }) => {
    const name = tokens.take();
    tokens.expect("=");
    const sign = ["-", "+"].includes(tokens.peek().key) ? 1 : 0;
    const isPlain = tokens.peek(sign).kind === "number" && tokens.peek(sign + 1).kind === "end";
    const term = scope.readTerm(tokens);
    tokens.expectEnd();
    scope.define(name, term);
    return isPlain ? { name: name.text, value: term.evaluate(new Float64Array()), line: number, about: comment } : [];
  });
}

function readStarts(statements: Statement[], scope: Scope): Pick<Model, "shares" | "placed"> {
  const shares: Model["shares"][number][] = [];
  const placed: Model["placed"][number][] = [];
  for (const { tokens } of statements) {
    do {
      const name = tokens.word("a state");
      const state = scope.stateOf(name);
      if (tokens.accept("at")) {
        const place = tokens.take();
        placed.push({ state, place: oneOf(place, "place", PLACES, place.key.replace("center", "centre")) });
        continue;
      }
      if (["", ","].includes(tokens.peek().key)) throw tokens.unexpected('a share such as 0.3, or "at centre"');
      if (shares.some((each) => each.state === state)) throw faultAt(name, `${name.text} already has a share`);
      const share = scope.readTerm(tokens);
      if ([...share.slots].some((slot) => scope.slots[slot].kind !== "let")) {
        throw faultAt(share.token, "a share may use numbers and parameters, but there are no neighbours yet to count");
      }
      shares.push({ state, share });
    } while (tokens.accept(","));
    tokens.expectEnd("a comma or the end of the line");
  }
  return { shares, placed };
}

function readTransition(
  { tokens, first, number }: Statement,
  scope: Scope,
  states: readonly ModelState[],
): TransitionLine {
  const from = new Set<number>();
  do {
    const any = [...states.keys()].filter((state) => state === 0 || states[state].isPopulation);
    for (const state of tokens.accept("any") ? any : [scope.stateOf(tokens.word("a state"))]) from.add(state);
  } while (tokens.accept(","));
  if (["+", "and"].includes(tokens.peek().key)) {
    throw faultAt(tokens.peek(), `a line changes one cell; its neighbours go after "if", as in ${scope.sampleLine()}`);
  }
  tokens.expect("->", 'a comma or "->"');
  const to = scope.stateOf(tokens.word("the state that the cell becomes"));
  let condition = tokens.accept("if") && scope.readTerm(tokens);
  const chance = tokens.accept("with") && scope.readTerm(tokens);
  condition ??= tokens.accept("if") && scope.readTerm(tokens);
  const words = [...(condition ? [] : ['"if"']), ...(chance ? [] : ['"with"'])];
  const text = first.line.text.slice(first.at, tokens.peek().at).replace(/\s+/g, " ");
  tokens.expectEnd(listOf([...words, "the end of the line"], "or"));
  return { number, text, token: first, from: [...from], to, condition, chance };
}
