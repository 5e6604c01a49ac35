// What a terminal sends, as keys, mouse reports and pastes. The sequences are xterm's.
import type { Place } from "../../render/screen.js";

export interface Mouse extends Place {
  readonly kind: "mouse";
  readonly action: "press" | "drag" | "release" | "hover" | "wheel-up" | "wheel-down";
  readonly button: "left" | "middle" | "right" | "none";
}

export type Input =
  /** A printable character as itself; any other key by a name such as "space", "up" or "ctrl-s". */
  | { readonly kind: "key"; readonly key: string }
  | { readonly kind: "paste"; readonly text: string }
  /** The terminal's answer to a request for its status. */
  | { readonly kind: "status" }
  | Mouse;

const ESCAPE = "\x1b";
const CTRL_C = "\x03";
const PASTE_START = "[200~";
const PASTE_END = `${ESCAPE}[201~`;

// These match what follows the escape character.
const SEQUENCE = /^(?:\[M[\s\S]{3}|\[\[[A-E]|\[(?![M[])[0-?]*[ -/]*[@-~]|O[@-~])/;
const UNFINISHED = /^(?:\[M[\s\S]{0,2}|\[\[|\[[0-?]*[ -/]*|O)?$/;
const SGR_MOUSE = /^\[<(\d+);(\d+);(\d+)([Mm])$/;
/** The rest of a sequence whose escape character came so long before that it was taken for the key. */
const LATE_TAIL = /^(?:\[[A-D]|\[<\d|\[200~|\[0n)/;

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
  5: "page-up",
  6: "page-down",
};

/** Takes text in pieces that may end anywhere, even within a sequence. */
export class InputDecoder {
  private pending = "";
  /** Set within a paste. Its end mark may be split, so the last few characters wait in `pending`. */
  private pasted: string | undefined;
  private gaveUpOnEscape = false;

  /** Whether the input so far ends in what is either the Escape key or the start of a sequence. */
  get isAmbiguous(): boolean {
    return this.pasted === undefined && this.pending === ESCAPE;
  }

  /** Call this when nothing has followed ambiguous input for a while. */
  timeOut(): Input[] {
    if (!this.isAmbiguous) return [];
    this.pending = "";
    this.gaveUpOnEscape = true;
    return [{ kind: "key", key: "escape" }];
  }

  decode(text: string): Input[] {
    if (this.pasted !== undefined && text === CTRL_C) {
      // A paste whose end was lost would otherwise swallow every key.
      this.pasted = undefined;
      this.pending = "";
    }
    this.pending += this.gaveUpOnEscape && LATE_TAIL.test(text) ? ESCAPE + text : text;
    this.gaveUpOnEscape = false;
    const inputs: Input[] = [];
    while (this.pending !== "") {
      const taken = this.pasted === undefined ? this.readKey(inputs) : this.readPaste(inputs);
      if (taken === 0) break;
      this.pending = this.pending.slice(taken);
    }
    return inputs;
  }

  /** Like `readPaste`, returns how many characters it used: 0 if it needs more. */
  private readKey(inputs: Input[]): number {
    const [first] = this.pending;
    if (first !== ESCAPE) {
      inputs.push({ kind: "key", key: nameOf(first) });
      return first.length;
    }
    const rest = this.pending.slice(1);
    const sequence = SEQUENCE.exec(rest)?.[0];
    if (sequence === undefined) {
      if (UNFINISHED.test(rest)) return 0;
      inputs.push({ kind: "key", key: "escape" });
      return 1;
    }
    if (sequence === PASTE_START) this.pasted = "";
    const input = interpret(sequence);
    if (input) inputs.push(input);
    return 1 + sequence.length;
  }

  private readPaste(inputs: Input[]): number {
    const end = this.pending.indexOf(PASTE_END);
    const length = end >= 0 ? end : Math.max(0, this.pending.length - PASTE_END.length);
    const text = this.pasted + this.pending.slice(0, length);
    this.pasted = end >= 0 ? undefined : text;
    if (end < 0) return length;
    inputs.push({ kind: "paste", text: text.replace(/\r\n?/g, "\n") });
    return length + PASTE_END.length;
  }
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
  const key = SEQUENCE_KEYS[sequence.endsWith("~") ? Number.parseInt(sequence.slice(1), 10) : sequence.slice(-1)];
  return key ? { kind: "key", key } : undefined;
}

/** A report's code has the button in bits 0 and 1, motion in bit 5, the wheel in bit 6 and further buttons in bit 7. */
function mouse(code: number, x: number, y: number, isRelease: boolean): Mouse | undefined {
  const button = (["left", "middle", "right", "none"] as const)[code & 3];
  const report = (action: Mouse["action"]): Mouse => ({ kind: "mouse", action, button, column: x - 1, row: y - 1 });
  if (code & 128) return undefined;
  if (code & 64) return code & 2 || isRelease ? undefined : report(code & 1 ? "wheel-down" : "wheel-up");
  if (code & 32) return report(button === "none" ? "hover" : "drag");
  return report(isRelease ? "release" : "press");
}
