// Every key and mouse gesture. Dispatch, the panel, the help and the dialogs' footers all read this table.
import { FLIPS, ROTATIONS } from "../base/orientation.js";
import { isModelRule } from "../rules/model/model.js";
import type { Rule } from "../rules/rule.js";
import * as analysing from "./actions/analysing.js";
import * as drawing from "./actions/drawing.js";
import * as files from "./actions/files.js";
import * as finding from "./actions/finding.js";
import * as picking from "./actions/picking.js";
import * as playing from "./actions/playing.js";
import * as selecting from "./actions/selecting.js";
import * as stamping from "./actions/stamping.js";
import * as tuning from "./actions/tuning.js";
import * as viewing from "./actions/viewing.js";
import { type Action, type Dialog, type Model, showingMistakes } from "./model.js";
import { openCommandPrompt } from "./prompt/commands.js";
import { LINE_EDITS } from "./prompt/line-editing.js";
import * as prompt from "./prompt/prompt.js";

/** The board's keys, grouped for the help. */
export const BOARD_GROUPS = ["Time", "Model", "Draw", "Build", "View", "File"] as const;

/** Groups of keys that override the board's, as while a stamp is held or `:goto` is running. */
export type ModeGroup =
  "travel" | "fault" | "asking" | "stamp" | "pen" | "selecting" | "report" | "selection" | "search";

/** A dialog's keys are the only ones while it is open, besides those for `Anywhere`. Both prompts have those of `line`. */
export type Group = (typeof BOARD_GROUPS)[number] | "Anywhere" | ModeGroup | Dialog["kind"] | "line";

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

function row(group: Group, label: string, help: string, keys: Binding["keys"], hint?: Binding["hint"]): Binding {
  return { group, label, help, keys, hint };
}

const asks =
  (kind: "suspend" | "redraw"): Action =>
  () => ({ effects: [{ kind }] });
const withManyStates = (binding: Binding): Binding => ({ ...binding, isFor: (rule) => rule.states.length > 2 });
const withParameters = (binding: Binding): Binding => ({
  ...binding,
  isFor: (rule) => tuning.parametersOf(rule).length > 0,
});
const withModel = (binding: Binding): Binding => ({ ...binding, isFor: isModelRule });

const { nudge, nextParameter } = tuning;
const { moveCursor, putToolAway } = drawing;
const { pan, zoom, scrollHelp: scroll } = viewing;
const { speedUp, slowDown } = playing;
const { closeDialog } = files;
const { turnSelection } = selecting;
const { turnStamp, stampClipboard } = stamping;
const find: Action = (model) =>
  (model.document.selection ? showingMistakes(finding.find("")) : openCommandPrompt("find "))(model);

const PAGE = 10;
const STRIDE = 8;
const CURSOR = { h: moveCursor(-1, 0), j: moveCursor(0, 1), k: moveCursor(0, -1), l: moveCursor(1, 0) };
const STRIDES = {
  H: moveCursor(-STRIDE, 0),
  J: moveCursor(0, STRIDE),
  K: moveCursor(0, -STRIDE),
  L: moveCursor(STRIDE, 0),
};
const ARROWS = { left: CURSOR.h, down: CURSOR.j, up: CURSOR.k, right: CURSOR.l };
/** These four keys are the corners of a number pad. */
const DIAGONALS = {
  home: moveCursor(-1, -1),
  "page-up": moveCursor(1, -1),
  end: moveCursor(-1, 1),
  "page-down": moveCursor(1, 1),
};
const BRUSHES = Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map((state) => [state, drawing.chooseBrush(state)]));
const SPEEDS = { up: speedUp, "+": speedUp, "=": speedUp, down: slowDown, "-": slowDown };
const EDITS = Object.fromEntries(Object.entries(LINE_EDITS).map(([key, edit]) => [key, prompt.editLine(edit)]));
const HISTORY = {
  up: prompt.recall(-1),
  "ctrl-p": prompt.recall(-1),
  down: prompt.recall(1),
  "ctrl-n": prompt.recall(1),
};
const paging = (move: (by: number) => Action) => ({
  up: move(-1),
  down: move(1),
  "page-up": move(-PAGE),
  "page-down": move(PAGE),
});

