// What to say of a name that stands for no pattern. This is loaded only after such a mistake.
import { existsSync } from "node:fs";
import path from "node:path";
import { LifeError } from "../base/error.js";
import { entriesIn } from "../base/files.js";
import { nearest, printable, quote, shellWord } from "../base/text.js";
import { findRule, nearestRuleName } from "../rules/find.js";
import { BUNDLED_MODELS, bundledModel, modelMeantBy } from "../rules/model/bundled.js";
import { bundledFile, type CatalogueEntry, catalogue } from "./catalogue.js";

const SEE_THE_LIST = '"life patterns" lists the bundled ones';

export async function unknownName(name: string): Promise<LifeError> {
  const notFound = (message: string) => new LifeError("not-found", message);
  if (/^[a-z]+:\/\//i.test(name)) return notFound(`${quote(name)} is an address; download it first`);
  if (/^[\d\sbo]*\$[\d\sbo$]*$/.test(name)) {
    return notFound(`${quote(name)} looks like the text of an .rle file, which must end in "!"`);
  }
  const advice = await adviceOn(name);
  if (/[/\\]/.test(name) && !(await isRule(name))) {
    return notFound(`${printable(name)}: no such file; ${advice ?? "check the path"}`);
  }
  return notFound(`no file or bundled pattern is named "${printable(name)}"; ${advice ?? SEE_THE_LIST}`);
}

/** A better error than the rules' own, where the name is a pattern's or a slip for a file of rules. */
export function unknownRule(name: string): LifeError | undefined {
  const isFileOfRules = (file: string) => /\.(model|rule)$/i.test(file);
  const exists = existsSync(name);
  if (bundledFile(name) || (exists && /\.(rle|png|cells|mc)$/i.test(name))) {
    return new LifeError("bad-rule", `${quote(name)} is a pattern, not a rule; try: life run ${shellWord(name)}`);
  }
  const file = !exists && nearestFile(name);
  if (!file || !isFileOfRules(file) || path.parse(file).name === name) return undefined;
  return new LifeError("bad-rule", `${printable(name)}: no such file; did you mean ${shellWord(file)}?`);
}

/** The entry for a name, with or without its extension. The error suggests the nearest name. */
export async function findEntry(name: string): Promise<CatalogueEntry> {
  const file = bundledFile(name) ?? "";
  const entry = catalogue().find(({ files }) => files.includes(file));
  if (entry) return entry;
  if (await isRule(name)) {
    const kind = bundledModel(name) ? "model" : "rule";
    throw new LifeError("not-found", `${quote(name)} is a ${kind}; try: life rules ${shellWord(name)}`);
  }
  const meant = nearestBundled(name);
  const advice = meant ? `did you mean ${meant}?` : SEE_THE_LIST;
  throw new LifeError("not-found", `no bundled pattern is named "${printable(name)}"; ${advice}`);
}

/** What was probably meant: one of the user's files, a rule, or a bundled pattern or model. */
export async function adviceOn(name: string): Promise<string | undefined> {
  const file = nearestFile(name);
  if (!file && !modelMeantBy(name) && (await isRule(name))) return `did you mean the rule, --rules ${shellWord(name)}?`;
  const meant = file ?? (/[/\\]/.test(name) ? undefined : nearestBundled(name));
  if (meant) return `did you mean ${shellWord(meant)}?`;
  const rule = await nearestRuleName(name);
  return rule && `did you mean --rules ${shellWord(rule)}?`;
}

export function isRule(name: string): Promise<boolean> {
  return findRule(name.split(":")[0], { folders: ["."], mayBePath: true }).then(
    () => true,
    () => false,
  );
}

/** A file in the same folder whose name differs by a slip, or only in its extension. */
function nearestFile(name: string): string | undefined {
  const { dir, base, name: stem } = path.parse(name);
  const files = entriesIn(dir || ".").flatMap((entry) => (entry.isDirectory() ? [] : entry.name));
  const hasSameStem = (file: string) => path.parse(file).name.toLowerCase() === stem.toLowerCase();
  // The extension is left out of the comparison, or else a.rle would be a slip for b.rle.
  const stems = files.map((file) => path.parse(file).name);
  const file = nearest(base, files.filter(hasSameStem), 1) ?? files[stems.indexOf(nearest(stem, stems, 4) ?? "")];
  return file && file !== base ? path.join(dir, file) : undefined;
}

/** A pattern or model whose name or title is a slip away or, failing that, contains what was typed. */
function nearestBundled(name: string): string | undefined {
  const squeezed = (text: string) => text.toLowerCase().replace(/[^a-z\d]/g, "");
  const spellings = new Map([
    ...catalogue().flatMap(({ name, title }) => [title, name].map((text) => [squeezed(text), name] as const)),
    ...BUNDLED_MODELS.map((model) => [squeezed(model), model] as const),
  ]);
  const [typed, known] = [squeezed(name.replace(/\.\w+$/, "")), [...spellings.keys()]];
  const found = nearest(typed, known) ?? known.find((text) => typed.length >= 3 && text.includes(typed));
  const meant = modelMeantBy(name) ?? spellings.get(found ?? "");
  return (/\.png$/i.test(name) && bundledFile(`${meant}.png`)) || meant;
}
