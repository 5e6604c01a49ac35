// Finding and making nodes.
import { type Expression, type Operand, op, select, typed } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { ENTRY_BYTES, Field, Kind, RECORD_BYTES, RECORD_SHIFT, Register, UNKNOWN } from "../layout.js";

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

/** A branch's first entries lie in a stretch of the table of this many bytes, and it tries this many of them. */
const NEAR_BYTES = 256;
const NEAR_TRIES = 3;

export interface Search {
  /** Where in the table it starts, as a variable that it moves on. */
  readonly offset: Expression;
  /** Where it goes on after NEAR_TRIES, if not with the next entry. */
  readonly far?: Expression;
  readonly tag: Expression;
}

/**
 * A step spends most of its time waiting for memory. Branches that are made together tend to be wanted together, so
 * a search starts at a place that follows the address of the latest child, four entries to a record, where the cache
 * is likely to be warm. A child with many parents fills its stretch, and the rest go where their hash says.
 */
export function searchForBranch(body: Body, children: Four): Search {
  const { hash, tag } = hashOf(body, sum(children.map((child, index) => child.toI64().mul(MULTIPLIERS[index]))), 0);
  const latest = children.reduce((one, other) => body.let(select(one.lt(other), other, one)));
  const near = latest.shr(1).xor(hash.and(NEAR_BYTES - 1));
  return { offset: body.let(inTable(near)), far: hash, tag };
}

export function searchForLeaf(body: Body, words: readonly Expression[]): Search {
  // A product's low bits ignore the word's high ones, so each is turned to bring its best bits down.
  const terms = words.map((word, index) =>
    op("i64", "i64.rotl", word.mul(MULTIPLIERS[index]), typed("i64", 23 + 6 * index)),
  );
  const { hash, tag } = hashOf(body, sum(terms).mul(MULTIPLIERS[0]), 1);
  return { offset: body.let(inTable(hash)), tag };
}

/** A product's best bits are its highest. The tag takes the top of both halves, which a place depends on least. */
function hashOf(body: Body, product: Expression, leafBit: number): { hash: Expression; tag: Expression } {
  const bits = body.let(product);
  const hash = body.let(bits.shr(32).toI32());
  const lowBits = bits.toI32().shr(28).shl(1).or(leafBit);
  return { hash, tag: body.let(hash.and(-RECORD_BYTES).and(read(Register.tagMask)).or(lowBits)) };
}

function inTable(offset: Expression): Expression {
  return offset.and(read(Register.tableMask));
}

/** Moves a search on to the first vacant entry, and gives that entry's address. `visit` sees the others. */
export function probe(body: Body, { offset, far }: Search, visit?: (entry: Expression) => void): Expression {
  const place = read(Register.table).add(offset);
  const entry = body.let(place.load("i32"));
  const tries = body.let(0);
  body.while(entry, () => {
    visit?.(entry);
    body.set(tries, tries.add(1));
    const next = offset.add(ENTRY_BYTES);
    body.set(offset, inTable(far ? select(tries.eq(NEAR_TRIES), far, next) : next));
    body.set(entry, place.load("i32"));
  });
  return place;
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
