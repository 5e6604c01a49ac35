// Threefry-4×32, the counter-based generator of Salmon, Moraes, Dror and Shaw (2011), on four counters at once.
// Nothing here may ever change: docs/chance.md promises the same draws in every release.
import { type Expression, op, typed } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { VECTOR_BYTES } from "../layout.js";
import { HEADER, RECORD, SCRATCH } from "./layout.js";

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
  runRounds(body, key, scheduleOf(Array(4).fill(typed("v128", 0))), 0, KEY_ROUNDS);
  const schedule = scheduleOf(key);
  for (let turn = 0; turn <= DRAW_ROUNDS / 4; turn++)
    for (const index of key.keys()) body.store(scratch, schedule(turn, index), scheduled(turn, index));
}

/**
 * A counter's first two words go by the column and the block, and its last two by the row. They do not meet until the
 * second round. So each pair's work up to there is done once, and gives its two words and the second of them rotated.
 */
function startPair(body: Body, scratch: Expression, counter: Expression[], pair: 0 | 1): Expression[] {
  const [sum, turned] = counter.map((word, at) =>
    body.let(add(word, scratch.load("v128", scheduled(0, 2 * pair + at)))),
  );
  mix(body, sum, turned, ROTATIONS[0][pair]);
  return [sum, turned, body.let(rotated(turned, ROTATIONS[1][1 - pair]))];
}

/** Stores the work that depends only on y, an i64, in the row's record. */
export function startRow(body: Body, scratch: Expression, record: Expression, y: Expression): void {
  for (const [index, word] of startPair(body, scratch, splitWords(body, y), 1).entries())
    body.store(record, word, RECORD.draws + index * VECTOR_BYTES);
}

/** Gives four bits of the draws of a slot's 128 cells, the highest first, from the record of its row. */
export type Block = (record: Expression) => Expression[];

/** `counter` is the first two words of the counters of a column of slots. */
export function startBlock(body: Body, scratch: Expression, counter: Expression[]): Block {
  const column = startPair(body, scratch, counter, 0);
  return (record) => {
    const row = [0, 1, 2].map((index) => record.load("v128", RECORD.draws + index * VECTOR_BYTES));
    const [first, third] = [add(column[0], row[1]), add(row[0], column[1])].map((sum) => body.let(sum));
    const words = [first, body.let(column[2].xor(third)), third, body.let(row[2].xor(first))];
    runRounds(body, words, (turn, index) => scratch.load("v128", scheduled(turn, index)), 2, DRAW_ROUNDS);
    return words;
  };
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

function runRounds(body: Body, words: Expression[], schedule: Schedule, start: number, end: number): void {
  for (let round = start; round < end; round++) {
    const [first, second] = ROTATIONS[round % 8];
    mix(body, words[0], words[round % 2 === 0 ? 1 : 3], first);
    mix(body, words[2], words[round % 2 === 0 ? 3 : 1], second);
    if (round % 4 !== 3) continue;
    for (const [index, word] of words.entries()) body.set(word, add(word, schedule((round + 1) / 4, index)));
  }
}

function mix(body: Body, sum: Expression, turned: Expression, bits: number): void {
  body.set(sum, add(sum, turned));
  body.set(turned, rotated(turned, bits).xor(sum));
}

function rotated(word: Expression, bits: number): Expression {
  return op("v128", "i32x4.shl", word, bits).or(op("v128", "i32x4.shr_u", word, 32 - bits));
}
