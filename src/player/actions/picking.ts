// The list of bundled patterns to stamp.
import type { Orientation } from "../../base/orientation.js";
import type { CatalogueEntry } from "../../load/catalogue.js";
import { loadBundled } from "../document/files/sources.js";
import { stampOf, turnedStamp } from "../document/stamp.js";
import { type Action, type Change, type Model, type Picker, task } from "../model.js";
import { ruleMismatch, takeStamp, turnNotices } from "./stamping.js";

/** The entries that hold every word of the filter. A match in the name comes first, and one in the description last. */
export function matching(library: readonly CatalogueEntry[], filter: string): CatalogueEntry[] {
  const plain = (text: string) => text.toLowerCase().replaceAll("-", " ");
  const wanted = plain(filter).split(" ");
  const rank = ({ name, title, kind, discoverer, about }: CatalogueEntry) => {
    if (plain(name) === plain(filter)) return 0;
    const fields = [name, title, kind, discoverer, about].map(plain);
    const firstFields = wanted.map((word) => fields.findIndex((field) => field.includes(word)));
    return firstFields.includes(-1) ? -1 : 1 + Math.max(...firstFields);
  };
  return library.filter((entry) => rank(entry) >= 0).sort((a, b) => rank(a) - rank(b));
}

function highlight({ library }: Model, filter: string, wanted: number): Change {
  const entries = matching(library, filter);
  const index = Math.max(0, Math.min(wanted, entries.length - 1));
  return { dialog: { kind: "picker", filter, index }, ...(entries.length > 0 && loadPreview(entries[index].name)) };
}

function loadPreview(name: string): Change {
  return task(async ({ rule, settings }) => {
    const pattern = await loadBundled(name, settings);
    const [preview, note] = [stampOf(name, pattern, rule), ruleMismatch(name, pattern.rule, rule)];
    return inPicker((picker) => ({ dialog: { ...picker, preview, note } }));
  });
}

function inPicker(act: (picker: Picker, model: Model) => Change): Action {
  return (model) => (model.dialog?.kind === "picker" ? act(model.dialog, model) : {});
}

export function turnPreview(orientation: Orientation): Action {
  return inPicker((picker, { document }) => {
    const preview = picker.preview && turnedStamp(picker.preview, orientation);
    return { dialog: { ...picker, preview, note: picker.note ?? turnNotices(document.rule, orientation)[0] } };
  });
}

export const openPicker: Action = (model) => highlight(model, "", 0);
export const moveInList = (by: number) => inPicker(({ filter, index }, model) => highlight(model, filter, index + by));
export const typeFilter = (typed: string) => inPicker(({ filter }, model) => highlight(model, filter + typed, 0));
export const eraseFilter = inPicker(({ filter }, model) => highlight(model, [...filter].slice(0, -1).join(""), 0));

export const choose = inPicker(({ preview, note }, model) =>
  preview ? { ...takeStamp(model, preview), notices: note ? [note] : [] } : {},
);
