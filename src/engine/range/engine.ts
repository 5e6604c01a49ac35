import type { Engine } from "../engine.js";

export const RANGE_ENGINE: Engine = {
  name: "range",
  option: "bitboard",
  supports: () => false,
  load: () => Promise.reject(new Error("this engine supports no rule")),
};