// biome-ignore format: a row to a line
export const BINDINGS: readonly Binding[] = [
  row("Draw", "click", "draw or erase; drag to paint", {}, ["draw", 2]),
  row("Draw", "hjkl", "move the cursor (HJKL by 8)", { ...CURSOR, ...STRIDES, ...DIAGONALS }, ["cursor", 3]),
  row("Draw", "enter", "draw or erase at the cursor", { enter: drawing.toggleAtCursor }, ["draw it", 3]),
  row("Draw", "e", "pen: the cursor draws lines", { e: drawing.lowerPen }, ["pen", 4]),
  withManyStates(row("Draw", "1 2 3", "draw with that state, up to 9", BRUSHES, ["state", 2])),
  withManyStates(row("Draw", "b", "choose a state by name", { b: openCommandPrompt("draw ") }, ["states", 4])),
  row("Draw", "u U", "undo, redo", { u: drawing.undo, U: drawing.redo, "ctrl-r": drawing.redo }, ["undo", 2]),
  row("Draw", "c", "clear the board", { c: playing.clear }, ["clear", 3]),
  row("Draw", "n", "fill the board at random", { n: playing.fillWithSoup }, ["random", 2]),

  row("Build", "p", "pick a pattern to place", { p: picking.openPicker }, ["patterns", 2]),
  row("Build", "paste", "place a pattern from elsewhere", {}),
  row("Build", "v", "select (or alt-drag)", { v: selecting.beginSelecting }, ["select", 3]),
  row("Build", "V", "select all", { V: selecting.selectAll, "ctrl-a": selecting.selectAll }),
  row("Build", "P", "paste what was copied", { P: stampClipboard, "ctrl-v": stampClipboard }),
  row("Build", "/", "find the selection, or a name", { "/": find }, ["find", 4]),
  row("Build", "i", "analyse: say how it will end", { i: analysing.analyse }, ["analyse", 3]),

  row("Time", "space", "play or pause", { space: playing.togglePlaying }, ["play", 1]),
  row("Time", "↑ ↓", "faster, slower (or + -)", SPEEDS, ["speed", 1]),
  row("Time", "→", "step forward", { right: playing.stepForward }, ["step", 2]),
  row("Time", "←", "step back", { left: playing.stepBack }, ["rewind", 2]),
  row("Time", "r", "reset to the start", { r: playing.reset }, ["reset", 1]),

  withParameters(row("Model", "z", "choose the next parameter", { z: nextParameter(1), Z: nextParameter(-1) }, ["choose", 1])),
  withParameters(row("Model", ", .", "lower it, raise it", { ",": nudge(-1), ".": nudge(1) }, ["change", 1])),
  withParameters(row("Model", "< >", "the same, ten times as far", { "<": nudge(-10), ">": nudge(10) })),
  withModel(row("Model", "W", "why a cell may change", { W: drawing.askAboutCell }, ["why", 2])),

  row("View", "g", "chart the run; again, the board", { g: viewing.toggleChart }, ["chart", 1]),
  row("View", "[ ]", "zoom out, in (or the wheel)", { "[": zoom(-1), "]": zoom(1) }, ["zoom", 2]),
  row("View", "wasd", "pan (or drag the right button)", { w: pan(0, -1), a: pan(-1, 0), s: pan(0, 1), d: pan(1, 0) }, ["pan", 4]),
  row("View", "f", "fit the pattern", { f: viewing.fit }, ["fit", 3]),
  row("View", "F", "follow the pattern, or stop", { F: viewing.toggleFollowing }, ["follow", 4]),
  row("View", "tab", "show or hide the panel", { tab: viewing.togglePanel }, ["panel", 4]),
  row("View", "t", "next theme of colours", { t: viewing.nextTheme }, ["theme", 4]),
  row("View", "?", "this help", { "?": viewing.openHelp }, ["help", 4]),

  row("File", ":", "command: open, rule, goto…", { ":": openCommandPrompt("") }, ["command", 3]),
  row("File", "ctrl-s", "save", { "ctrl-s": files.save }, ["save", 2]),
  row("File", "S", "save under another name", { S: files.saveAs }, ["save as", 5]),
  row("File", "q", "quit", { q: files.quit }, ["quit", 4]),

  row("Anywhere", "ctrl-c", "quit", { "ctrl-c": files.interrupt }),
  row("Anywhere", "ctrl-z", "suspend; fg comes back", { "ctrl-z": asks("suspend") }),
  row("Anywhere", "ctrl-l", "redraw the screen", { "ctrl-l": asks("redraw") }),

  row("stamp", "←↓↑→", "move it (or use the mouse)", ARROWS, ["move", 1]),
  row("stamp", "r", "rotate it", { r: turnStamp(ROTATIONS[90]), R: turnStamp(ROTATIONS[90]) }, ["rotate", 1]),
  row("stamp", "x X", "flip it across, or over", { x: turnStamp(FLIPS.x), X: turnStamp(FLIPS.y) }, ["flip", 1]),
  row("stamp", ". ,", "step it forward, or back", { ".": stamping.stepStampForward, ",": stamping.stepStampBack }, ["step it", 2]),
  row("stamp", "i", "analyse the board with it here", { i: analysing.analyse }, ["try it here", 2]),
  row("stamp", "enter", "place it (or click)", { enter: (model) => stamping.placeStamp(model) }, ["place", 1]),
  row("stamp", "esc", "put it away", { escape: stamping.dropStamp }, ["cancel", 1]),

  row("pen", "←↓↑→", "draw a line", ARROWS, ["draw", 1]),
  row("pen", "home end pgup pgdn", "draw a diagonal", DIAGONALS, ["diagonals", 2]),
  row("pen", "e", "lift the pen", { e: putToolAway, enter: putToolAway, escape: putToolAway }, ["lift", 1]),

  row("selecting", "←↓↑→", "move the corner", ARROWS, ["extend, or drag", 1]),
  row("selecting", "enter", "fix the corner", { enter: putToolAway, v: putToolAway }, ["done", 2]),

  row("selection", "m", "move it (or drag it)", { m: selecting.moveSelection }, ["move", 1]),
  row("selection", "y", "copy it, as text too", { y: selecting.copySelection }, ["copy", 1]),
  row("selection", "Y", "cut it", { Y: selecting.cutSelection, "ctrl-x": selecting.cutSelection }, ["cut", 2]),
  row("selection", "R", "rotate it", { R: turnSelection(ROTATIONS[90]) }, ["rotate", 1]),
  row("selection", "x X", "flip it across, or over", { x: turnSelection(FLIPS.x), X: turnSelection(FLIPS.y) }, ["flip", 1]),
  row("selection", "del", "clear it", { delete: selecting.clearSelection, backspace: selecting.clearSelection }, ["clear", 1]),
  row("selection", "o O", "fill it; fill it at random", { o: selecting.fillSelection, O: selecting.fillSelectionWithSoup }, ["fill", 2]),
  row("selection", "esc", "deselect", { escape: selecting.deselect }, ["deselect", 1]),

  row("search", "n N", "the next match, or the last", { n: finding.nextMatch(1), N: finding.nextMatch(-1) }, ["next, back", 1]),
  row("search", "enter", "select it", { enter: finding.selectMatch }, ["select", 1]),
  row("search", "esc", "stop finding", { escape: finding.endSearch }, ["close", 1]),

  row("asking", "←↓↑→", "choose another cell (or click)", ARROWS, ["or click: another cell", 1]),
  row("asking", "esc", "close", { escape: drawing.stopAsking, W: drawing.stopAsking }, ["close", 1]),

  row("fault", "esc", "close", { escape: tuning.dismissFault }, ["close", 1]),
  row("report", "esc", "close", { escape: analysing.closeReport }, ["close", 1]),
  row("travel", "esc", "stop", { escape: playing.stopTravelling }, ["stop", 1]),

  row("picker", "↑ ↓", "choose", paging(picking.moveInList), ["choose", 1]),
  row("picker", "type", "search", { backspace: picking.eraseFilter }, ["search", 2]),
  row("picker", "→", "rotate", { right: picking.turnPreview(ROTATIONS[90]) }, ["rotate", 1]),
  row("picker", "←", "flip", { left: picking.turnPreview(FLIPS.x) }, ["flip", 1]),
  row("picker", "enter", "take it", { enter: picking.choose }, ["take", 1]),
  row("picker", "esc", "close", { escape: closeDialog }, ["close", 1]),

  row("help", "↓ ↑", "scroll", { ...paging(scroll), k: scroll(-1), j: scroll(1) }, ["scroll", 1]),
  row("help", "space", "next page", { space: scroll(2 * PAGE) }, ["more", 1]),
  row("help", "esc", "close", { escape: closeDialog, "?": closeDialog, q: closeDialog, enter: closeDialog }, ["close", 1]),

  row("name", "enter", "save", { enter: prompt.acceptLine }, ["save", 1]),
  row("command", "enter", "run", { enter: prompt.acceptLine }, ["run", 1]),
  row("line", "tab", "complete", { tab: prompt.complete(1), "shift-tab": prompt.complete(-1) }, ["complete", 2]),
  row("line", "↑ ↓", "earlier lines", HISTORY, ["history", 3]),
  row("line", "ctrl-u", "erase", EDITS, ["erase", 4]),
  row("name", "esc", "cancel", { escape: closeDialog }, ["cancel", 1]),
  row("command", "esc", "cancel", { escape: closeDialog, "ctrl-c": closeDialog }, ["cancel", 1]),

  row("question", "esc", "cancel", { escape: closeDialog }, ["cancel", 1]),
];

