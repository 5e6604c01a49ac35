// Every key and mouse gesture. Dispatch, the panel, the help and the dialogs' footers all read this table.
import { BLUE, RED, type Rule, WALL } from "../rules/rule.js";
import * as drawing from "./actions/drawing.js";
import * as helping from "./actions/helping.js";
import * as picking from "./actions/picking.js";
import * as playing from "./actions/playing.js";
import * as saving from "./actions/saving.js";
import * as viewing from "./actions/viewing.js";
import type { Action, Dialog, Effect, State } from "./state.js";

/** The board's keys come in groups, for the help. The others apply while that dialog is open or a stamp in hand. */
export type Group = (typeof BOARD_GROUPS)[number] | "Anywhere" | "Stamp" | Dialog["kind"];

export const BOARD_GROUPS = ["Time", "Draw", "View", "File"] as const;

export interface Binding {
  readonly group: Group;
  /** The keys as they are shown. */
  readonly label: string;
  readonly help: string;
  /** By the names that the input decoder gives. Mouse gestures are listed with none. */
  readonly keys: Readonly<Record<string, Action>>;
  /** A word for the panel or a footer, and how early it is given room there: 1 is first. */
  readonly hint?: readonly [word: string, rank: number];
  readonly isFor?: (rule: Rule) => boolean;
}

const asks =
  (kind: Extract<Effect["kind"], "suspend" | "redraw">): Action =>
  () => ({ effects: [{ kind }] });

function row(group: Group, label: string, help: string, keys: Binding["keys"], hint?: Binding["hint"]): Binding {
  return { group, label, help, keys, hint };
}

const { moveCursor, chooseBrush } = drawing;
const { pan, zoom } = viewing;
const { speedUp, slowDown } = playing;
const { closeDialog } = saving;
const { moveInList } = picking;
const { scroll } = helping;

const PAGE = 10;
const CURSOR = { h: moveCursor(-1, 0), j: moveCursor(0, 1), k: moveCursor(0, -1), l: moveCursor(1, 0) };
const ARROWS = { left: CURSOR.h, down: CURSOR.j, up: CURSOR.k, right: CURSOR.l };
const BRUSHES = { 1: chooseBrush(RED), 2: chooseBrush(BLUE), 3: chooseBrush(WALL) };
const SPEEDS = { up: speedUp, "+": speedUp, "=": speedUp, down: slowDown, "-": slowDown };
const paging = (move: (by: number) => Action) => ({
  up: move(-1),
  down: move(1),
  "page-up": move(-PAGE),
  "page-down": move(PAGE),
});

