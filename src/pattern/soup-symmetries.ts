// Apart from named-soup.ts, so that help can list the symmetries without loading a hash function.

/** The symmetries of Catagolue's soups. */
// biome-ignore format: grouped by kind
export const SOUP_SYMMETRIES = [
  "C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4",
  "D2_+1", "D2_+2", "D2_x", "D4_+1", "D4_+2", "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4",
] as const;

export type SoupSymmetry = (typeof SOUP_SYMMETRIES)[number];
