// What a rule's table says about which cells affect each other, and which orientations behave alike.

import type { Shift } from "../analysis/objects/shape.js";
import { bitAt, MOORE, neighboursOf } from "./lookup/table.js";
import type { Rule, Table } from "./rule.js";

export type Orientation = (x: number, y: number) => [x: number, y: number];

const ORIENTATIONS: readonly Orientation[] = [
  (x, y) => [x, y],
  (x, y) => [-x, y],
  (x, y) => [x, -y],
  (x, y) => [-x, -y],
  (x, y) => [y, x],
  (x, y) => [-y, x],
  (x, y) => [y, -x],
  (x, y) => [-y, -x],
];

function blockOffsets(): Shift[] {
  return [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ dx, dy })));
}

/** Species rules have none: they count all eight neighbours alike. */
function tablesOf(rule: Rule): Table[] {
  return rule.transitions.flatMap((transition) => ("table" in transition ? [transition.table] : []));
}

/** The turns and mirror images of a pattern that evolve as it does. */
export function orientationsOf(rule: Rule): Orientation[] {
  const tables = tablesOf(rule);
  return ORIENTATIONS.filter((orient) => {
    // The image of each block, built up a cell at a time from the lowest bit.
    const images = [0];
    for (const { dx, dy } of blockOffsets().reverse()) {
      const bit = bitAt(...orient(dx, dy));
      images.push(...images.map((image) => image | bit));
    }
    return tables.every((table) => images.every((image, block) => table[image] === table[block]));
  });
}

/** The offsets from a cell to those that decide its next state, itself included. */
export function neighbourhoodOf(rule: Rule): Shift[] {
  const tables = tablesOf(rule);
  const neighbours = tables.reduce((all, table) => all | neighboursOf(table), tables.length > 0 ? 0 : MOORE);
  return blockOffsets().filter(({ dx, dy }) => (dx === 0 && dy === 0) || neighbours & bitAt(dx, dy));
}
