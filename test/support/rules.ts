// Rules of every family, each as the product spells it and as the reference stepper runs it.
import * as reference from "./reference.js";
import { randomWorld } from "./worlds.js";

const { lifeLike, generations, againstBackground } = reference;

/** A rule with no symmetry at all, from a seed. */
export function randomMap(seed, { withB0 = false } = {}) {
  const ones = randomWorld(seed, { width: 512, height: 1, density: 0.3 });
  const bits = Array.from({ length: 512 }, (_, index) => (index === 0 ? withB0 : ones.has(`${index},0`)) * 1);
  const bytes = bits
    .join("")
    .match(/.{8}/g)
    .map((byte) => Number.parseInt(byte, 2));
  const rule = reference.lookUp(bits);
  return {
    id: `MAP${Buffer.from(bytes).toString("base64")}`,
    states: 2,
    step: withB0 ? againstBackground(rule) : rule,
  };
}

export const RULES = [
  { id: "B3/S23", states: 2, step: reference.conway },
  { id: "B3678/S34678", states: 2, step: lifeLike([3, 6, 7, 8], [3, 4, 6, 7, 8]) },
  { id: "B1357/S02468", states: 2, step: lifeLike([1, 3, 5, 7], [0, 2, 4, 6, 8]) },
  { id: "B2/S013V", states: 2, step: lifeLike([2], [0, 1, 3], [0, 2, 6, 8]) },
  { id: "B245/S3H", states: 2, step: lifeLike([2, 4, 5], [3], [2, 6]) },
  { id: "B03/S23", states: 2, step: againstBackground(lifeLike([0, 3], [2, 3])) },
  { id: "B0247/S1358", states: 2, step: againstBackground(lifeLike([0, 2, 4, 7], [1, 3, 5, 8])) },
  { id: "W30", states: 2, step: (block) => block[4] | (block[0] ^ (block[1] | block[2])) },
  randomMap(1),
  randomMap(2, { withB0: true }),
  { id: "/2/3", states: 3, step: generations(lifeLike([2], []), 3) },
  { id: "345/2/4", states: 4, step: generations(lifeLike([2], [3, 4, 5]), 4) },
  { id: "23/34/11", states: 11, step: generations(lifeLike([3, 4], [2, 3]), 11) },
  { id: "Invasion", states: 4, step: reference.invasion() },
  { id: "Invasion1-8", states: 4, step: reference.invasion(1, 8) },
  { id: "Immigration", states: 3, step: reference.immigration },
];
