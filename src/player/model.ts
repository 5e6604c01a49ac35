// The player's state (`Model`), the events that change it, and the effects that `update` can ask for.
import { LifeError } from "../base/error.js";
import type { Box } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import type { CatalogueEntry } from "../load/catalogue.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Camera, Point } from "../render/board/camera.js";
import type { drawChart } from "../render/chart/terminal.js";
import type { ScreenPlace, Size } from "../render/screen.js";
import type { ThemeName } from "../render/theme.js";
import { oneLine } from "./advice.js";
import type { AnalysisRequest, Findings } from "./document/background-analysis.js";
import type { Document, DocumentView } from "./document/document.js";
import type { Stamp } from "./document/stamp.js";
import type { EditedLine } from "./prompt/line-editing.js";
import type { Shortfall } from "./speed.js";
import type { Input } from "./terminal/input.js";

export interface Model {
  readonly document: DocumentView;
  readonly library: readonly CatalogueEntry[];

  readonly size: Size;
  readonly theme: ThemeName;
  readonly wantsPanel: boolean;
  readonly camera: Camera;
  /** How the view follows the pattern: by zooming out to hold it all, or, once the user has zoomed in past that, by its middle. */
  readonly following?: "whole" | "middle";
  /** Set while the view is one that was fitted to an area, so that a resize fits that again. */
  readonly fit?: { readonly bounds: Box; readonly closest: number };

  readonly isPlaying: boolean;
  readonly speed: number;
  /** Set while the engine cannot keep up with the speed. */
  readonly shortfall?: Shortfall;
  readonly stopAt?: bigint;
  /** Set once `stopAt` has come before the end that `--until` waits for. */
  readonly hasMissedEnd: boolean;

  /** The state that drawing paints. */
  readonly brush: number;
  readonly cursor: Point;
  readonly showsCursor: boolean;
  /** Where the mouse is on the board, until a key moves the cursor. */
  readonly pointer?: ScreenPlace;
  readonly drag?: Drag;
  /** What the cursor does as the keys move it. */
  readonly tool?: Tool;
  readonly stamp?: Stamp;
  /** What was last copied or cut. */
  readonly clipboard?: Pattern;

  /** Set while a chart of the run is shown in place of the board. It is slow to load, so it is fetched on request. */
  readonly drawChart?: typeof drawChart;
  /** Which of a model's parameters the keys change. */
  readonly parameter: number;
  /** Whether the box is open that says what may become of the cursor's cell. */
  readonly isAsking: boolean;
  /** Why the model's file could not be read again. It is shown until the file is mended. */
  readonly modelFault?: string;

  readonly search?: Search;
  readonly report?: Report;
  readonly dialog?: Dialog;
  /** What has been entered at each prompt, oldest first. */
  readonly entered: Readonly<Record<Prompt["kind"], readonly string[]>>;
  /** Shown above the status line until the next key or click. */
  readonly notices: readonly string[];
  /** What was wrong with a command. It is shown in the status line until the next key or click. */
  readonly mistake?: string;
}

export type Drag =
  | { readonly kind: "paint"; readonly state: number; readonly last: Point }
  | { readonly kind: "pan"; readonly from: ScreenPlace; readonly camera: Camera }
  | { readonly kind: "select"; readonly from: Box; readonly hasMoved: boolean }
  /** Moves the selection, which becomes a stamp once the mouse moves. */
  | { readonly kind: "move"; readonly grip: Point };

export type Tool =
  { readonly kind: "pen"; readonly state: number } | { readonly kind: "select"; readonly anchor: Point };

/** An analysis that is under way or done. It is made again whenever one of its `inputs` changes. */
export interface Report extends Findings {
  readonly subject: string;
  readonly inputs: readonly unknown[];
}

/** What `:find` looked for, and where it lay at one revision and generation of the document. */
export interface Search {
  readonly name: string;
  readonly what: Pattern;
  readonly revision: number;
  readonly generation: bigint;
  readonly count: bigint;
  /** The cells of every match. */
  readonly cells: Cells;
  /** The first matches, in reading order. */
  readonly boxes: readonly Box[];
  /** Which of those is chosen. */
  readonly index: number;
}

export type Dialog = Help | Picker | Question | Prompt | { readonly kind: "saving" };

export interface Help {
  readonly kind: "help";
  readonly scroll: number;
}

export interface Picker {
  readonly kind: "picker";
  readonly filter: string;
  /** Among the entries that match the filter. */
  readonly index: number;
  readonly preview?: Stamp;
  /** To be shown once the preview is taken. */
  readonly note?: string;
}

