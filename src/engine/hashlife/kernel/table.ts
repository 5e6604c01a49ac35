// Finding and making nodes, and what the kernel asks of a kind of leaf.

import { type Expression, type Operand, op, shuffle, typed } from "../../compile/wasm/expression.js";
import { type Body, call, type Program } from "../../compile/wasm/program.js";
import {
  BUCKET_BYTES,
  ENTRY_BYTES,
  Field,
  KEYS,
  Key,
  Kind,
  RECORD_BYTES,
  RECORD_SHIFT,
  Register,
  UNKNOWN,
} from "../layout.js";

export type Four = readonly Expression[];

/** Odd, and otherwise arbitrary. */
const MULTIPLIERS = [0x1e3779b97f4a7c15n, 0x42b2ae3d27d4eb4fn, 0x565667b19e3779f9n, 0x27d4eb2f165667c5n];

export const address = (at: number): Expression => typed("i32", at);
export const read = (register: number): Expression => address(register).load("i32");
export const kindAddress = (record: Expression): Expression => read(Register.kinds).add(record.shr(RECORD_SHIFT));
export const loadHalf = (at: Expression, offset: number): Expression => op("i32", `i32.load16_u offset=${offset}`, at);
export const storeHalf = (body: Body, at: Expression, value: Operand, offset: number): void =>
  body.do(`i32.store16 offset=${offset}`, at, value);
export const childrenOf = (branch: Expression): Four => [0, 4, 8, 12].map((offset) => branch.load("i32", offset));
/** A leaf's cells as 64-bit words. */
export const wordsOf = (leaf: Expression, count: number): Expression[] =>
  Array.from({ length: count }, (_, index) => leaf.load("i64", 8 * index));
export const sum = (terms: readonly Expression[]): Expression => terms.reduce((total, term) => total.add(term));

export interface Search {
  /** Where in the table it starts, as a variable that it moves on. */
  readonly offset: Expression;
  readonly tag: Expression;
}

export function searchForBranch(body: Body, children: Four): Search {
  return searchFor(body, sum(children.map((child, index) => child.toI64().mul(MULTIPLIERS[index]))), 0);
}

export function searchForLeaf(body: Body, words: readonly Expression[]): Search {
  // A product's low bits ignore the word's high ones, so each is rotated to bring its well-mixed bits down.
  const terms = words.map((word, index) =>
    op("i64", "i64.rotl", word.mul(MULTIPLIERS[index]), typed("i64", 23 + 6 * index)),
  );
  return searchFor(body, sum(terms).mul(MULTIPLIERS[0]), 1);
}

/**
 * A product's highest bits are the best mixed. The tag takes the top bits of both its halves, since the choice of a bucket
 * depends least on those.
 */
function searchFor(body: Body, product: Expression, leafBit: number): Search {
  const bits = body.let(product);
  const hash = body.let(bits.shr(32).toI32());
  const lowBits = bits.toI32().shr(28).shl(1).or(leafBit);
  return {
    offset: body.let(hash.and(read(Register.tableMask)).and(-BUCKET_BYTES)),
    tag: body.let(hash.and(-RECORD_BYTES).and(read(Register.tagMask)).or(lowBits)),
  };
}

/** Moves a search on to the first vacant entry, and gives that entry's address. `visit` sees the others. */
export function probe(body: Body, { offset }: Search, visit?: (entry: Expression) => void): Expression {
  const place = read(Register.table).add(offset);
  const entry = body.let(place.load("i32"));
  body.while(entry, () => {
    visit?.(entry);
    body.set(offset, offset.add(ENTRY_BYTES).and(read(Register.tableMask)));
    body.set(entry, place.load("i32"));
  });
  return place;
}

/**
 * Brings an address into the cache. WebAssembly has no prefetch, but in a short loop that waits on nothing that it
 * reads, the processor runs ahead, and many reads then take little longer than one.
 */
export function fetchEarly(body: Body, at: Expression): void {
  body.store(address(Register.fetched), at.load("i32"));
}

/**
 * Finds the branch for each key up to `end`, and lists them from `found` on. The work is cut into loops with no
 * condition in them, so that the waits for memory overlap. Only the last deals with a branch that is not in its bucket.
 */
