// Threefry-4×32, the counter-based generator of Salmon, Moraes, Dror and Shaw (2011), on four counters at once.
// Nothing here may ever change: docs/chance.md promises the same draws in every release.
import { type Expression, op, typed } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { HEADER } from "./layout.js";

// biome-ignore format: a pair for each round
const ROTATIONS = [[10, 26], [11, 21], [13, 27], [23, 5], [6, 20], [17, 11], [25, 10], [18, 20]];
const KEY_PARITY = 0x1bd11bda;
const KEY_ROUNDS = 20;
const DRAW_ROUNDS = 13;

/** The four words that are added before the first round, and after every fourth. */
type Schedule = Expression[][];

const add = (a: Expression, b: Expression) => op("v128", "i32x4.add", a, b);

/** An i64 as two vectors, of its low and its high word. */
export function splitWords(body: Body, value: Expression): Expression[] {
  const variable = body.let(value);
  return [variable, variable.shr(32)].map((word) => body.let(op("v128", "i32x4.splat", word.toI32())));
}

/**
 * A generation's key is itself a block. Were it the plain seed and generation, a step in the generation could cancel
 * a step in the place for the first four rounds.
 */
export function scheduleAt(body: Body, age: Expression): Schedule {
  const [seed, first] = [HEADER.seed, HEADER.generation].map((at) => typed("i32", at).load("i64"));
  const counter = [seed, first.add(age.toI64())].flatMap((value) => splitWords(body, value));
  const noKey = scheduleOf(body, Array(4).fill(typed("v128", 0)), KEY_ROUNDS);
  return scheduleOf(body, threefry(body, counter, noKey, KEY_ROUNDS), DRAW_ROUNDS);
}

/** Four bits of 128 draws, the highest first. */
export function drawBlock(body: Body, counter: Expression[], schedule: Schedule): Expression[] {
  return threefry(body, counter, schedule, DRAW_ROUNDS);
}

function scheduleOf(body: Body, key: Expression[], rounds: number): Schedule {
  const words = [...key, body.let(key.reduce((a, b) => a.xor(b)).xor(KEY_PARITY))];
  return Array.from({ length: 1 + Math.floor(rounds / 4) }, (_, turn) => {
    const [a, b, c, d] = key.map((_, index) => words[(turn + index) % 5]);
    return [a, b, c, body.let(add(d, typed("v128", turn)))];
  });
}

function threefry(body: Body, counter: Expression[], schedule: Schedule, rounds: number): Expression[] {
  const words = counter.map((word, index) => body.let(add(word, schedule[0][index])));
  const mix = (sum: Expression, turned: Expression, bits: number) => {
    body.set(sum, add(sum, turned));
    body.set(
      turned,
      op("v128", "i32x4.shl", turned, bits)
        .or(op("v128", "i32x4.shr_u", turned, 32 - bits))
        .xor(sum),
    );
  };
  for (let round = 0; round < rounds; round++) {
    const [first, second] = ROTATIONS[round % 8];
    mix(words[0], words[round % 2 === 0 ? 1 : 3], first);
    mix(words[2], words[round % 2 === 0 ? 3 : 1], second);
    if (round % 4 !== 3) continue;
    for (const [index, word] of words.entries()) body.set(word, add(word, schedule[(round + 1) / 4][index]));
  }
  return words;
}
