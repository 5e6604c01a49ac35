// What the `:` prompt and the Save prompt share: editing, history and completion.
import { type Action, type Change, type Model, type Prompt, task } from "../model.js";
import { type EditedLine, type LineEdit, lineOf, textOf } from "./line-editing.js";

const MOST_REMEMBERED = 200;

export function promptOf({ dialog }: Model): Prompt | undefined {
  return dialog?.kind === "command" || dialog?.kind === "name" ? dialog : undefined;
}

function inPrompt(act: (prompt: Prompt, model: Model) => Change): Action {
  return (model) => {
    const prompt = promptOf(model);
    return prompt ? act(prompt, model) : {};
  };
}

export function openPrompt(
  model: Model,
  prompt: Pick<Prompt, "kind" | "accept" | "complete" | "problem">,
  text = "",
): Change {
  return withLine({ ...prompt, line: lineOf(text), completions: [] }, lineOf(text), model);
}

/** Shows a line, and then the ways to complete it. */
function withLine(prompt: Prompt, line: EditedLine, model: Model): Change {
  return {
    dialog: { ...prompt, line, chosen: undefined },
    ...task(() => {
      const completions = prompt.complete(line.before, model);
      return inPrompt((current) => ({ dialog: { ...current, completions } }));
    }),
  };
}

export function editLine(edit: LineEdit): Action {
  return inPrompt((prompt, model) => withLine(prompt, edit(prompt.line), model));
}

export const acceptLine = inPrompt((prompt, model) => {
  const text = textOf(prompt.line).trim();
  if (text === "") return prompt.kind === "command" ? { dialog: undefined } : {};
  const lines = [...model.entered[prompt.kind].filter((line) => line !== text), text].slice(-MOST_REMEMBERED);
  return { dialog: undefined, entered: { ...model.entered, [prompt.kind]: lines }, ...prompt.accept(text)(model) };
});

/** Goes through the lines entered before. Past the newest is what was being typed. */
export function recall(by: 1 | -1): Action {
  return inPrompt((prompt, model) => {
    const lines = model.entered[prompt.kind];
    const { index: from, draft } = prompt.recalled ?? { index: lines.length, draft: prompt.line };
    const index = from + by;
    if (index < 0 || index > lines.length) return {};
    if (index === lines.length) return withLine({ ...prompt, recalled: undefined }, draft, model);
    return withLine({ ...prompt, recalled: { index, draft } }, lineOf(lines[index]), model);
  });
}

/** Adds what all the completions begin with. If that is nothing, it goes through them one by one. */
export function complete(by: 1 | -1): Action {
  return inPrompt((prompt, model) => {
    const { completions, line, chosen } = prompt;
    if (completions.length === 0) return {};
    const common = commonStart(completions.map(({ text }) => text));
    const addsText = chosen === undefined && common.length > line.before.length;
    if (addsText || completions.length === 1) return withLine(prompt, { ...line, before: common }, model);
    const next = ((chosen ?? (by > 0 ? -1 : 0)) + by + completions.length) % completions.length;
    return { dialog: { ...prompt, chosen: next, line: { ...line, before: completions[next].text } } };
  });
}

export function takeCompletion(text: string): Action {
  return editLine((line) => ({ ...line, before: text }));
}

function commonStart(texts: readonly string[]): string {
  const first = [...texts[0]];
  while (!texts.every((text) => text.startsWith(first.join("")))) first.pop();
  return first.join("");
}
