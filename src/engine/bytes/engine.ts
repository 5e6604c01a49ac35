import type { Engine } from "../engine.js";

export const BYTE_ENGINE: Engine = {
  name: "bytes",
  option: "bitboard",
  supports: () => false,
  load: () => Promise.reject(new Error("this engine supports no rule")),
};
