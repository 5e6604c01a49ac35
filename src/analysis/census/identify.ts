import { composed, type Orientation, orient } from "../../base/orientation.js";
import { bodyOf, type Point } from "../../formats/apgcode/encoder.js";
import { layerBitsOf } from "../../formats/apgcode/layers.js";
import type { Rule } from "../../rules/rule.js";
import { turnsUnder } from "../../run/changes.js";
import { type PeriodicObject, shapeAt } from "../objects/periodic-object.js";
import { extentOf, inReadingOrder, isMoving, type Shape, type Shift, shiftBetween } from "../objects/shape.js";
import { ruleAllowsShift } from "../objects/topology.js";
import type { Identity, Placement } from "../verdict.js";
import { CONWAY_NAMES } from "./names.js";

/** The most cells, summed over the phases, that get a code with a picture in it; and the longest side. */
const MAX_ENCODED_CELLS = 2 ** 18;
const MAX_ENCODED_SIDE = 2 ** 14;
/** lifelib draws no phase whose box, with a margin of one cell, has a larger area; nor one with a longer body. */
const LIFELIB_AREA = 5000;
const LIFELIB_BODY = 1280;

export interface IdentifierOptions {
  /** Calls an object oversized when lifelib does, so that a census agrees with apgsearch's. */
  readonly hasLifelibLimits?: boolean;
}

export function isEncodable(period: number, population: number): boolean {
  return period * population <= MAX_ENCODED_CELLS;
}

/** Whether an object is too large for a code, and too costly to take apart, as a maze is. */
export function isTangle({ phases }: PeriodicObject): boolean {
  return !isEncodable(phases.length, phases[0].length);
}

/** Catagolue's code for an object that is too large to spell out. */
export function oversized(period: bigint, population: bigint, shift: Shift): string {
  return `ov_${classOf(period, population, shift)}`;
}

function classOf(period: bigint, population: bigint, shift: Shift): string {
  return isMoving(shift) ? `q${period}` : period === 1n ? `s${population}` : `p${period}`;
}

/** What a well-known object is called. A rule table may take any id, so none has names. */
export function nameOf(apgcode: string, rule: Rule): string | undefined {
  const { id, source } = rule.baseRule ?? rule;
  return id === "B3/S23" && source === undefined ? CONWAY_NAMES[apgcode] : undefined;
}

/** What follows the prefix of an apgcode, and the phase and orientation of the object that it draws. */
interface Form {
  readonly body: string;
  readonly step: number;
  readonly orientation: Orientation;
}

/** Gives objects their apgcodes, which are canonical among the orientations that the rule treats alike. */
export class Identifier {
  private readonly layerBits: readonly number[];
  private orientations?: readonly Orientation[];

  constructor(
    private readonly rule: Rule,
    private readonly options: IdentifierOptions = {},
  ) {
    this.layerBits = layerBitsOf(rule);
  }

  identify(object: PeriodicObject): Identity {
    const { phases } = object;
    const body = this.canonicalForm(object)?.body;
    // As in lifelib, the number in a still life's code counts the cells of the first layer.
    const population = BigInt(phases[0].filter(({ state }) => this.layerBits[state] & 1).length);
    if (body === undefined) return { apgcode: oversized(BigInt(phases.length), BigInt(phases[0].length), object) };
    const apgcode = `x${classOf(BigInt(phases.length), population, object)}_${body}`;
    const name = nameOf(apgcode, this.rule);
    return name ? { apgcode, name } : { apgcode };
  }

  /** How the cells that an object's code draws are changed to give the object at an age; undefined if it is oversized. */
  placementOf(object: PeriodicObject, age: number): Placement | undefined {
    const form = this.canonicalForm(object);
    if (!form) return undefined;
    const { phases } = object;
    const [wanted, turns] = [shapeAt(object, age), turnsUnder(this.rule)];
    for (let advance = 0; ; advance++) {
      const phase = phases[(form.step + advance) % phases.length];
      if (phase.length !== wanted.length) continue;
      const turn = turns.find(({ orientation }) =>
        shiftBetween(turned(phase, composed(form.orientation, orientation)), wanted),
      );
      if (turn) return { advance, flip: turn.flip, rotate: turn.rotate };
    }
  }

  /** The phase and orientation with the shortest body; of those, the first in ASCII order. */
  private canonicalForm(object: PeriodicObject): Form | undefined {
    if (isTangle(object)) return undefined;
    this.orientations ??= this.rule.symmetries();
    let best: Form | undefined;
    for (const [step, phase] of object.phases.entries()) {
      if (!this.isDrawable(phase)) continue;
      for (const orientation of this.orientations) {
        const points = phase.map(({ x, y, state }): Point => {
          const [across, down] = orient(orientation, x, y);
          return [across, down, state];
        });
        const body = bodyOf([...points, ...this.paddingOf(phase)], this.rule);
        if (!best || body.length < best.body.length || (body.length === best.body.length && body < best.body))
          best = { body, step, orientation };
      }
    }
    return this.options.hasLifelibLimits && best && best.body.length > LIFELIB_BODY ? undefined : best;
  }

  /** A code is read back with its corner at (0, 0). If the rule forbids that move, an empty cell widens its box. */
  private paddingOf(phase: Shape): Point[] {
    const { left, top } = extentOf(phase);
    return ruleAllowsShift(this.rule, { dx: left, dy: top }) ? [] : [[left - 1, top, 0]];
  }

  private isDrawable(phase: Shape): boolean {
    const { left, right, top, bottom } = extentOf(phase);
    const [width, height] = [right - left + 1, bottom - top + 1];
    if (this.options.hasLifelibLimits) return (width + 2) * (height + 2) <= LIFELIB_AREA;
    return Math.max(width, height) <= MAX_ENCODED_SIDE;
  }
}

function turned(shape: Shape, orientation: Orientation): Shape {
  const cells = shape.map(({ x, y, state }) => {
    const [across, down] = orient(orientation, x, y);
    return { x: across, y: down, state };
  });
  return cells.sort(inReadingOrder);
}
