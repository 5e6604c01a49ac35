// Exit statuses, and all that goes to stderr but for the progress bar.
import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import type { Options } from "../options/options.js";
import { STDERR, write } from "./stdio.js";

export const EXIT = { failed: 1, usage: 2, endNotReached: 3, noneFound: 3, gaveUp: 4, interrupted: 130 } as const;

export function say(line: string): void {
  // A closed stderr is no reason to fail the job.
  write(STDERR, `life: ${line}\n`).catch(() => {});
}

export function note(message: string, { quiet }: Options): void {
  if (!quiet) say(`note: ${message}`);
}

export function warn(message: string): void {
  say(`warning: ${message}`);
}

export function report(about: { notes: readonly string[]; warnings: readonly string[] }, options: Options): void {
  for (const message of about.notes) note(message, options);
  for (const message of about.warnings) warn(message);
}

/** A reader that has seen enough, such as `head`, is no failure. */
export function endIfReaderLeft(error: unknown): void {
  if ((error as NodeJS.ErrnoException | undefined)?.code === "EPIPE") process.exit(0);
}

/** Prints an error and sets the exit status. A bad rule in a file is a `bad-pattern`, so `bad-rule` was typed. */
export function reportFailure(error: unknown): void {
  const isMistyped = error instanceof LifeError && (error.code === "usage" || error.code === "bad-rule");
  process.exitCode = isMistyped ? EXIT.usage : EXIT.failed;
  if (error instanceof LifeError) say(error.message);
  else if (error instanceof RangeError && /allocation failed/.test(error.message)) say("out of memory");
  else say(`internal error: ${printable(String(error))}`);
}
