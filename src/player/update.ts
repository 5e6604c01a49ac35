// The next model, and what must be done, after an event. Pure: no clock, no I/O, no change to the document.
import { keepReportCurrent } from "./actions/analysing.js";
import { keepSearchCurrent } from "./actions/finding.js";
import { useMouse } from "./actions/mouse.js";
import { typeFilter } from "./actions/picking.js";
import { afterMoving } from "./actions/playing.js";
import { stampText } from "./actions/stamping.js";
import { keepTrueToRule } from "./actions/tuning.js";
import { keepBoardInSight, resize } from "./actions/viewing.js";
import { actionFor } from "./keys.js";
import type { Action, Change, Effect, Event, Model } from "./model.js";
import { insert, LONGEST_LINE } from "./prompt/line-editing.js";
import { editLine, promptOf } from "./prompt/prompt.js";
import { keysForPrompt } from "./terminal/input.js";
import { helpOverflow } from "./view/dialogs/help.js";

interface Update {
  readonly model: Model;
  readonly effects: readonly Effect[];
}

/** Any key or click clears the messages. */
const MESSAGES_READ: Change = { notices: [], mistake: undefined };

export function update(model: Model, event: Event): Update {
  const reacted = applied(model, react(model, event));
  const tidied = applied(reacted.model, {
    ...keepWithinHelp(reacted.model),
    ...keepTrueToDocument(reacted.model),
    ...keepTrueToRule(reacted.model),
    ...keepBoardInSight(model, reacted.model),
  });
  // A task is about to change the document, and its outcome brings another update.
  if (reacted.effects.length > 0) return { ...tidied, effects: reacted.effects };
  const searched = applied(tidied.model, keepSearchCurrent(tidied.model));
  return searched.effects.length > 0 ? searched : applied(searched.model, keepReportCurrent(searched.model));
}

/** Whether an update uses the present generation's cells, or may go on to save them. */
export function needsPresent(before: Model, { model, effects }: Update): boolean {
  const isAsking = model.dialog?.kind === "question" || model.dialog?.kind === "name";
  const hasLifted = model.stamp?.lifted !== undefined && before.stamp === undefined;
  return isAsking || hasLifted || effects.some(({ kind }) => kind === "task" || kind === "analyse" || kind === "copy");
}

/** The keys that a guessed paste stands for while a prompt or a search is open, so that its Enter acts. */
export function asTyping(model: Model, event: Event): Event[] | undefined {
  const takesText = promptOf(model) || model.dialog?.kind === "picker";
  const isTyping = takesText && event.kind === "paste" && event.isGuess && event.text.length <= LONGEST_LINE;
  return isTyping ? keysForPrompt(event.text) : undefined;
}

function applied(model: Model, { effects = [], ...change }: Change): Update {
  return { model: { ...model, ...change }, effects };
}

function react(model: Model, event: Event): Change {
  switch (event.kind) {
    case "key":
      return { ...MESSAGES_READ, ...press(model, event.key)?.(model) };
    case "button":
      return { ...MESSAGES_READ, ...event.action(model) };
    case "mouse":
      if (!model.dialog) return useMouse(model, event);
      if (event.action === "release") return { drag: undefined };
      if (promptOf(model) || (event.action !== "wheel-up" && event.action !== "wheel-down")) return {};
      return actionFor(event.action === "wheel-up" ? "up" : "down", model)?.(model) ?? {};
    case "paste":
      if (promptOf(model)) return editLine(insert(event.text.trim().replace(/\s*\n\s*/g, " ")))(model);
      return model.dialog ? {} : { ...MESSAGES_READ, ...stampText(event.text) };
    case "resize":
      return resize(model, event.size);
    case "moved":
      return afterMoving(model, event.isMet);
    case "outcome":
      return event.action(model);
  }
}

/** In a dialog, a key that is not in the table may answer a question or be typed as text. */
function press(model: Model, key: string): Action | undefined {
  const { dialog } = model;
  const bound = actionFor(key, model);
  if (bound || !dialog) return bound;
  if (dialog.kind === "question") {
    return (key === "enter" ? dialog.answers[0] : dialog.answers.find((answer) => answer.key === key.toLowerCase()))
      ?.act;
  }
  const text = key === "space" ? " " : key;
  if ([...text].length > 1 || /\p{Cc}/u.test(text)) return undefined;
  return dialog.kind === "picker" ? typeFilter(text) : editLine(insert(text));
}

function keepWithinHelp(model: Model): Change {
  const { dialog } = model;
  if (dialog?.kind !== "help") return {};
  return { dialog: { ...dialog, scroll: Math.max(0, Math.min(dialog.scroll, helpOverflow(model))) } };
}

/** Drops a brush or a stamp that the rule has no states for, and a lifted selection whose cells have changed. */
function keepTrueToDocument({ document, brush, stamp }: Model): Change {
  const { rule, revision, universe } = document;
  const lifted = stamp?.lifted;
  const isStale = lifted && (lifted.revision !== revision || lifted.generation !== universe.generation);
  return { brush: brush < rule.states.length ? brush : 1, stamp: isStale || stamp?.rule !== rule ? undefined : stamp };
}
