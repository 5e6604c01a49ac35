// Threefry-4×32, the counter-based generator of Salmon, Moraes, Dror and Shaw (2011), on four counters at once.
// Nothing here may ever change: docs/chance.md promises the same draws in every release.
import { type Expression, op, typed } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { VECTOR_BYTES } from "../layout.js";
import { HEADER, SCRATCH } from "./layout.js";

// biome-ignore format: a pair for each round
const ROTATIONS = [[10, 26], [11, 21], [13, 27], [23, 5], [6, 20], [17, 11], [25, 10], [18, 20]];
const KEY_PARITY = 0x1bd11bda;
const KEY_ROUNDS = 20;
const DRAW_ROUNDS = 13;

const add = (a: Expression, b: Expression) => op("v128", "i32x4.add", a, b);
const scheduled = (turn: number, index: number) => SCRATCH.schedule + (4 * turn + index) * VECTOR_BYTES;

/** The word of the key that is added to a word of the counter, before the first round and after every fourth. */
type Schedule = (turn: number, index: number) => Expression;

/**
 * Makes a generation's key, and stores its schedule in memory, since the compiler would recompute variables in the inner
 * loop. The key is the generator's own output for the seed and the generation. If those two were used directly, a later
 * generation and a different place could cancel each other in the first four rounds.
 */
export function startGeneration(body: Body, scratch: Expression, age: Expression): void {
  const [seed, first] = [HEADER.seed, HEADER.generation].map((at) => typed("i32", at).load("i64"));
  const key = [seed, first.add(age.toI64())].flatMap((value) => splitWords(body, value));
  mix(body, key[2], key[3], ROTATIONS[0][1]);
  finishRounds(body, key, scheduleOf(Array(4).fill(typed("v128", 0))), KEY_ROUNDS);
  const schedule = scheduleOf(key);
  for (let turn = 0; turn <= DRAW_ROUNDS / 4; turn++)
    for (const index of key.keys()) body.store(scratch, schedule(turn, index), scheduled(turn, index));
}

/** Does the half of the first round that depends only on y, an i64, once for the whole row. */
export function startRow(body: Body, scratch: Expression, y: Expression): void {
  const words = splitWords(body, y).map((word, index) =>
    body.let(add(word, scratch.load("v128", scheduled(0, 2 + index)))),
  );
  mix(body, words[0], words[1], ROTATIONS[0][1]);
  for (const [index, word] of words.entries()) body.store(scratch, word, SCRATCH.row + index * VECTOR_BYTES);
}

/** Four bits of 128 draws in the row, the highest first, from the first two words of the counters. */
export function drawBlock(body: Body, scratch: Expression, counter: Expression[]): Expression[] {
  const schedule: Schedule = (turn, index) => scratch.load("v128", scheduled(turn, index));
  const ofRow = [0, 1].map((index) => scratch.load("v128", SCRATCH.row + index * VECTOR_BYTES));
  const words = [...counter.map((word, index) => add(word, schedule(0, index))), ...ofRow].map((word) =>
    body.let(word),
  );
  finishRounds(body, words, schedule, DRAW_ROUNDS);
  return words;
}

/** An i64 as two vectors, of its low and its high word. */
function splitWords(body: Body, value: Expression): Expression[] {
  const variable = body.let(value);
  return [variable, variable.shr(32)].map((word) => body.let(op("v128", "i32x4.splat", word.toI32())));
}

function scheduleOf(key: Expression[]): Schedule {
  const words = [...key, key.reduce((a, b) => a.xor(b)).xor(KEY_PARITY)];
  return (turn, index) => add(words[(turn + index) % 5], typed("v128", index === 3 ? turn : 0));
}

/** Runs the rounds. The caller has added the key to the words once, and has mixed the last two for the first round. */
function finishRounds(body: Body, words: Expression[], schedule: Schedule, rounds: number): void {
  for (let round = 0; round < rounds; round++) {
    const [first, second] = ROTATIONS[round % 8];
    mix(body, words[0], words[round % 2 === 0 ? 1 : 3], first);
    if (round > 0) mix(body, words[2], words[round % 2 === 0 ? 3 : 1], second);
    if (round % 4 !== 3) continue;
    for (const [index, word] of words.entries()) body.set(word, add(word, schedule((round + 1) / 4, index)));
  }
}

function mix(body: Body, sum: Expression, turned: Expression, bits: number): void {
  body.set(sum, add(sum, turned));
  body.set(
    turned,
    op("v128", "i32x4.shl", turned, bits)
      .or(op("v128", "i32x4.shr_u", turned, 32 - bits))
      .xor(sum),
  );
}
