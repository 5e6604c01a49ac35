// What the player knows besides the cells, what can happen to it, and what it can ask to have done.

import type { Box } from "../cells/box.js";
import type { Cell } from "../engine/universe.js";
import type { Grid } from "../pattern/grid.js";
import type { Camera, Point } from "../render/camera.js";
import type { Place, Size } from "../render/screen.js";
import type { ThemeName } from "../render/theme.js";
import type { Rule } from "../rules/rule.js";
import type { Until } from "../run/until.js";
import type { Sight } from "./document/world.js";
import type { Stamp } from "./stamp.js";
import type { Input } from "./terminal/input.js";

export interface State {
  readonly rule: Rule;
  readonly grid: Grid;
  /** What to call the pattern until it has a file. */
  readonly title: string;
  /** The file that saving writes. */
  readonly path?: string;
  /** What loading had to say. */
  readonly notes: readonly string[];
  readonly library: readonly LibraryEntry[];

  readonly size: Size;
  readonly theme: ThemeName;
  readonly wantsPanel: boolean;
  readonly camera: Camera;
  readonly isFollowing: boolean;
  /** Set while the view is one that was fitted to an area, so that a resize fits that again. */
  readonly fit?: { readonly bounds: Box; readonly closest: number };

  readonly isPlaying: boolean;
  readonly speed: number;
  readonly stopAt?: bigint;
  readonly until?: Until;
  /** Set once `stopAt` has come before `until`. */
  readonly hasFallenShort: boolean;

  /** The state that drawing paints. */
  readonly brush: number;
  readonly cursor: Point;
  readonly showsCursor: boolean;
  readonly drag?: Drag;
  /** In hand, at the cursor. */
  readonly stamp?: Stamp;

  readonly dialog?: Dialog;
  /** Shown above the status line until the next key or click. */
  readonly notices: readonly string[];
}

export interface LibraryEntry {
  readonly name: string;
  readonly kind: string;
  readonly about: string;
}

export type Drag =
  | { readonly kind: "paint"; readonly state: number; readonly last: Point }
  | { readonly kind: "pan"; readonly from: Place; readonly camera: Camera };

export type Dialog = Help | Picker | Question | NamePrompt | { readonly kind: "saving" };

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
}

export interface Question {
  readonly kind: "question";
  readonly text: string;
  /** Enter gives the first. Escape always cancels. */
  readonly answers: readonly { readonly key: string; readonly label: string; readonly act: Action }[];
  /** What Ctrl-C does here, if not what it does elsewhere. */
  readonly onInterrupt?: Action;
}

export interface NamePrompt {
  readonly kind: "name";
  readonly text: string;
  readonly request: Omit<SaveRequest, "path">;
  /** Why the last name did not do. */
  readonly problem?: string;
}

export interface SaveRequest {
  readonly path: string;
  readonly moment: "start" | "present";
  readonly thenQuit: boolean;
  /** Whether the user has agreed to lose what the file holds. */
  readonly isAgreed?: boolean;
}

export type Event =
  | Exclude<Input, { kind: "status" }>
  | { readonly kind: "resize"; readonly size: Size }
  /** Time has moved. `isMet` if that has just made `until` come true. */
  | { readonly kind: "moved"; readonly isMet: boolean }
  | { readonly kind: "notices-read" }
  | { readonly kind: "failed"; readonly message: string }
  | { readonly kind: "previewed"; readonly stamp: Stamp }
  | { readonly kind: "paste-read"; readonly stamp: Stamp }
  | { readonly kind: "save-at-risk"; readonly request: SaveRequest; readonly risk: string }
  | { readonly kind: "save-failed"; readonly request: SaveRequest; readonly message: string }
  /** `isKept` unless the file cannot be opened as the same cells. */
  | { readonly kind: "saved"; readonly request: SaveRequest; readonly isKept: boolean };

export type Effect =
  | { readonly kind: "step"; readonly direction: 1n | -1n }
  | { readonly kind: "paint"; readonly cells: Iterable<Cell>; readonly beginsStroke: boolean }
  | { readonly kind: "soup"; readonly area: Box }
  | { readonly kind: "reset" | "clear" | "undo" | "redo" | "suspend" | "redraw" }
  | { readonly kind: "preview"; readonly name: string }
  | { readonly kind: "read-paste"; readonly text: string }
  | { readonly kind: "save"; readonly request: SaveRequest }
  /** An interrupt leaves unsaved drawing in a recovery file. */
  | { readonly kind: "quit"; readonly isInterrupt: boolean };

/** The fields of the state that change, and what is to be done. */
export type Change = Partial<State> & { readonly effects?: readonly Effect[] };

export type Action = (state: State, sight: Sight) => Change;

export function notice(text: string): Change {
  return { notices: [text] };
}
