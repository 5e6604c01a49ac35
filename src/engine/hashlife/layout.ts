// HashLife's memory, in order:
//
//   the empty node | registers | frames | records | kinds | table
//
// A record is 32 bytes and holds one node, laid out as pattern/tree-nodes.ts describes, so everything
// that reads a quadtree reads this memory in place. Records never move. The kinds and the table move
// up when the records need their room.
//
// A leaf fills its record. A branch of level k has room after its children for what is known about it.
// Its result is its middle square, of level k - 1, some generations on. The most that the branch
// settles is 2^(k - 2) generations, and that is its full step; any fewer is a short step. The two
// are remembered apart, so that changing the size of step loses none of the full ones.
import { MAX_LEVEL } from "../../cells/quadtree/nodes.js";

export const RECORD_SHIFT = 5;
export const RECORD_BYTES = 1 << RECORD_SHIFT;

/** Offsets in a branch's record. */
export const Field = {
  /** A node, or UNKNOWN. */
  fullResult: 16,
  shortResult: 20,
  /** Which short step that result is for: a value of the `step` register, or 0 for none. */
  shortStep: 24,
  /** At most TOO_MANY; 0 until it is counted. */
  population: 28,
} as const;

export const UNKNOWN = 1;
export const TOO_MANY = 0xffff_ffff;

/** Addresses of the words that the kernel and its driver share. */
export const Register = {
  /** Eight words through which a leaf's cells are handed in. */
  leaf: 32,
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
  /** The rule's phase at the start of the jump. */
  phase: 92,
  /** Names the jump's length and phase. Never 0. */
  step: 96,
  /** How many more branches `mark` may visit. */
  fuel: 100,
} as const;

/**
 * What a step gives instead of a node when it has run out of records or of time. All that it finished is
 * remembered in the nodes, so calling it again soon finds the place where it stopped.
 */
export const STOPPED = 1;

/** Each level has a frame, which lists the nodes whose results the step under way there has asked for. */
export const FRAMES = 128;
export const FRAME_BYTES = 64;
export const FIRST_RECORD = FRAMES + (MAX_LEVEL + 1) * FRAME_BYTES;

/** The kinds are a byte for each record. */
export const Kind = { free: 0, branch: 1, leaf: 2, marked: 4 } as const;

// The table finds a record by its content, with open addressing, and is at most half full. An entry is
// 0, or a record's address with a tag in its five spare bits: four bits of the hash, and one for a leaf.
// The tag saves fetching most records that do not match.
export const ENTRY_BYTES = 4;
export const TAG_MASK = RECORD_BYTES - 1;
