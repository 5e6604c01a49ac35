// The names of a model, and the slots that its expressions read them from.

import { keyOfName, listOf, nearest, quote } from "../../base/text.js";
import {
  CHANCE_ADVICE,
  CHANCE_WORD,
  type Evaluator,
  evaluatorOf,
  KEYWORDS,
  type Leaf,
  readExpression,
} from "./expression.js";
import { type ModelState, NEIGHBOURHOODS, type NeighbourhoodName, type Slot, type Term } from "./model.js";
import { choicesFor, faultAt, type Token, type Tokens } from "./tokens.js";

const RESERVED = [...KEYWORDS, "any", "at", "empty", "population", "neighbours", "neighbors", "generation"];
const LONGEST_NAME = 60;

export class Scope {
  readonly slots: Slot[] = [];
  neighbourhood: NeighbourhoodName = "moore";
  private readonly declared = new Map<string, Token>();
  /** By a name's key, or by "north is 2". */
  private readonly slotNumbers = new Map<string, number>();

  /** All the states are added before the first expression is read. */
  constructor(private readonly states: readonly ModelState[]) {}

  /** Takes a name for a state or a `let`. */
  declare(name: Token): void {
    const earlier = this.declared.get(name.key);
    if (earlier)
      throw faultAt(name, `${name.text} already has a meaning, from ${earlier.line.place}; choose another name`);
    if (name.key === "empty") throw faultAt(name, "every model already has the state empty; leave this line out");
    if (RESERVED.includes(name.key))
      throw faultAt(name, `${quote(name.text)} is a word of the language; choose another name`);
    if (name.text.length > LONGEST_NAME) throw faultAt(name, `a name may have ${LONGEST_NAME} letters at most`);
    this.declared.set(name.key, name);
  }

  /** Gives a declared name its value, for the expressions that are read from now on. */
  define(name: Token, term: Term): void {
    this.slotFor(name.key, { kind: "let", name: name.text, term });
  }

  stateOf(name: Token): number {
    const state = this.findState(name);
    if (state >= 0) return state;
    if (RESERVED.includes(name.key)) {
      throw faultAt(name, `a state's name belongs here, not ${quote(name.text)}; a line is like ${this.sampleLine()}`);
    }
    const names = this.states.map((each) => each.name);
    const addition = nearest(name.text, names) ? "" : `, or add the line "state ${name.text}"`;
    throw faultAt(name, `there is no state ${quote(name.text)}; ${choicesFor(name.text, names)}${addition}`);
  }

  /** A line for an error to give as an example, in quotes and with the model's own states. */
  sampleLine(): string {
    const [from, to] = this.states.slice(this.states.length > 2 ? 1 : 0).map(({ name }) => name);
    return `"${from} -> ${to} if ${to} > 0 with 0.1"`;
  }

  readTerm(tokens: Tokens): Term {
    const first = tokens.peek();
    const slots = new Set<number>();
    const evaluate = evaluatorOf(readExpression(tokens), (leaf): Evaluator<Float64Array> => {
      const count = NEIGHBOURHOODS[this.neighbourhood].length;
      if (leaf.kind === "name" && /^neighbou?rs$/.test(leaf.name.key)) return () => count;
      const number = this.slotOf(leaf);
      const slot = this.slots[number];
      for (const each of [number, ...(slot.kind === "let" ? slot.term.slots : [])]) slots.add(each);
      return (values) => values[number];
    });
    const text = first.line.text.slice(first.at, tokens.peek().at).trimEnd();
    return { text: text.replace(/\s+/g, " "), token: { ...first, text }, evaluate, slots };
  }

  private findState({ key }: Token): number {
    return this.states.findIndex(({ name }) => keyOfName(name) === key);
  }

  private slotFor(key: string, slot: Slot): number {
    const number = this.slotNumbers.get(key) ?? this.slots.push(slot) - 1;
    this.slotNumbers.set(key, number);
    return number;
  }

  private slotOf(leaf: Leaf): number {
    if (leaf.kind === "peak") throw faultAt(leaf.word, "peak measures a whole run, so it serves only --measure");
    if (leaf.kind === "is") {
      if (/^neighbou?rs?$/.test(leaf.direction.key)) {
        const { name } = this.states[this.stateOf(leaf.state)];
        throw faultAt(
          leaf.direction,
          `a state's name counts the neighbours in it, so write "${name} > 0" for at least one`,
        );
      }
      const [direction, state] = [this.directionOf(leaf.direction), this.stateOf(leaf.state)];
      return this.slotFor(`${direction} is ${state}`, { kind: "is", direction, state });
    }
    const { name } = leaf;
    const known = this.slotNumbers.get(name.key);
    if (known !== undefined) return known;
    if (name.key === "population") {
      const states = this.states.flatMap(({ isPopulation }, state) => (isPopulation ? state : []));
      return this.slotFor(name.key, { kind: "count", name: name.key, states });
    }
    const state = this.findState(name);
    if (state < 0) throw faultAt(name, this.whyUnknown(name));
    return this.slotFor(name.key, { kind: "count", name: this.states[state].name, states: [state] });
  }

  private whyUnknown({ key, text }: Token): string {
    if (this.declared.has(key)) return `${text} has no value yet, as a let uses only the lets above it`;
    if (NEIGHBOURHOODS.moore.some((direction) => direction === key)) {
      return `${text} is a direction, which tests one neighbour, as in "${text} is ${this.states[1].name}"`;
    }
    if (key === "generation") return "a cell knows only its neighbours, not the generation";
    if (CHANCE_WORD.test(key)) return CHANCE_ADVICE;
    const [, factor, rest = ""] = /^(\d*\.?\d+)(.+)/.exec(key) ?? [];
    if (this.declared.has(rest)) return `to multiply, write ${factor} * ${rest}`;
    const names = [...this.declared.values()].map((name) => name.text);
    return `nothing is named ${quote(text)}; ${choicesFor(text, [...names, "empty", "population", "neighbours"])}`;
  }

  private directionOf(word: Token) {
    const directions = NEIGHBOURHOODS[this.neighbourhood];
    const direction = directions.find((each) => each === word.key);
    if (direction) return direction;
    if (NEIGHBOURHOODS.moore.some((each) => each === word.key)) {
      const has = `which has ${listOf(directions, "and")}`;
      throw faultAt(word, `${word.key} is not in the ${this.neighbourhood} neighbourhood, ${has}`);
    }
    throw faultAt(
      word,
      `"is" needs a direction before it, not ${quote(word.text)}; ${choicesFor(word.text, directions)}`,
    );
  }
}
