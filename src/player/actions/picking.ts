// The list of bundled patterns to stamp.
import { flipped, rotated, type Stamp } from "../stamp.js";
import type { Action, Change, LibraryEntry, Picker, State } from "../state.js";
import { takeStamp } from "./drawing.js";

/** The entries whose name or kind holds the filter, with a name that is the filter first. */
export function matching(library: readonly LibraryEntry[], filter: string): LibraryEntry[] {
  const words = (text: string) => text.toLowerCase().replaceAll("-", " ");
  const wanted = words(filter);
  const rank = ({ name, kind }: LibraryEntry) =>
    [words(name) === wanted, words(name).includes(wanted), words(kind).includes(wanted)].indexOf(true);
  return library.filter((entry) => rank(entry) >= 0).sort((a, b) => rank(a) - rank(b));
}

function select({ library }: State, filter: string, wanted: number): Change {
  const entries = matching(library, filter);
  const index = Math.max(0, Math.min(wanted, entries.length - 1));
  return {
    dialog: { kind: "picker", filter, index },
    effects: entries.length > 0 ? [{ kind: "preview", name: entries[index].name }] : [],
  };
}

function inPicker(act: (state: State, picker: Picker) => Change): Action {
  return (state) => (state.dialog?.kind === "picker" ? act(state, state.dialog) : {});
}

function changePreview(change: (stamp: Stamp) => Stamp): Action {
  return inPicker((_, picker) => ({ dialog: { ...picker, preview: picker.preview && change(picker.preview) } }));
}

export const openPicker: Action = (state) => select(state, "", 0);
export const moveInList = (by: number) => inPicker((state, { filter, index }) => select(state, filter, index + by));
export const typeFilter = (typed: string) => inPicker((state, { filter }) => select(state, filter + typed, 0));
export const eraseFilter = inPicker((state, { filter }) => select(state, [...filter].slice(0, -1).join(""), 0));
export const rotatePreview = changePreview(rotated);
export const flipPreview = changePreview(flipped);
export const choose = inPicker((state, { preview }) => (preview ? takeStamp(state, preview) : {}));
export const showPreview = (preview: Stamp) => inPicker((_, picker) => ({ dialog: { ...picker, preview } }));
