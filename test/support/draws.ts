// The draws of docs/chance.md, written out plainly from that page. It shares no code with the kernels.

const ROTATIONS = [10, 26, 11, 21, 13, 27, 23, 5, 6, 20, 17, 11, 25, 10, 18, 20];

export function threefry(rounds, counter, key) {
  const keys = [...key, 0x1bd11bda ^ key[0] ^ key[1] ^ key[2] ^ key[3]];
  const words = Uint32Array.from(counter);
  const addKey = (turn) => {
    for (let index = 0; index < 4; index++) words[index] += keys[(turn + index) % 5];
    words[3] += turn;
  };
  const mix = (a, b, bits) => {
    words[a] += words[b];
    words[b] = ((words[b] << bits) | (words[b] >>> (32 - bits))) ^ words[a];
  };
  addKey(0);
  for (let round = 0; round < rounds; round++) {
    mix(0, round % 2 ? 3 : 1, ROTATIONS[2 * (round % 8)]);
    mix(2, round % 2 ? 1 : 3, ROTATIONS[2 * (round % 8) + 1]);
    if ((round + 1) % 4 === 0) addKey((round + 1) / 4);
  }
  return [...words];
}

const halves = (value) => [0n, 32n].map((shift) => Number((BigInt(value) >> shift) & 0xffffffffn));

let latest = { name: "", words: [] };

/** A whole number below 2^32. The arguments are numbers or bigints. */
export function drawOf(seed, generation, x, y) {
  const column = BigInt(x) >> 5n;
  const name = `${seed} ${generation} ${column} ${y}`;
  if (latest.name !== name) {
    const key = threefry(20, [...halves(seed), ...halves(generation)], [0, 0, 0, 0]);
    const block = (number) => threefry(13, [...halves(8n * column + BigInt(number)), ...halves(y)], key);
    latest = { name, words: [0, 1, 2, 3, 4, 5, 6, 7].flatMap(block) };
  }
  const bit = Number(BigInt(x) & 31n);
  return latest.words.reduce((draw, word) => 2 * draw + ((word >>> bit) & 1), 0);
}
