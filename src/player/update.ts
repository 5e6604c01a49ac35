// The next state, and what must be done, after an event. Pure: no clock, no I/O, no change to the world.
import { takeStamp } from "./actions/drawing.js";
import { useMouse } from "./actions/mouse.js";
import { showPreview, typeFilter } from "./actions/picking.js";
import { afterMoving } from "./actions/playing.js";
import { afterFailing, afterSaving, askToReplace, typeName } from "./actions/saving.js";
import { resize } from "./actions/viewing.js";
import type { Sight } from "./document/world.js";
import { actionFor } from "./keys.js";
import { type Action, type Change, type Effect, type Event, notice, type State } from "./state.js";
import { helpOverflow } from "./view/help.js";

export function update(state: State, event: Event, sight: Sight): { state: State; effects: readonly Effect[] } {
  const { effects = [], ...change } = react(state, event, sight);
  return { state: withinHelp({ ...state, ...change }), effects };
}

/** Whether an update draws on the present generation, or may go on to save it. */
export function needsPresent({ state, effects }: ReturnType<typeof update>): boolean {
  const isAsking = state.dialog?.kind === "question" || state.dialog?.kind === "name";
  return isAsking || effects.some(({ kind }) => kind === "paint" || kind === "save");
}

function react(state: State, event: Event, sight: Sight): Change {
  switch (event.kind) {
    case "key":
      return { notices: [], ...press(state, event.key)?.(state, sight) };
    case "mouse":
      if (!state.dialog || event.action === "release") return useMouse(state, sight, event);
      if (event.action !== "wheel-up" && event.action !== "wheel-down") return {};
      return actionFor(event.action === "wheel-up" ? "up" : "down", state)?.(state, sight) ?? {};
    case "paste":
      if (state.dialog?.kind === "name") return typeName(event.text.trim())(state, sight);
      return state.dialog ? {} : { notices: [], effects: [{ kind: "read-paste", text: event.text }] };
    case "resize":
      return resize(state, event.size);
    case "moved":
      return afterMoving(state, sight, event.isMet);
    case "notices-read":
      return { notices: [] };
    case "failed":
      return { isPlaying: false, drag: undefined, dialog: undefined, ...notice(event.message) };
    case "previewed":
      return showPreview(event.stamp)(state, sight);
    case "paste-read":
      return takeStamp(state, event.stamp);
    case "save-at-risk":
      return askToReplace(event.request, event.risk);
    case "save-failed":
      return afterFailing(event.request, event.message);
    case "saved":
      return afterSaving(state, sight, event.request, event.isKept);
  }
}

/** A key that is not in the table may be an answer, or text. */
function press(state: State, key: string): Action | undefined {
  const { dialog } = state;
  const bound = actionFor(key, state);
  if (bound || !dialog) return bound;
  if (dialog.kind === "question") {
    return (key === "enter" ? dialog.answers[0] : dialog.answers.find((answer) => answer.key === key.toLowerCase()))
      ?.act;
  }
  const text = key === "space" ? " " : key;
  if ([...text].length > 1) return undefined;
  return dialog.kind === "name" ? typeName(text) : /\p{Cc}/u.test(text) ? undefined : typeFilter(text);
}

function withinHelp(state: State): State {
  const { dialog } = state;
  if (dialog?.kind !== "help") return state;
  return { ...state, dialog: { ...dialog, scroll: Math.max(0, Math.min(dialog.scroll, helpOverflow(state))) } };
}
