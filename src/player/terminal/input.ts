// What a terminal sends, as keys, mouse reports and pastes. The sequences are xterm's.
import type { ScreenPlace } from "../../render/screen.js";
import { looksPasted, mayBeginPaste, plainStartOf } from "./unmarked-paste.js";

export interface Mouse extends ScreenPlace {
  readonly kind: "mouse";
  readonly action: "press" | "drag" | "release" | "hover" | "wheel-up" | "wheel-down";
  readonly button: "left" | "middle" | "right" | "none";
  /** Whether Shift, Alt or Ctrl is held. A terminal keeps some of these for itself. */
  readonly hasModifier: boolean;
}

interface Key {
  readonly kind: "key";
  /** A printable character as itself; any other key by a name such as "space", "up", "ctrl-s" or "alt-q". */
  readonly key: string;
}

export type Input =
  | Key
  /** `isGuess` if the terminal did not mark it as a paste, so that it may have been typed after all. */
  | { readonly kind: "paste"; readonly text: string; readonly isGuess?: true }
  /** The terminal's answer to a request for its status. */
  | { readonly kind: "status" }
  | Mouse;

const ESCAPE = "\x1b";
const BELL = "\x07";
const CTRL_C = "\x03";
const PASTE_START = "[200~";
const PASTE_END = `${ESCAPE}[201~`;

/** A terminal's longer replies are control strings, which begin with these after an escape: OSC, DCS, APC, PM and SOS. */
const REPLY_STARTS = [..."]P_^X"];
/** Escape, and the keys with Alt that are also how a sequence or a reply begins. */
const KEY_OR_SEQUENCE = ["", "[", "O", ...REPLY_STARTS].map((next) => ESCAPE + next);

const ESCAPE_MS = 35;
/** Shorter than the time between the repeats of a held key. */
const START_OF_PASTE_MS = 15;
const END_OF_PASTE_MS = 200;
/** A reply whose end was lost would otherwise swallow every key. */
const END_OF_REPLY_MS = 2000;