export function findBranches(body: Body, end: Expression, found: Expression): void {
  const eachKey = (visit: (key: Expression) => void) => body.for(KEYS, end, Key.bytes, visit);
  const splat = (value: Expression) => body.let(op("v128", "i32x4.splat", value));
  const greater = (one: Expression, other: Expression) => body.let(op("v128", "i32x4.max_u", one, other));
  const [table, tagMask] = [body.let(read(Register.table)), splat(read(Register.tagMask))];

  eachKey((key) => {
    const { offset, tag } = searchForBranch(body, childrenOf(key));
    body.store(key, table.add(offset), Key.bucket);
    body.store(key, tag, Key.tag);
  });
  eachKey((key) => fetchEarly(body, key.load("i32", Key.bucket)));
  eachKey((key) => {
    const [bucket, tag] = [body.let(key.load("i32", Key.bucket)), splat(key.load("i32", Key.tag))];
    const matches = Array.from({ length: BUCKET_BYTES / 16 }, (_, vector) => {
      const records = body.let(bucket.load("v128", 16 * vector).xor(tag));
      return records.and(op("v128", "i32x4.eq", records.and(tagMask), typed("v128", 0)));
    });
    const four = matches.reduce(greater);
    const two = greater(four, shuffle(four, four, [2, 3, 0, 1]));
    body.store(key, op("i32", "i32x4.extract_lane 0", greater(two, shuffle(two, two, [1, 0, 3, 2]))), Key.candidate);
  });
  eachKey((key) => fetchEarly(body, key.load("i32", Key.candidate)));
  eachKey((key) => {
    const record = body.let(key.load("i32", Key.candidate));
    body.if(op("i32", "v128.any_true", record.load("v128").xor(key.load("v128"))), () =>
      body.set(record, call("branch", ...childrenOf(key))),
    );
    body.store(found, record);
    body.set(found, found.add(4));
  });
}

/** The one branch with these children. They are variables. */
export function findBranch(body: Body, children: Four): Expression {
  return findOrMake(body, Kind.branch, children, childrenOf, searchForBranch, (record) => {
    for (const [index, child] of children.entries()) body.store(record, child, 4 * index);
    body.store(record, typed("i64", UNKNOWN), Field.fullResult);
    body.store(record, typed("i64", 0), Field.shortStep);
  });
}

/** The one leaf with these cells. They are variables. */
export function findLeaf(body: Body, words: readonly Expression[]): Expression {
  const contentOf = (record: Expression) => wordsOf(record, words.length);
  return findOrMake(body, Kind.leaf, words, contentOf, searchForLeaf, (record) => {
    for (const [index, word] of words.entries()) body.store(record, word, 8 * index);
  });
}

function findOrMake(
  body: Body,
  kind: number,
  content: Four,
  contentOf: (record: Expression) => Four,
  startSearch: (body: Body, content: Four) => Search,
  fill: (record: Expression) => void,
): Expression {
  const record = body.let(0);
  body.block((leaveIf) => {
    leaveIf(anyBits(content).eq(0));
    const search = startSearch(body, content);
    const vacancy = probe(body, search, (entry) => {
      body.set(record, entry.xor(search.tag));
      body.if(record.and(read(Register.tagMask)).eq(0), () => {
        leaveIf(anyBits(contentOf(record).map((part, index) => part.xor(content[index]))).eq(0));
      });
    });
    allocate(body, record, kind);
    fill(record);
    body.store(vacancy, record.or(search.tag));
  });
  return record;
}

/** Takes the next free record. The driver sees to it that there is one. */
function allocate(body: Body, record: Expression, kind: number): void {
  body.set(record, read(Register.cursor));
  body.while(kindAddress(record).loadByte(), () => body.set(record, record.add(RECORD_BYTES)));
  body.storeByte(kindAddress(record), kind);
  body.store(address(Register.cursor), record.add(RECORD_BYTES));
  body.store(address(Register.used), read(Register.used).add(1));
}

function anyBits(parts: readonly Expression[]): Expression {
  return parts.reduce((bits, part) => bits.or(part));
}

/** The part of HashLife's kernel that depends on how a leaf holds its cells. */
export interface LeafKernel {
  readonly level: number;
  /** How many 64-bit words at the start of its record hold a leaf's cells. */
  readonly words: number;
  /** The leaf in the middle of four, after `generations`: a variable, from 0 to half a leaf's side. */
  step(body: Body, leaves: Four, generations: Expression): Expression;
  population(body: Body, leaf: Expression): Expression;
  /** Defines `fromBitPlanes`, and `toBitPlanes` unless leaves can be read in place (see `HashLifeKernel`). */
  defineConversions(program: Program): void;
}
