/** The index of a word's lowest set bit. The word must not be 0. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** The index of a word's highest set bit; -1 for 0. */
export function highestBit(word: number): number {
  return 31 - Math.clz32(word);
}

/** A word whose lowest `count` bits are set, for a count from 0 up. */
export function lowBits(count: number): number {
  return count >= 32 ? -1 : ~(-1 << count);
}

/** Counts set bits by summing pairs, then nibbles, then bytes. */
export function bitCount(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