/** Group by group, in the order given. */
export function bindingsIn(groups: readonly Group[], rule: Rule): Binding[] {
  return groups.flatMap((group) => BINDINGS.filter((row) => row.group === group && (row.isFor?.(rule) ?? true)));
}

/** The groups that apply besides the board's. An earlier one takes a key that two have. */
export function activeModes({ document, stamp, tool, report, isAsking, modelFault, search }: Model): ModeGroup[] {
  const modes: [ModeGroup, unknown][] = [
    ["travel", document.playback.travellingTo !== undefined],
    ["fault", modelFault],
    ["stamp", stamp],
    ["pen", tool?.kind === "pen"],
    ["selecting", tool?.kind === "select"],
    ["asking", isAsking],
    ["report", report],
    ["selection", document.selection && !stamp && tool?.kind !== "pen"],
    ["search", search && !stamp && !tool && !document.selection],
  ];
  return modes.filter(([, isActive]) => isActive).map(([mode]) => mode);
}

export function dialogGroups({ kind }: Dialog): Group[] {
  return kind === "command" || kind === "name" ? [kind, "line"] : [kind];
}

/** What a key does now, if the table says. An arrow with Ctrl or Alt that has no row of its own acts as the arrow. */
export function actionFor(key: string, model: Model): Action | undefined {
  const groups = model.dialog ? dialogGroups(model.dialog) : [...activeModes(model), ...BOARD_GROUPS];
  const bindings = bindingsIn([...groups, "Anywhere"], model.document.rule);
  const bound = (name: string) => bindings.find(({ keys }) => Object.hasOwn(keys, name))?.keys[name];
  return bound(key) ?? bound(key.replace(/^(ctrl|alt)-(?=(up|down|left|right)$)/, ""));
}
