// Saving, opening and quitting, and the questions on the way.
import { LifeError } from "../../base/error.js";
import { printable, quote } from "../../base/text.js";
import { intersection, isEmpty } from "../../cells/box.js";
import { DUMP_FORMATS } from "../../export/dump-formats.js";
import { gridBox } from "../../pattern/grid.js";
import { areaIn } from "../../render/board/camera.js";
import { isModelRule } from "../../rules/model/model.js";
import { Document } from "../document/document.js";
import type { Look } from "../document/files/recording.js";
import { fileOf, type SaveOutcome, type SaveRequest } from "../document/files/saver.js";
import { loadNamed } from "../document/files/sources.js";
import { layoutOf } from "../layout.js";
import { type Action, type Change, type Model, NOTHING, notice, task } from "../model.js";
import { gridSizeBesidePanel, openingView } from "../opening.js";
import { files } from "../prompt/completions.js";
import { openPrompt } from "../prompt/prompt.js";

/** An action that leaves this document, and so must first offer to save it. */
interface Departure {
  /** As in "save and quit". */
  readonly verb: string;
  /** As in "before quitting". */
  readonly doing: string;
  readonly act: Action;
}

const leave =
  (isInterrupt: boolean): Action =>
  () => ({ effects: [{ kind: "quit", isInterrupt }] });

export const closeDialog: Action = () => ({ dialog: undefined });
export const save: Action = (model) => askWhichMoment(model, model.document.path, NOTHING);
export const saveAs: Action = (model) => askWhichMoment(model, undefined, NOTHING);
export const quit = askingToSave({ verb: "quit", doing: "quitting", act: leave(false) });

/** Pressed twice, Ctrl-C always gets out. */
export const interrupt: Action = (model) => {
  const { dialog, document } = model;
  if (dialog?.kind === "question" && dialog.onInterrupt) return dialog.onInterrupt(model);
  return document.isUnsaved ? quit(model) : leave(true)(model);
};

function askingToSave(departure: Departure): Action {
  const { verb, doing, act } = departure;
  return (model) => {
    const { isUnsaved, hasHiddenDrawing } = model.document;
    if (!isUnsaved) return act(model);
    // What is saved may lack some of the drawing, so the question may come again.
    const saveFirst: Action = (model) => askWhichMoment(model, model.document.path, askingToSave(departure));
    const answers = [
      { key: "y", label: `save and ${verb}`, act: saveFirst },
      { key: "n", label: `${verb} without saving`, act },
    ];
    const text = hasHiddenDrawing
      ? "You have unsaved drawing that was cleared or left behind. To save it, press esc, then u."
      : `You have unsaved drawing. Save it before ${doing}?`;
    return { isPlaying: false, dialog: { kind: "question", text, answers, onInterrupt: leave(true) } };
  };
}

export function openFile(name: string): Action {
  const open: Action = (before) => ({
    dialog: undefined,
    ...task(async ({ settings }) => {
      const {
        pattern,
        path: file,
        notes,
        warnings,
        embedsRule,
        isOwnStart,
      } = await loadNamed(name, settings, gridSizeBesidePanel(before.size));
      const origin = {
        title: name,
        path: file,
        embedsRule,
        isOwnStart,
        notes: [...warnings, ...notes].map(printable),
      };
      const document = await Document.open(pattern, origin, { ...settings, until: undefined, seed: undefined });
      return (model) => ({
        ...openingView({ ...model, document, wantsPanel: model.wantsPanel || isModelRule(document.rule) }),
        wantsPanel: model.wantsPanel || isModelRule(document.rule),
        document,
        isPlaying: false,
        stopAt: undefined,
        following: undefined,
        tool: undefined,
        stamp: undefined,
        modelFault: undefined,
        search: undefined,
        effects: [{ kind: "open", document }],
      });
    }),
  });
  // A name that is wrong is refused before any question. The file is read again after it, as saving may change it.
  const askFirst = askingToSave({ verb: "open", doing: `opening ${name}`, act: open });
  return (model) =>
    model.document.isUnsaved ? task(({ settings }) => loadNamed(name, settings).then(() => askFirst)) : open(model);
}

