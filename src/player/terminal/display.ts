// What the player needs of a terminal.
import type { Screen, Size } from "../../render/screen.js";
import type { Input } from "./input.js";

export interface Display {
  /** While this is false, frames must be dropped. */
  readonly isReady: boolean;
  /** With `tracksHover`, the mouse is reported with no button down too. */
  show(screen: Screen, tracksHover: boolean): void;
  /** Makes the next frame a whole one. */
  forgetScreen(): void;
  /** Offers text to the system's clipboard. */
  copy(text: string): void;
  suspend(): Promise<void>;
  /** Leaves the terminal as it was found. */
  close(): Promise<void>;
}

export interface Listener {
  input(input: Exclude<Input, { kind: "status" }>): void;
  resize(size: Size): void;
  /** The terminal can take a frame, and may need one. */
  ready(): void;
  /** A signal is ending the process. Returns what to tell the user, if anything. */
  dying(): string | undefined;
  /** An exception was not caught. The display is to be closed as usual. */
  crash(error: unknown): void;
}