export interface Question {
  readonly kind: "question";
  readonly text: string;
  /** Enter gives the first. Escape always cancels. */
  readonly answers: readonly { readonly key: string; readonly label: string; readonly act: Action }[];
  /** What Ctrl-C does here, if not what it does elsewhere. */
  readonly onInterrupt?: Action;
}

/** The `:` prompt, or the one that asks for a file's name. */
export interface Prompt {
  readonly kind: "command" | "name";
  readonly line: EditedLine;
  readonly accept: (text: string) => Action;
  /** Given the text before the caret. It may read folders, so only a task calls it. */
  readonly complete: (typed: string, model: Model) => Completion[];
  readonly completions: readonly Completion[];
  /** Set while Tab is going through the completions. */
  readonly chosen?: number;
  /** Set while an earlier line is shown: its index, and what was typed before that. */
  readonly recalled?: { readonly index: number; readonly draft: EditedLine };
  /** Why the last line did not do. */
  readonly problem?: string;
}

export interface Completion {
  /** Replaces all that is before the caret. */
  readonly text: string;
  readonly label: string;
  readonly about?: string;
  /** A cell's state, whose colour is shown beside it. */
  readonly state?: number;
}

export type Event =
  | Exclude<Input, { kind: "status" }>
  /** A click on a control, which acts as its key does. */
  | { readonly kind: "button"; readonly action: Action }
  | { readonly kind: "resize"; readonly size: Size }
  /** Time has moved. `isMet` if that has just made `--until` come true. */
  | { readonly kind: "moved"; readonly isMet: boolean }
  /** The result of an effect, or a change that the clock made. */
  | { readonly kind: "outcome"; readonly action: Action };

export type Effect =
  /** Chooses the generation to go to. Unlike the other effects, it need not wait for a step back to finish. */
  | { readonly kind: "steer"; readonly run: (document: Document) => void }
  /** Changes the document, or reads or writes files. Later input waits until it is done. */
  | { readonly kind: "task"; readonly run: Task }
  | { readonly kind: "open"; readonly document: Document }
  /** Runs beside the player, in place of any analysis before it. */
  | ({ readonly kind: "analyse" } & AnalysisRequest)
  | { readonly kind: "copy"; readonly text: string }
  | { readonly kind: "suspend" | "redraw" }
  /** An interrupt leaves unsaved drawing in a recovery file. */
  | { readonly kind: "quit"; readonly isInterrupt: boolean };

/** Work that is not pure. It returns the action that puts its result into the model. */
export type Task = (document: Document) => Action | Promise<Action>;

/** The fields of the model that change, and what is to be done. */
export type Change = Partial<Model> & { readonly effects?: readonly Effect[] };

/** Pure. It may throw a `LifeError`, whose message is then shown. */
export type Action = (model: Model) => Change;

export const NOTHING: Action = () => ({});

export function notice(text: string): Change {
  return { notices: [text] };
}

export function task(run: Task): Change {
  return { effects: [{ kind: "task", run }] };
}

/** A task that only changes the document. */
export function editing(change: (document: Document) => void): Change {
  return task((document) => {
    change(document);
    return NOTHING;
  });
}

/** Play waits for a stroke or a drag of the selection, so that the cells hold still under it. */
export function isRunning({ isPlaying, drag, tool }: Model): boolean {
  return isPlaying && (drag === undefined || drag.kind === "pan") && tool?.kind !== "pen";
}

/** The messages on show that may have come from outside the player. */
export function messagesOf({ notices, mistake, dialog }: Model): string[] {
  const inDialog = dialog?.kind === "question" ? dialog.text : dialog?.kind === "name" ? dialog.problem : undefined;
  return [...notices, mistake, inDialog].filter((message) => message !== undefined);
}

/** A failure of the action, or of its tasks, is one line in the status bar and changes nothing else. */
export function showingMistakes(action: Action): Action {
  const mistakeOf = (error: unknown): Change => {
    if (!(error instanceof LifeError)) throw error;
    return { mistake: oneLine(error.message) };
  };
  const guarded = (effect: Effect): Effect => {
    if (effect.kind !== "task") return effect;
    return {
      kind: "task",
      async run(document) {
        try {
          return showingMistakes(await effect.run(document));
        } catch (error) {
          return () => mistakeOf(error);
        }
      },
    };
  };
  return (model) => {
    try {
      const change = action(model);
      return { ...change, effects: change.effects?.map(guarded) };
    } catch (error) {
      return mistakeOf(error);
    }
  };
}
