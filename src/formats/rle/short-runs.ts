// The fast path for what dense RLE is made of: runs of up to nine cells, and line breaks.
//
// A branch on each byte would be mispredicted half the time, so this reads pairs of bytes through tables, once
// for each bit plane. For one bit plane a byte is one of twelve kinds, which fit in four bits. The kinds of a
// pair and of the byte before it, which may be a count, say which bits the pair adds to the row.
import { type RowCursor, WINDOW } from "../reading/row-cursor.js";

// The kinds from 2 to 9 are those counts. 0 is any byte that is left to the general reader.
const BREAK = 1;
const CLEAR = 10;
const SET = 11;

const MOST_CELLS_A_BYTE = 5;
const LAST_LETTER_STATE = 24;
/** An entry of `effects` has the number of cells in bits 0 to 3, this flag in bit 4, and the cells from bit 5 up. */
const IS_KNOWN = 16;

const isCount = (kind: number) => kind > BREAK && kind < CLEAR;

/** Reads from `start` to at most `end` into a window with `used` cells in it. Returns the offset at which it stopped. */
type BitPlaneReader = (start: number, end: number, used: number) => number;

export class ShortRuns {
  private readonly effects = makeEffects();
  private readers: BitPlaneReader[] = [];

  constructor(
    private readonly bytes: Uint8Array,
    private readonly cursor: RowCursor,
  ) {}

  /** Reads on from the start of an item, and returns the offset of the first item that it leaves unread. */
  read(start: number): number {
    const { bytes, cursor } = this;
    // Once the general reader has met a higher state, that state may take the fast path too.
    if (this.readers.length < cursor.bitPlanes.length) {
      this.readers = cursor.bitPlanes.map((_, bitPlane) => bitPlaneReader(bytes, cursor, bitPlane, this.effects));
    }
    cursor.makeRoom();
    const { used } = cursor;
    const end = Math.min(bytes.length - 3, start + (((WINDOW - used) / MOST_CELLS_A_BYTE) | 0));
    let stop = start;
    // Every bit plane stops at the same byte, with the same number of cells.
    for (let bitPlane = 0; bitPlane < this.readers.length; bitPlane++) stop = this.readers[bitPlane](start, end, used);
    const endsInCount = stop > start && bytes[stop - 1] >= 0x30 && bytes[stop - 1] <= 0x39;
    return endsInCount ? stop - 1 : stop;
  }
}

/** A closure, since the compiler can treat the arrays that one holds as constants. */
function bitPlaneReader(bytes: Uint8Array, cursor: RowCursor, bitPlane: number, effects: Int32Array): BitPlaneReader {
  const input = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const output = new DataView(cursor.bitPlanes[bitPlane].buffer);
  const kinds = makeKinds(bitPlane, Math.min(2 ** cursor.bitPlanes.length - 1, LAST_LETTER_STATE));
  return (start, end, used) => {
    let count = used | 0;
    // The cells of the window's last byte, which is not yet full.
    let pending = output.getUint8(count >> 3);
    let before = BREAK;
    let at = start | 0;
    for (; at < end; at = (at + 4) | 0) {
      const four = input.getInt32(at, true);
      const firstPair = kinds[four & 0xffff];
      const secondPair = kinds[four >>> 16];
      const first = effects[(before << 8) | firstPair];
      const second = effects[((firstPair & 15) << 8) | secondPair];
      if ((first & second & IS_KNOWN) === 0) break;
      before = secondPair & 15;
      pending |= ((first >> 5) | ((second >> 5) << (first & 15))) << (count & 7);
      output.setInt32(count >> 3, pending, true);
      const added = (first & 15) + (second & 15);
      pending >>= ((count & 7) + added) & ~7;
      count = (count + added) | 0;
    }
    cursor.used = count;
    return at;
  };
}

/** Indexed by two bytes as a little-endian number. The first's kind is in the high four bits, the second's in the low. */
function makeKinds(bitPlane: number, highestState: number): Uint8Array {
  const known: [byte: number, kind: number][] = [];
  const add = (characters: string, kind: number) => {
    for (const byte of Buffer.from(characters)) known.push([byte, kind]);
  };
  add("\r\n", BREAK);
  for (let count = 2; count <= 9; count++) add(String(count), count);
  for (let state = 0; state <= highestState; state++) {
    add(["b.", "oA"][state] ?? String.fromCharCode(64 + state), (state >> bitPlane) & 1 ? SET : CLEAR);
  }
  const kinds = new Uint8Array(2 ** 16);
  for (const first of known)
    for (const second of known) kinds[first[0] | (second[0] << 8)] = (first[1] << 4) | second[1];
  return kinds;
}

/** Indexed by three kinds; 0 if they need the general reader. */
function makeEffects(): Int32Array {
  const effects = new Int32Array(2 ** 12);
  // The cells that a byte adds, given the one before it; -1 if a count is not followed by a symbol.
  const lengthOf = (before: number, kind: number) => {
    if (kind < CLEAR) return isCount(before) ? -1 : 0;
    return isCount(before) ? before : 1;
  };
  const bitsOf = (kind: number, length: number) => (kind === SET ? (1 << length) - 1 : 0);
  for (let before = BREAK; before <= SET; before++) {
    for (let first = BREAK; first <= SET; first++) {
      const firstLength = lengthOf(before, first);
      for (let second = BREAK; second <= SET && firstLength >= 0; second++) {
        const secondLength = lengthOf(first, second);
        if (secondLength < 0) continue;
        const bits = bitsOf(first, firstLength) | (bitsOf(second, secondLength) << firstLength);
        effects[(before << 8) | (first << 4) | second] = (bits << 5) | IS_KNOWN | (firstLength + secondLength);
      }
    }
  }
  return effects;
}
