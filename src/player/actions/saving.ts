// The questions on the way to a save, or out of the player.
import { printable } from "../../base/text.js";
import { glyphsOf } from "../../render/screen.js";
import type { Sight } from "../document/world.js";
import { type Action, type Change, type NamePrompt, notice, type SaveRequest, type State } from "../state.js";

/** Longer than any path. */
const LONGEST_NAME = 4096;

export const closeDialog: Action = () => ({ dialog: undefined });

const leave =
  (isInterrupt: boolean): Action =>
  () => ({ effects: [{ kind: "quit", isInterrupt }] });

export const save: Action = (state, sight) => askWhichMoment(state, sight, state.path, false);
export const saveAs: Action = (state, sight) => askWhichMoment(state, sight, undefined, false);
export const quit: Action = (state, sight) => askBeforeLeaving(state, sight, false);

/** Pressed twice, Ctrl-C always gets out. */
export const interrupt: Action = (state, sight) =>
  state.dialog?.kind === "question" && state.dialog.onInterrupt
    ? state.dialog.onInterrupt(state, sight)
    : askBeforeLeaving(state, sight, true);

function askBeforeLeaving(state: State, sight: Sight, isInterrupt: boolean): Change {
  if (!sight.timeline.isUnsaved) return leave(isInterrupt)(state, sight);
  const saveFirst: Action = (state, sight) => askWhichMoment(state, sight, state.path, true);
  const answers = [
    { key: "y", label: "save and quit", act: saveFirst },
    { key: "n", label: "quit without saving", act: leave(false) },
  ];
  const text = sight.timeline.hasHiddenDrawing
    ? "You have unsaved drawing that was cleared or stepped back over. To save it, press esc, then u."
    : "You have unsaved drawing. Save it before quitting?";
  return { isPlaying: false, dialog: { kind: "question", text, answers, onInterrupt: leave(true) } };
}

function askWhichMoment(state: State, sight: Sight, path: string | undefined, thenQuit: boolean): Change {
  const { startGeneration, lastEdit } = sight.timeline;
  const { generation } = sight.universe;
  const saving =
    (moment: SaveRequest["moment"]): Action =>
    () =>
      path === undefined
        ? { dialog: { kind: "name", text: "", request: { moment, thenQuit } } }
        : write({ path, moment, thenQuit });
  if (generation === startGeneration) return { isPlaying: false, ...saving("start")(state, sight) };
  const answers = [
    { key: "s", label: `the start, generation ${startGeneration}`, act: saving("start") },
    {
      key: "g",
      label: `this generation, ${generation}${path === undefined ? "" : ", in place of the start"}`,
      act: saving("present"),
    },
  ];
  const caution = lastEdit === undefined ? "" : ` The start lacks what you drew at generation ${lastEdit}.`;
  const destination = path === undefined ? "" : ` It goes to ${printable(path)}.`;
  const text = `Save the start or this generation?${destination}${caution}`;
  return { isPlaying: false, dialog: { kind: "question", text, answers } };
}

function write(request: SaveRequest): Change {
  return { dialog: { kind: "saving" }, effects: [{ kind: "save", request }] };
}

function askName({ path, moment, thenQuit }: SaveRequest, problem?: string): Change {
  return { dialog: { kind: "name", text: path, request: { moment, thenQuit }, problem } };
}

function editName(edit: (text: string) => string): Action {
  return ({ dialog }) => (dialog?.kind === "name" ? { dialog: { ...dialog, text: edit(dialog.text) } } : {});
}

export const typeName = (typed: string) => editName((text) => (text + printable(typed)).slice(0, LONGEST_NAME));
export const eraseLetter = editName((text) => glyphsOf(text).slice(0, -1).join(""));
export const eraseName = editName(() => "");

export const acceptName: Action = ({ dialog }) => {
  const { text, request } = dialog as NamePrompt;
  return text.trim() === "" ? {} : write({ ...request, path: text.trim() });
};

export function askToReplace(request: SaveRequest, risk: string): Change {
  const answers = [
    { key: "n", label: "choose another name", act: () => askName(request) },
    { key: "y", label: "replace it", act: () => write({ ...request, isAgreed: true }) },
  ];
  return { dialog: { kind: "question", text: `${risk} Replace it?`, answers } };
}

export function afterFailing(request: SaveRequest, message: string): Change {
  return askName(request, `Not saved: ${message}`);
}

export function afterSaving(state: State, sight: Sight, { path, thenQuit }: SaveRequest, isKept: boolean): Change {
  const name = printable(path);
  const saved: Change = isKept
    ? { path, ...notice(`Saved ${name}`) }
    : notice(`Wrote ${name}, which cannot be opened as the same cells. Save as .rle to keep them.`);
  return { dialog: undefined, ...saved, ...(thenQuit && askBeforeLeaving(state, sight, false)) };
}
