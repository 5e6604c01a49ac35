// The bundled patterns. Each is patterns/NAME.rle, whose #N, #O and #C lines give its title, discoverer and description.
import { readFileSync } from "node:fs";
import { packageFile } from "../base/files.js";
import type { PatternFile } from "../formats/format.js";
import { readRle } from "../formats/rle/reader.js";
import { nameOf } from "../rules/named.js";
import type { Rule } from "../rules/rule.js";

/** By a rule's name, the patterns that show it off, the best first. With no pattern, these rules open on a soup. */
const FAMOUS_PATTERNS: Record<string, readonly string[]> = {
  highlife: ["highlife-replicator", "bomber"],
  "day-and-night": ["fireball"],
  seeds: ["moon"],
  "life-without-death": ["ladder"],
  serviettes: ["persian-rug"],
  replicator: ["replicating-word"],
  fredkin: ["fredkin-word"],
  morley: ["jellyfish", "morley-puffer"],
  "2x2": ["2x2-glider"],
  gnarl: ["gnarl"],
  maze: ["maze-wickstretcher"],
  tlife: ["t-ship"],
  "just-friends": ["friends-glider"],
  "brians-brain": ["brain-diamond"],
  "star-wars": ["photon"],
  immigration: ["rival-acorns"],
  "34-life": ["34-ship"],
  diamoeba: ["restless-diamond"],
  longlife: ["long-oscillator"],
  "plow-world": ["ink-blot"],
  coral: ["coral-seed"],
  mazectric: ["maze-seed"],
  drylife: ["drylife-puffer"],
  frogs: ["frog"],
  fireworks: ["firework"],
  "life-history": ["trailing-acorn"],
};

/** The same, but with no pattern these rules open on the first of theirs. */
const OPENING_PATTERNS: Record<string, readonly string[]> = {
  leaplife: ["lepa"],
  bugs: ["bug-swarm", "bosco"],
  waffle: ["waffle"],
  wireworld: ["marquee"],
  "langtons-ant": ["ant"],
  "langtons-loops": ["langtons-loop"],
  jvn29: ["meander"],
  nobili32: ["crossed-arms"],
  hutton32: ["turning-arm"],
};

/** In the order of the listing. */
const NAMES_BY_KIND = {
  "still life": [
    "block",
    "beehive",
    "loaf",
    "boat",
    "tub",
    "pond",
    "ship",
    "barge",
    "long-boat",
    "snake",
    "aircraft-carrier",
    "mango",
    "honey-farm",
    "eater",
  ],
  oscillator: [
    "blinker",
    "toad",
    "beacon",
    "clock",
    "traffic-light",
    "pulsar",
    "figure-eight",
    "galaxy",
    "tumbler",
    "pentadecathlon",
    "queen-bee-shuttle",
    "twin-bees-shuttle",
  ],
  spaceship: [
    "glider",
    "lwss",
    "mwss",
    "hwss",
    "loafer",
    "copperhead",
    "weekender",
    "dart",
    "spider",
    "schick-engine",
    "sir-robin",
  ],
  gun: ["glider-gun", "simkin-gun"],
  puffer: ["puffer-train", "switch-engine"],
  rake: ["space-rake"],
  reflector: ["snark"],
  "quadratic growth": ["breeder", "spacefiller"],
  methuselah: ["r-pentomino", "b-heptomino", "pi-heptomino", "herschel", "thunderbird", "diehard", "acorn", "rabbits"],
  orphan: ["garden-of-eden"],
  "rule demo": [...Object.values(FAMOUS_PATTERNS), ...Object.values(OPENING_PATTERNS), "one-cell"].flat(),
  scenario: ["siege", "fortress", "mountain-pass", "corridors"],
} satisfies Record<string, string[]>;

const NAMES: readonly string[] = Object.values(NAMES_BY_KIND).flat();
const IMAGES = ["glider-gun.png", "siege.png"];
const FILES = [...NAMES.map((name) => `${name}.rle`), ...IMAGES];

export interface CatalogueEntry {
  /** What to type. */
  readonly name: string;
  readonly title: string;
  readonly kind: keyof typeof NAMES_BY_KIND;
  /** With the year, where that is known. */
  readonly discoverer: string;
  /** A line on what it does. */
  readonly about: string;
  /** The canonical string, with no grid suffix. */
  readonly rule: string;
  /** Its files in patterns/, the RLE first. */
  readonly files: readonly string[];
}

export function catalogue(): CatalogueEntry[] {
  return Object.entries(NAMES_BY_KIND).flatMap(([kind, names]) =>
    names.map((name) => entryOf(name, kind as CatalogueEntry["kind"])),
  );
}

function entryOf(name: string, kind: CatalogueEntry["kind"]): CatalogueEntry {
  const { name: title = name, author: discoverer = "", comments, rule = "" } = readBundled(name);
  const files = FILES.filter((file) => file.startsWith(`${name}.`));
  return { name, title, kind, discoverer, about: comments[0], rule: rule.split(":")[0], files };
}

/** The bundled pattern to run when none is given. A rule that has none gets a soup. */
export function demoOf(rule: Rule): string | undefined {
  if (/^Invasion(\d-\d)?$/.test(rule.id)) return "siege";
  if (/^W\d+$/.test(rule.id) && !rule.source) return "one-cell";
  const name = nameOf(rule) ?? "";
  return name === "conway" ? "glider-gun" : OPENING_PATTERNS[name]?.[0];
}

/** A bundled pattern to suggest for a rule whose demo is a soup. */
export function famousPatternOf(rule: Rule): string | undefined {
  return FAMOUS_PATTERNS[nameOf(rule) ?? ""]?.[0];
}

/** The file that a name stands for. Without an extension it is the RLE. */
export function bundledFile(name: string): string | undefined {
  const wanted = name.toLowerCase();
  return FILES.find((file) => file === wanted || file === `${wanted}.rle`);
}

export function bundledPath(file: string): string {
  return packageFile(`patterns/${file}`);
}

export function readBundled(name: string): PatternFile {
  return readRle(readFileSync(bundledPath(`${name}.rle`)));
}
