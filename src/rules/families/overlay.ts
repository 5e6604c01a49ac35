const OVERLAYS = ["History", "Super", "Investigator"] as const;

/** Golly's families that run a two-state rule with extra states, for marks and trails. */
export type Overlay = (typeof OVERLAYS)[number];

/** Parts "B36/S23Super" into its base rule and its overlay. Any other rule comes back as the base. */
export function splitOverlay(text: string): { base: string; overlay?: Overlay } {
  const overlay = OVERLAYS.find((name) => text.length > name.length && text.toLowerCase().endsWith(name.toLowerCase()));
  return overlay ? { base: text.slice(0, -overlay.length), overlay } : { base: text };
}
