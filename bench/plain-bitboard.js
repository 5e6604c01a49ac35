// The kernel's peer: Conway's rule on a torus, as a good JavaScript bitboard of 32-bit words.

export class PlainBitboard {
  constructor(side, cells) {
    this.side = side;
    this.words = new Int32Array((side * side) / 32);
    this.next = new Int32Array(this.words.length);
    for (const cell of cells) {
      const [x, y] = [Number(cell.x) + side / 2, Number(cell.y) + side / 2];
      this.words[(y * side + x) >> 5] |= 1 << (x & 31);
    }
  }

  get population() {
    let count = 0;
    for (let word of this.words) for (; word !== 0; word &= word - 1) count++;
    return BigInt(count);
  }

  step(generations) {
    for (let done = 0; done < generations; done++) {
      for (let y = 0; y < this.side; y++) stepRow(this.words, this.next, this.side, y);
      [this.words, this.next] = [this.next, this.words];
    }
  }
}

function stepRow(words, next, side, y) {
  const across = side >> 5;
  const row = y * across;
  const above = ((y + side - 1) % side) * across;
  const below = ((y + 1) % side) * across;
  for (let x = 0; x < across; x++) {
    const west = x === 0 ? across - 1 : x - 1;
    const east = x === across - 1 ? 0 : x + 1;
    const n = words[above + x];
    const centre = words[row + x];
    const s = words[below + x];
    const nw = (n << 1) | (words[above + west] >>> 31);
    const ne = (n >>> 1) | (words[above + east] << 31);
    const w = (centre << 1) | (words[row + west] >>> 31);
    const e = (centre >>> 1) | (words[row + east] << 31);
    const sw = (s << 1) | (words[below + west] >>> 31);
    const se = (s >>> 1) | (words[below + east] << 31);

    const topOnes = nw ^ n ^ ne;
    const topTwos = (nw & n) | ((nw ^ n) & ne);
    const bottomOnes = sw ^ s ^ se;
    const bottomTwos = (sw & s) | ((sw ^ s) & se);
    const middleTwos = w & e;
    const ones = topOnes ^ bottomOnes ^ w ^ e;
    const carry = (topOnes & bottomOnes) | ((topOnes ^ bottomOnes) & (w ^ e));
    const exactlyOneTwo =
      (topTwos ^ bottomTwos ^ middleTwos ^ carry) & ~((topTwos & bottomTwos) | (middleTwos & carry));
    next[row + x] = exactlyOneTwo & (ones | centre);
  }
}
