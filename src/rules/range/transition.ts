/** A step of a Larger than Life rule. */
export interface RangeTransition {
  readonly kind: "range";
}
