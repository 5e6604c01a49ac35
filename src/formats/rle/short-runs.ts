// The fast path for what dense RLE is made of: runs of up to nine cells, and line breaks.
//
// A branch on each byte would be mispredicted half the time, so this reads two bytes at a time through
// tables, once for each bit plane. To a plane a byte is one of eleven kinds, which fit in four bits. The
// kinds of a pair and of the byte before it, which may be a count, say which bits the pair adds to the row.
import { type RowCursor, WINDOW } from "../row-cursor.js";

// The kinds from 2 to 9 are those counts. 0 is any byte that is left to the general reader.
const BREAK = 1;
const CLEAR = 10;
const SET = 11;

const MOST_CELLS_A_BYTE = 5;
const LAST_LETTER_STATE = 24;
/** An entry of `effects` is the bits, over this flag, over their number. */
const IS_KNOWN = 16;

const isCount = (kind: number) => kind > BREAK && kind < CLEAR;

export class ShortRuns {
  private readonly input: DataView;
  /** Indexed by three kinds; 0 if they need the general reader. */
  private readonly effects = makeEffects();
  private bitPlanes: { kinds: Uint8Array; output: DataView }[] = [];

  constructor(
    private readonly bytes: Uint8Array,
    private readonly cursor: RowCursor,
  ) {
    this.input = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Reads on from the start of an item, and returns the offset of the first item that it leaves unread. */
  read(start: number): number {
    const { bytes, cursor } = this;
    if (this.bitPlanes.length < cursor.bitPlanes.length) this.addPlanes();
    cursor.makeRoom();
    const { used } = cursor;
    const end = Math.min(bytes.length - 1, start + (((WINDOW - used) / MOST_CELLS_A_BYTE) | 0));
    let stop = start;
    for (let bitPlane = 0; bitPlane < this.bitPlanes.length; bitPlane++)
      stop = this.readPlane(bitPlane, start, end, used);
    const endsInCount = stop > start && bytes[stop - 1] >= 0x30 && bytes[stop - 1] <= 0x39;
    return endsInCount ? stop - 1 : stop;
  }

  /** Every plane stops at the same byte, with the same number of cells. */
  private readPlane(bitPlane: number, start: number, end: number, used: number): number {
    const { input, effects } = this;
    const { kinds, output } = this.bitPlanes[bitPlane];
    let written = used >> 3;
    let pendingCount = used & 7;
    let pending = output.getUint8(written);
    let recent = BREAK;
    let at = start;
    for (; at < end; at += 2) {
      recent = ((recent << 8) | kinds[input.getUint16(at, true)]) & 0xfff;
      const effect = effects[recent];
      if (effect === 0) break;
      pending |= (effect >> 5) << pendingCount;
      pendingCount = (pendingCount + (effect & 15)) | 0;
      output.setInt32(written, pending, true);
      written = (written + (pendingCount >> 3)) | 0;
      pending >>= pendingCount & ~7;
      pendingCount &= 7;
    }
    this.cursor.used = (written << 3) | pendingCount;
    return at;
  }

  /** The general reader has met a higher state, which may now take the fast path too. */
  private addPlanes(): void {
    const highestState = Math.min(2 ** this.cursor.bitPlanes.length - 1, LAST_LETTER_STATE);
    this.bitPlanes = this.cursor.bitPlanes.map((words, bitPlane) => ({
      kinds: makeKinds(bitPlane, highestState),
      output: new DataView(words.buffer),
    }));
  }
}

/** Indexed by two bytes as a little-endian number: the kind of the first, over the kind of the second. */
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