// These match what follows the escape character.
const SEQUENCE = /^(?:\[M[\s\S]{3}|\[\[[A-E]|\[(?![M[])[0-?]*[ -/]*[@-~]|O[@-~])/;
const UNFINISHED = /^(?:\[M[\s\S]{0,2}|\[\[|\[[0-?]*[ -/]*|O)?$/;
const SGR_MOUSE = /^\[<(\d+);(\d+);(\d+)([Mm])$/;
const ARROW = /^[[O]([A-D])/;
const WITH_MODIFIER = /^\[1;([35])[A-D]$/;
/** The sequences that are still recognised if their start timed out and was taken for a key. */
const LATE_SEQUENCE = /^(?:\[(?:[A-D]|<|[?>=]\d|\d+[;~n])|\][\dLl]|P[\d>!$+=|]|_G|[\]P_^X].*\p{Cc}\\)/u;
/** A control string ends at a bell, at ST (an escape and a backslash), or when any other control character cuts it short. */
const END_OF_REPLY = /\p{Cc}/u;
/** In 8-bit mode a terminal sends one character for an escape and the next: DCS, SOS, CSI, ST, OSC, PM and APC. */
const EIGHT_BIT_CONTROLS = /[\x90\x98\x9b-\x9f]/g;

const CONTROL_KEYS: Record<string, string> = {
  " ": "space",
  "\t": "tab",
  "\r": "enter",
  "\n": "enter",
  "\b": "backspace",
  "\x7f": "backspace",
};

/** By a sequence's last character, or its number if it ends in a tilde. */
const SEQUENCE_KEYS: Record<string, string> = {
  A: "up",
  B: "down",
  C: "right",
  D: "left",
  H: "home",
  F: "end",
  Z: "shift-tab",
  1: "home",
  3: "delete",
  4: "end",
  5: "page-up",
  6: "page-down",
  7: "home",
  8: "end",
};

/** Takes text in pieces that may end anywhere, even within a sequence. */
export class InputDecoder {
  private pending = "";
  /** Set within a paste. The end mark of a bracketed one may be split, so its last few characters wait in `pending`. */
  private paste: { text: string; readonly isBracketed: boolean } | undefined;
  /** Set within a control string, all of which is dropped. */
  private isInReply = false;
  /** What was last taken for a key, though it could have been the start of a sequence. */
  private timedOut = "";

  /** How long to wait for more input before calling `timeOut`. Undefined if the input so far has one meaning. */
  get patienceMs(): number | undefined {
    if (this.isInReply) return END_OF_REPLY_MS;
    if (this.paste) return this.paste.isBracketed ? undefined : END_OF_PASTE_MS;
    if (KEY_OR_SEQUENCE.includes(this.pending)) return ESCAPE_MS;
    return mayBeginPaste(this.pending) ? START_OF_PASTE_MS : undefined;
  }

  timeOut(): Input[] {
    if (this.patienceMs === undefined) return [];
    this.isInReply = false;
    if (this.paste) return [this.endPaste()];
    const { pending } = this;
    this.pending = "";
    if (!pending.startsWith(ESCAPE)) return keysOf(pending);
    this.timedOut = pending;
    return [key(pending === ESCAPE ? "escape" : `alt-${nameOf(pending[1])}`)];
  }

  decode(received: string): Input[] {
    const text = received.replace(EIGHT_BIT_CONTROLS, (code) => ESCAPE + String.fromCharCode(code.charCodeAt(0) - 64));
    if (this.paste && text === CTRL_C) {
      // A paste whose end was lost would otherwise swallow every key.
      this.paste = undefined;
      this.pending = "";
    }
    const rejoined = this.timedOut + text;
    this.pending += this.timedOut !== "" && LATE_SEQUENCE.test(rejoined.slice(1)) ? rejoined : text;
    this.timedOut = "";
    const inputs: Input[] = [];
    while (this.pending !== "") {
      const taken = this.readNext(inputs);
      if (taken === 0) break;
      this.pending = this.pending.slice(taken);
    }
    return inputs;
  }

  /** Like the readers that it calls, returns how many characters it used: 0 if it needs more. */
  private readNext(inputs: Input[]): number {
    const { paste, pending } = this;
    if (paste?.isBracketed) return this.readBracketed(paste, inputs);
    if (this.isInReply) return this.skipReply(inputs);
    if (pending.startsWith(ESCAPE)) return this.readEscaped(inputs);
    const plain = plainStartOf(pending);
    if (paste || looksPasted(plain)) {
      this.paste = { text: (paste?.text ?? "") + plain, isBracketed: false };
      if (plain === "") inputs.push(this.endPaste(), ...keysOf(pending[0]));
      return plain.length || 1;
    }
    if (mayBeginPaste(pending)) return 0;
    for (const input of keysOf(plain || pending[0])) inputs.push(input);
    return plain.length || 1;
  }

  /** A terminal sends a key with Alt as the escape character and then the key. */
  private readEscaped(inputs: Input[]): number {
    const rest = this.pending.slice(1);
    if (REPLY_STARTS.includes(rest)) return 0;
    if (REPLY_STARTS.includes(rest[0]) || rest[0] === "\\") {
      this.isInReply = rest[0] !== "\\";
      return 2;
    }
    const sequence = SEQUENCE.exec(rest)?.[0];
    if (sequence === undefined && UNFINISHED.test(rest)) return 0;
    const input = sequence === undefined ? undefined : interpret(sequence);
    // An answer from the terminal, or a move of the mouse, may come in the middle of a paste.
    if (this.paste && input?.kind !== "status" && input?.kind !== "mouse") inputs.push(this.endPaste());
    if (sequence !== undefined) {
      if (sequence === PASTE_START) this.paste = { text: "", isBracketed: true };
      if (input) inputs.push(input);
      return 1 + sequence.length;
    }
    const [next] = rest;
    if (next !== ESCAPE) {
      inputs.push(key(`alt-${nameOf(next)}`));
      return 1 + next.length;
    }
    const altArrow = ARROW.exec(rest.slice(1));
    inputs.push(key(altArrow ? `alt-${SEQUENCE_KEYS[altArrow[1]]}` : "escape"));
    return altArrow ? 2 + altArrow[0].length : 1;
  }

  /** An escape is left to be read as usual, since it may begin a sequence instead of ST. */
  private skipReply(inputs: Input[]): number {
    const end = this.pending.search(END_OF_REPLY);
    if (end < 0) return this.pending.length;
    this.isInReply = false;
    return end + (this.pending[end] === BELL ? 1 : 0) || this.readNext(inputs);
  }

  private readBracketed(paste: { text: string }, inputs: Input[]): number {
    const end = this.pending.indexOf(PASTE_END);
    const length = end >= 0 ? end : Math.max(0, this.pending.length - PASTE_END.length);
    paste.text += this.pending.slice(0, length);
    if (end < 0) return length;
    inputs.push(this.endPaste());
    return length + PASTE_END.length;
  }

  private endPaste(): Input {
    const text = this.paste?.text.replace(/\r\n?/g, "\n") ?? "";
    const isGuess = this.paste?.isBracketed ? undefined : true;
    this.paste = undefined;
    return { kind: "paste", text, isGuess };
  }
}

/** The keys that an unmarked paste is if it goes to a prompt, where one line of words is what a user would type. */
export function keysForPrompt(text: string): Key[] | undefined {
  return looksPasted(text.replace(/.*/, "")) ? undefined : keysOf(text);
}

function key(name: string): Key {
  return { kind: "key", key: name };
}

function keysOf(text: string): Key[] {
  return Array.from(text, (character) => key(nameOf(character)));
}

function nameOf(character: string): string {
  const code = character.charCodeAt(0);
  return CONTROL_KEYS[character] ?? (code < 32 ? `ctrl-${String.fromCharCode(code + 64).toLowerCase()}` : character);
}

function interpret(sequence: string): Input | undefined {
  if (sequence === "[0n") return { kind: "status" };
  const report = SGR_MOUSE.exec(sequence);
  if (report) return mouse(Number(report[1]), Number(report[2]), Number(report[3]), report[4] === "m");
  if (sequence.startsWith("[M")) {
    // The older form of report: three characters, each 32 more than its number, with button 3 for a release.
    const [code, x, y] = [2, 3, 4].map((at) => sequence.charCodeAt(at) - 32);
    return x > 0 && y > 0 && x < 96 && y < 96 ? mouse(code, x, y, (code & 0b1100011) === 3) : undefined;
  }
  if (sequence.startsWith("[[")) return undefined;
  const name = SEQUENCE_KEYS[sequence.endsWith("~") ? Number.parseInt(sequence.slice(1), 10) : sequence.slice(-1)];
  const modifier = WITH_MODIFIER.exec(sequence)?.[1];
  return name ? key(modifier ? `${modifier === "3" ? "alt" : "ctrl"}-${name}` : name) : undefined;
}

/**
 * A report's code has the button in bits 0 and 1, Shift, Alt and Ctrl in bits 2 to 4,
 * motion in bit 5, the wheel in bit 6 and further buttons in bit 7.
 */
function mouse(code: number, x: number, y: number, isRelease: boolean): Mouse | undefined {
  const button = (["left", "middle", "right", "none"] as const)[code & 3];
  const report = (action: Mouse["action"]): Mouse => ({
    kind: "mouse",
    action,
    button,
    hasModifier: (code & 0b11100) !== 0,
    column: x - 1,
    row: y - 1,
  });
  if (code & 128) return undefined;
  if (code & 64) return code & 2 || isRelease ? undefined : report(code & 1 ? "wheel-down" : "wheel-up");
  if (code & 32) return report(button === "none" ? "hover" : "drag");
  return report(isRelease ? "release" : "press");
}