/** Writes the generation that is shown, or a GIF of the run. The document keeps its own file, if it has one. */
export function writeFile(argument: string): Action {
  return (model) => {
    const [option = "", formatName] = /(?:^| )(?:-f|--format)[ =]+(\S+)/.exec(argument) ?? [];
    const format = formatName?.toLowerCase();
    const names = DUMP_FORMATS.map(({ name }) => name);
    if (format && !names.includes(format))
      throw new LifeError("usage", `${quote(format)} is none of ${names.join(", ")}`);
    const [file, own] = [argument.replace(option, "").trim(), model.document.path];
    if (/(^| )--?[a-z]/i.test(file)) {
      throw new LifeError("usage", "the only option is -f FORMAT, as in :write out.txt -f cells");
    }
    if (file === "" && format) throw new LifeError("usage", `name a file, as in :write out.txt -f ${format}`);
    if (file === "" || (own !== undefined && !format && fileOf(file) === fileOf(own))) return save(model);
    const request = {
      path: file,
      moment: "present",
      format,
      isCopy: own !== undefined || format !== undefined,
    } as const;
    return {
      dialog: { kind: "saving" },
      ...task(async (document) => {
        const outcome = await document.save(request, lookOf(model));
        if (outcome.kind === "failed") return () => ({ dialog: undefined, mistake: outcome.message });
        return afterWriting(request, outcome, NOTHING);
      }),
    };
  };
}

function askWhichMoment(model: Model, file: string | undefined, afterwards: Action): Change {
  const { startGeneration, lastEdit } = model.document.timeline;
  const { generation } = model.document.universe;
  const saving = (moment: SaveRequest["moment"]): Action =>
    file === undefined ? askName({ path: "", moment }, afterwards) : write({ path: file, moment }, afterwards);
  if (generation === startGeneration) return { isPlaying: false, ...saving("start")(model) };
  const start = { key: "s", label: `the start, generation ${startGeneration}`, act: saving("start") };
  const replacing = file === undefined ? "" : ", in place of the start";
  const present = { key: "g", label: `this generation, ${generation}${replacing}`, act: saving("present") };
  const caution = lastEdit === undefined ? "" : ` The start lacks what you drew or changed at generation ${lastEdit}.`;
  const destination = file === undefined ? "" : ` It goes to ${printable(file)}.`;
  const text = `Save the start or this generation?${destination}${caution}`;
  return { isPlaying: false, dialog: { kind: "question", text, answers: [start, present] } };
}

function askName(request: SaveRequest, afterwards: Action, problem?: string): Action {
  const accept = (name: string) => write({ ...request, path: name, isAgreed: false }, afterwards);
  return (model) => openPrompt(model, { kind: "name", accept, complete: files, problem }, printable(request.path));
}

function write(request: SaveRequest, afterwards: Action): Action {
  return (model) => ({
    dialog: { kind: "saving" },
    ...task(async (document) => afterWriting(request, await document.save(request, lookOf(model)), afterwards)),
  });
}

/** The part of the grid that is in view, or all of it if none is. */
function lookOf(model: Model): Look {
  const inView = areaIn(model.camera, layoutOf(model).board);
  const whole = gridBox(model.document.grid, inView);
  const area = intersection(inView, whole);
  return { area: isEmpty(area) ? whole : area, theme: model.theme, speed: model.speed };
}

function afterWriting(request: SaveRequest, outcome: SaveOutcome, afterwards: Action): Action {
  const name = printable(request.path);
  const done =
    (text: string): Action =>
    (model) => ({ dialog: undefined, ...notice(text), ...afterwards(model) });
  switch (outcome.kind) {
    case "saved":
      if (outcome.caveats.length === 0) return done(`Saved ${name}`);
      return cautioning(`Saved ${name}, but ${outcome.caveats.join(". Also, ")}.`, afterwards);
    case "recorded": {
      const { first, last, every } = outcome.span;
      return done(
        `Wrote ${name}, a film of generations ${first} to ${last}${every > 1n ? ` in steps of ${every}` : ""}.`,
      );
    }
    case "exported":
      return done(`Wrote ${name}, which cannot be opened as the same cells. Save as .rle to keep them.`);
    case "failed":
      return askName(request, afterwards, `Not saved: ${outcome.message}`);
    case "at-risk": {
      const answers = [
        { key: "n", label: "choose another name", act: askName(request, afterwards) },
        { key: "y", label: "replace it", act: write({ ...request, isAgreed: true }, afterwards) },
      ];
      return () => ({
        isPlaying: false,
        dialog: { kind: "question", text: `${outcome.message} Replace it?`, answers },
      });
    }
  }
}

/** Quitting or opening another file would take a notice away unread, so they wait for a key. */
function cautioning(text: string, afterwards: Action): Action {
  if (afterwards === NOTHING) return () => ({ dialog: undefined, ...notice(text) });
  const goOn: Action = (model) => ({ dialog: undefined, ...afterwards(model) });
  return () => ({ dialog: { kind: "question", text, answers: [{ key: "y", label: "go on", act: goOn }] } });
}
