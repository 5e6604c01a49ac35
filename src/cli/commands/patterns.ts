import { aligned, asJson, asLines } from "../../base/text.js";
import { type CatalogueEntry, catalogue } from "../../load/catalogue.js";
import { loadBundled } from "../../load/load.js";
import { findEntry } from "../../load/unknown-name.js";
import { describeGrid } from "../../pattern/grid.js";
import { pictureLines } from "../../render/blocks.js";
import { termsAndTexts, wordLines } from "../help.js";
import type { Options } from "../options/options.js";
import { outputColourLevel } from "../output/destination.js";
import { isTerminal, print, STDOUT } from "../output/send.js";
import { meaningOf } from "../words.js";

const WIDEST_PICTURE = 200;

export async function patterns(name: string | undefined, options: Options): Promise<void> {
  if (name !== undefined) return print(await tell(await findEntry(name), options));
  const entries = catalogue();
  if (options.format === "json") return print(asJson(entries.map(factsOf)));
  if (isTerminal(STDOUT)) return print(byKind(entries));
  return print(asLines(aligned(entries.map(({ name, kind, about }) => [name, kind, about]))));
}

/** For a person: each kind is explained above its patterns. A pipe gets plain rows. */
function byKind(entries: readonly CatalogueEntry[]): string {
  const rows = termsAndTexts(entries.map(({ name, about }) => [name, about]));
  const lines = entries.flatMap(({ kind }, index) =>
    kind === entries[index - 1]?.kind ? rows[index] : ["", `${kind}: ${meaningOf(kind)}`, rows[index]],
  );
  const words = wordLines(entries.map(({ about }) => about).join(" "));
  return asLines([...lines.slice(1), "", ...words, "", "See one: life run NAME"]);
}

/** The JSON shape, which scripts rely on. Kinds are spelt as `life analyze` spells them. */
function factsOf({ name, title, kind, discoverer, about, rule, files }: CatalogueEntry) {
  return { name, title, kind: kind.replace(" ", "-"), discoverer, about, rule, files };
}

async function tell(entry: CatalogueEntry, options: Options): Promise<string> {
  if (options.format === "json") return asJson(factsOf(entry));
  const { rule, grid, cells, comments } = (await loadBundled(entry.files[0])).pattern;
  const { bounds, population } = cells;
  const picture =
    bounds.width > WIDEST_PICTURE
      ? ["(too wide to show here)"]
      : pictureLines(cells, bounds, rule, outputColourLevel(options));
  return asLines([
    `${entry.title} (${entry.kind}: ${meaningOf(entry.kind)})`,
    entry.discoverer,
    "",
    ...[...picture].map((line) => `  ${line}`.trimEnd()),
    "",
    ...comments,
    "",
    `${population} cells in ${bounds.width}x${bounds.height}; ${rule.id}; ${describeGrid(grid)}; ${entry.files.join(", ")}`,
    `See it: life run ${entry.name}`,
  ]);
}
