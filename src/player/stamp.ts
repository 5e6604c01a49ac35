// A pattern held in the hand, to be turned and put down.
import { LifeError } from "../base/error.js";
import { isEmpty } from "../cells/box.js";
import { type Cells, eachCell } from "../cells/cells.js";
import { TileBuilder } from "../cells/tiles/builder.js";
import type { Cell } from "../engine/universe.js";
import type { Pattern } from "../pattern/pattern.js";
import { middleOf, type Point } from "../render/camera.js";
import type { Rule } from "../rules/rule.js";

const MOST_CELLS = 1_000_000n;
const LONGEST_SIDE = 2n ** 30n;

export interface Stamp {
  readonly name: string;
  /** In the states of the rule that it is for. */
  readonly cells: Cells;
  /** Whether it has no species of its own, and so takes the brush's. */
  readonly takesBrush: boolean;
}

/** A pattern's states go to those of the same name in `rule`. Other live cells become plain ones; the rest are left out. */
export function stampOf(name: string, pattern: Pick<Pattern, "cells" | "rule">, rule: Rule): Stamp {
  const { bounds, population, highestState } = pattern.cells;
  if (isEmpty(bounds)) throw new LifeError("bad-pattern", `${name} has no live cells`);
  if (population > MOST_CELLS || bounds.width > LONGEST_SIDE || bounds.height > LONGEST_SIDE) {
    throw new LifeError("limit", `a stamp holds at most ${MOST_CELLS} cells, within 2^30 a side; open it as a file`);
  }
  const states = pattern.rule.states.map(({ name, isPopulation }, state) => {
    if (rule.states[state]?.name === name) return state;
    return isPopulation && name !== "dying" ? 1 : 0;
  });
  const cells = remade(pattern.cells, (x, y, state) => [x, y, states[state]]);
  return { name, cells, takesBrush: highestState === 1 || cells.highestState === 1 };
}

/** A quarter turn clockwise. */
export function rotated(stamp: Stamp): Stamp {
  return { ...stamp, cells: remade(stamp.cells, (x, y, state) => [-y, x, state]) };
}

/** Left for right. */
export function flipped(stamp: Stamp): Stamp {
  return { ...stamp, cells: remade(stamp.cells, (x, y, state) => [-x, y, state]) };
}

export function centredAt({ cells }: Stamp, point: Point): Cells {
  const middle = middleOf(cells.bounds);
  return cells.moved(point.x - middle.x, point.y - middle.y);
}

export function imprint(stamp: Stamp, point: Point, brush: number): Cell[] {
  const cells = centredAt(stamp, point);
  const { bounds } = cells;
  return Array.from(eachCell(cells), ([x, y, state]) => ({
    x: bounds.x + BigInt(x),
    y: bounds.y + BigInt(y),
    state: stamp.takesBrush ? brush : state,
  }));
}

type Triple = [x: number, y: number, state: number];

function remade(cells: Cells, change: (...cell: Triple) => Triple): Cells {
  const builder = new TileBuilder();
  for (const cell of eachCell(cells)) {
    const [x, y, state] = change(...cell);
    builder.fill(x, y, 1, state);
  }
  return builder.build();
}