// biome-ignore format: a row to a line
export const BINDINGS: readonly Binding[] = [
  row("Draw", "click", "toggle a cell; drag to paint", {}, ["draw", 1]),
  row("Draw", "hjkl", "move the cursor", CURSOR, ["cursor", 2]),
  row("Draw", "enter", "toggle the cell at the cursor", { enter: drawing.toggleAtCursor }, ["toggle", 2]),
  { ...row("Draw", "1 2 3", "draw red, blue or wall", BRUSHES, ["colour", 1]), isFor: (rule) => rule.species.length > 0 },
  row("Draw", "p", "pick a pattern to stamp", { p: picking.openPicker }, ["stamp", 2]),
  row("Draw", "paste", "stamp pasted RLE", {}),
  row("Draw", "u U", "undo, redo", { u: drawing.undo, U: drawing.redo, "ctrl-r": drawing.redo }, ["undo", 2]),
  row("Draw", "c", "clear", { c: playing.clear }, ["clear", 3]),
  row("Draw", "n", "fill with a new soup", { n: playing.fillWithSoup }, ["soup", 4]),

  row("Time", "space", "play or pause", { space: playing.togglePlaying }, ["play", 1]),
  row("Time", "↑ ↓", "faster, slower (or + -)", SPEEDS, ["speed", 1]),
  row("Time", "→", "step forward", { right: playing.stepForward }, ["step", 1]),
  row("Time", "←", "step back", { left: playing.stepBack }, ["rewind", 1]),
  row("Time", "r", "reset to the start", { r: playing.reset }, ["reset", 1]),

  row("View", "[ ]", "zoom out, in (or the wheel)", { "[": zoom(-1), "]": zoom(1) }, ["zoom", 2]),
  row("View", "wasd", "pan (or drag the right button)", { w: pan(0, -1), a: pan(-1, 0), s: pan(0, 1), d: pan(1, 0) }, ["pan", 3]),
  row("View", "f", "fit the pattern", { f: viewing.fit }, ["fit", 2]),
  row("View", "F", "follow the pattern, or stop", { F: viewing.toggleFollowing }, ["follow", 4]),
  row("View", "tab", "show or hide the panel", { tab: viewing.togglePanel }, ["panel", 4]),
  row("View", "t", "next theme", { t: viewing.nextTheme }, ["theme", 4]),
  row("View", "?", "this help", { "?": helping.openHelp }, ["all keys", 1]),

  row("File", "ctrl-s", "save", { "ctrl-s": saving.save }, ["save", 1]),
  row("File", "S", "save under another name", { S: saving.saveAs }, ["save as", 5]),
  row("File", "q", "quit", { q: saving.quit }, ["quit", 1]),

  row("Anywhere", "ctrl-c", "quit", { "ctrl-c": saving.interrupt }),
  row("Anywhere", "ctrl-z", "suspend; fg comes back", { "ctrl-z": asks("suspend") }),
  row("Anywhere", "ctrl-l", "redraw the screen", { "ctrl-l": asks("redraw") }),

  row("Stamp", "←↓↑→", "move it (or use the mouse)", ARROWS, ["move", 2]),
  row("Stamp", "r", "rotate it", { r: drawing.rotateStamp }, ["rotate", 1]),
  row("Stamp", "x", "flip it", { x: drawing.flipStamp }, ["flip", 1]),
  row("Stamp", "enter", "place it (or click)", { enter: (state) => drawing.placeStamp(state) }, ["place", 1]),
  row("Stamp", "esc", "put it away", { escape: drawing.dropStamp }, ["cancel", 1]),

  row("picker", "↑ ↓", "choose", paging(moveInList), ["choose", 1]),
  row("picker", "type", "search", { backspace: picking.eraseFilter }, ["search", 2]),
  row("picker", "→", "rotate", { right: picking.rotatePreview }, ["rotate", 1]),
  row("picker", "←", "flip", { left: picking.flipPreview }, ["flip", 1]),
  row("picker", "enter", "take it", { enter: picking.choose }, ["take", 1]),
  row("picker", "esc", "close", { escape: closeDialog }, ["close", 1]),

  row("help", "↑ ↓", "scroll", { ...paging(scroll), k: scroll(-1), j: scroll(1), space: scroll(PAGE) }, ["scroll", 1]),
  row("help", "esc", "close", { escape: closeDialog, "?": closeDialog, q: closeDialog, enter: closeDialog }, ["close", 1]),

  row("name", "enter", "save", { enter: saving.acceptName }, ["save", 1]),
  row("name", "ctrl-u", "erase", { backspace: saving.eraseLetter, "ctrl-u": saving.eraseName }, ["erase", 2]),
  row("name", "esc", "cancel", { escape: closeDialog }, ["cancel", 1]),

  row("question", "esc", "cancel", { escape: closeDialog }, ["cancel", 1]),
];

export function bindingsIn(groups: readonly Group[], rule: Rule): Binding[] {
  return groups.flatMap((group) => BINDINGS.filter((row) => row.group === group && (row.isFor?.(rule) ?? true)));
}

/** What a key does now, if the table says. A stamp's keys come before the board's. */
export function actionFor(key: string, { dialog, stamp, rule }: State): Action | undefined {
  const groups: readonly Group[] = dialog ? [dialog.kind] : stamp ? ["Stamp", ...BOARD_GROUPS] : BOARD_GROUPS;
  return bindingsIn([...groups, "Anywhere"], rule).find(({ keys }) => Object.hasOwn(keys, key))?.keys[key];
}
