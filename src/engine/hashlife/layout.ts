// HashLife's memory, in order:
//
//   the empty node | registers | scratch | keys | stack | the rule's diagram, if it needs one | records | kinds | table
//
// A record is 32 bytes and holds one node, which is named by its address. Equal squares of cells are one node,
// and node 0 is the empty square of every level. Records never move. The kinds and the table move up when the
// records need their room.
//
// A branch starts with its four children, as cells/quadtree/nodes.ts describes. A leaf has one of two forms:
// - under a two-state rule, 16×16 bits, again as in nodes.ts, so that a tree can be read in place;
// - under any other, 4×4 bytes, so that a tree must be copied to be read (see byte-leaves.ts).
//
// A branch of level k, which is 2^k cells a side, has room after its children for what is known about it. Its
// result is its middle square, of level k - 1, some generations on. The branch's cells decide that square for
// 2^(k - 2) generations, and so many are its full step; any fewer are a short step. The two results are
// remembered apart, so that changing the length of a jump loses none of the full ones.
import { MAX_LEVEL } from "../../cells/quadtree/nodes.js";

export const RECORD_SHIFT = 5;
export const RECORD_BYTES = 1 << RECORD_SHIFT;

/** Offsets in a branch's record. */
export const Field = {
  /** A node, or UNKNOWN. */
  fullResult: 16,
  shortResult: 20,
  /** 16 bits. Which short step that result is for: a value of the `step` register, or 0 for none. */
  shortStep: 24,
  /** 16 bits. What the `clock` register said when a result was last asked for. */
  lastUse: 26,
  /** One more than the population, or TOO_MANY; 0 until it is counted. */
  population: 28,
} as const;

export const UNKNOWN = 1;
export const TOO_MANY = 0xffff_ffff;

/** Addresses of the words that the kernel and its driver share. */
export const Register = {
  kinds: 64,
  table: 68,
  /** The table's size in bytes, less one entry. */
  tableMask: 72,
  /** No record before this one is free. */
  cursor: 76,
  /** How many records are in use. */
  used: 80,
  /** A step stops once `used` reaches this. */
  stopAt: 84,
  /** The highest level whose full step fits the jump in hand. */
  fullLevel: 88,
  /** Which of the rule's transitions the jump starts with. */
  transition: 92,
  /** Names the jump's length and first transition. Never 0. */
  step: 96,
  /** How many more branches `mark` may visit. */
  fuel: 100,
  /** Counts up as records are made, once the memory can grow no more, to show which results were used lately. */
  clock: 104,
  /** How many records the collection in hand has marked. */
  marked: 108,
  /** The bits that are 0 in every record's address, and so are free for a tag in the table. */
  tagMask: 112,
  /** Where the stack ended when a step last stopped. */
  stackTop: 116,
  /** The most branches in a batch, times the 4 bytes that each takes on the stack. */
  batchBytes: 120,
  /** A word that is read only to bring it into the cache is stored here, so that the compiler keeps the read. */
  fetched: 124,
} as const;

/** The side of a block: two by two byte leaves. */
export const BLOCK_SIDE = 8;

/** Addresses of working space. */
export const Scratch = {
  /** Two blocks of byte cells, which are stepped from one to the other. */
  blocks: 128,
  /** 16×16 cells in bit planes, on their way in or out. */
  bitPlanes: 256,
  /** The same cells as bytes. */
  square: 512,
} as const;

/** The most branches of one level that are stepped together. */
export const LARGEST_BATCH = 32;
/** The most look-ups that one of them makes at a time. */
export const KEYS_PER_BRANCH = 5;

/** The branches that a batch is looking up. A key is four children, and then what its search has found so far. */
export const KEYS = 768;
export const Key = { bucket: 16, tag: 20, candidate: 24, bytes: 32 } as const;

/**
 * The stack lists the branches whose results the steps under way need. A step that runs out of records or of time simply
 * stops. All that it finished is remembered in the nodes, and a collection keeps what the stack lists, so the next call
 * soon finds its way back.
 */
export const STACK = KEYS + LARGEST_BATCH * KEYS_PER_BRANCH * Key.bytes;
/** Once the stack has passed this address, a batch is a single branch. */
export const DEEP_STACK = STACK + 2 ** 16;
/** For each branch of a batch, the stack holds itself and the thirteen below it that it needs: 56 bytes. */
export const DIAGRAM = DEEP_STACK + 64 * (LARGEST_BATCH + MAX_LEVEL);

/** The kinds are a byte for each record. */
export const Kind = { free: 0, branch: 1, leaf: 2, marked: 4 } as const;

// The table finds a record by its content, with open addressing. A search starts at the first entry of a bucket, and
// nearly always ends within it. An entry is 0, or a record's address with a tag in its spare bits, low and high: the
// lowest is set for a leaf, and the rest are from the hash. The tag saves fetching nearly all the records that do not match.
export const ENTRY_BYTES = 4;
export const BUCKET_BYTES = 8 * ENTRY_BYTES;
/** The share of the entries that may be in use. A fuller table is a smaller one, so more of it is in the cache. */
export const MOST_LOAD = 3 / 4;
