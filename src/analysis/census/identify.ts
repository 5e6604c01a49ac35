import { type Orientation, orient } from "../../base/orientation.js";
import { bodyOf } from "../../formats/apgcode/apgcode.js";
import type { Rule } from "../../rules/rule.js";
import type { Orbit } from "../objects/orbit.js";
import { extentOf, isMoving, type Shape, type Shift } from "../objects/shape.js";
import type { Identity } from "../verdict.js";
import { CONWAY_NAMES } from "./names.js";

/** The most cells, summed over the phases, that get a code with a picture in it; and the longest side. */
const MAX_ENCODED_CELLS = 2 ** 18;
const MAX_ENCODED_SIDE = 2 ** 14;

export function isEncodable(period: number, population: number): boolean {
  return period * population <= MAX_ENCODED_CELLS;
}

/** Catagolue's code for an object that is too large to spell out. */
export function oversized(period: bigint, population: bigint, shift: Shift): string {
  return `ov_${classOf(period, population, shift)}`;
}

function classOf(period: bigint, population: bigint, shift: Shift): string {
  return isMoving(shift) ? `q${period}` : period === 1n ? `s${population}` : `p${period}`;
}

/** Gives objects their apgcodes, which are canonical among the orientations that the rule treats alike. */
export class Identifier {
  private readonly orientations: readonly Orientation[];
  private readonly isConway: boolean;

  constructor(rule: Rule) {
    this.orientations = rule.symmetries();
    this.isConway = (rule.baseRule ?? rule).id === "B3/S23";
  }

  identify(object: Orbit): Identity {
    const { phases } = object;
    const [period, population] = [phases.length, phases[0].length];
    const { left, right, top, bottom } = extentOf(phases[0]);
    if (!isEncodable(period, population) || Math.max(right - left, bottom - top) >= MAX_ENCODED_SIDE) {
      return { apgcode: oversized(BigInt(period), BigInt(population), object) };
    }
    const apgcode = `x${classOf(BigInt(period), BigInt(population), object)}_${this.canonicalBody(phases)}`;
    const name = this.isConway ? CONWAY_NAMES[apgcode] : undefined;
    return name ? { apgcode, name } : { apgcode };
  }

  /** The shortest body of any phase in any orientation; of those, the first in ASCII order. */
  private canonicalBody(phases: readonly Shape[]): string {
    return phases
      .flatMap((phase) =>
        this.orientations.map((orientation) => bodyOf(phase.map(({ x, y }) => orient(orientation, x, y)))),
      )
      .reduce((best, body) => ((body.length - best.length || (body < best ? -1 : 1)) < 0 ? body : best));
  }
}
