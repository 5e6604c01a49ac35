// What a written file loses, beyond the pattern's place and grid, and what Golly would make of it.
import { box, contains, intersection } from "../cells/box.js";
import type { Pattern } from "../pattern/pattern.js";
import { isModelRule } from "../rules/model/model.js";
import type { Rule } from "../rules/rule.js";
import { EDGES_GOLLY_LACKS } from "./description.js";
import { type Caveats, DEFAULT_RULE, type WriteOptions } from "./format.js";
import { speciesRule } from "./reading/file-rule.js";

/** Golly reads the coordinates of these formats as 32-bit numbers. */
const GOLLY_REACH = box(-(2 ** 31), -(2 ** 31), 2 ** 32, 2 ** 32);

export function rleCaveats(pattern: Pattern, options: WriteOptions): Caveats {
  const { rule } = pattern;
  const hasNoTable = options.embedRule && (!rule.source || isModelRule(rule));
  return caveats(
    [hasNoTable && `--embed-rule has no effect, as ${rule.id} is not a rule table`, edgeNote(pattern)],
    [reachWarning(pattern, options), stripWarning(pattern)],
  );
}

export function macrocellCaveats(pattern: Pattern): Caveats {
  const { rule } = pattern;
  const isRefused = rule.background === "odd-generations" || gollyAlgorithmOf(rule) === "Larger than Life";
  return caveats([edgeNote(pattern)], [isRefused && `Golly cannot open a macrocell under ${rule.id}; it opens rle`]);
}

export function life106Caveats(pattern: Pattern, options: WriteOptions): Caveats {
  const { rule } = pattern;
  const states = rule.states.length > 2 ? " or its other states" : "";
  const loss = `life106 holds only the places of live cells, not the rule ${rule.id}${states}; rle holds everything`;
  return caveats([rule.id !== DEFAULT_RULE && loss], [reachWarning(pattern, options)]);
}

export function cellsCaveats({ rule, generation }: Pattern): Caveats {
  return caveats([
    rule.background === "odd-generations" &&
      generation % 2n === 1n &&
      `cells holds no generation, which matters under ${rule.id}; read it back with --start-gen ${generation}`,
  ]);
}

/** An image is read under Conway's rule, or as invasion if it shows every species. */
export function pngCaveats({ rule, cells }: Pattern): Caveats {
  const showsEverySpecies = rule.species.length > 0 && rule.species.every((state) => cells.count(state) > 0n);
  const isImplied = rule.id === (showsEverySpecies ? speciesRule().id : DEFAULT_RULE);
  return caveats([!isImplied && `a PNG holds no rule; read it back with --rules ${rule.id}`]);
}

function edgeNote({ grid }: Pattern): string | undefined {
  const edge = EDGES_GOLLY_LACKS.find((lacked) => lacked === grid.edge);
  return edge && `Golly has no ${edge} edge, and would run this file with dead edges`;
}

function stripWarning({ rule, grid }: Pattern): string | undefined {
  const isStrip = Number.isFinite(grid.width) !== Number.isFinite(grid.height);
  if (!isStrip || gollyAlgorithmOf(rule) !== "Larger than Life") return undefined;
  return "Golly has no strips under Larger than Life, and would bound this grid's infinite side";
}

function reachWarning({ cells: { bounds } }: Pattern, { view = bounds }: WriteOptions): string | undefined {
  if (contains(GOLLY_REACH, intersection(view, bounds))) return undefined;
  return "Golly would misplace the cells that lie past 2^31; it reads them exactly from a macrocell (--format mc)";
}

type Messages = readonly (string | false | undefined)[];

function caveats(notes: Messages, warnings: Messages = []): Caveats {
  const present = (messages: Messages) => messages.filter((message) => typeof message === "string");
  return { notes: present(notes), warnings: present(warnings) };
}

/** Which of Golly's algorithms takes a rule, as far as files differ by it. Golly decides this by the rule's string. */
export function gollyAlgorithmOf({ id, source, states }: Rule): "HashLife" | "Larger than Life" | "other" {
  if (source !== undefined) return "other";
  if (/^R\d+,/.test(id)) return "Larger than Life";
  const hasStateCount = /\/2[HV]?$/.test(id);
  return states.length === 2 && !hasStateCount ? "HashLife" : "other";
}
