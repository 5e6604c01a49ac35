import { getSystemErrorMap } from "node:util";

/**
 * - `usage`: an option or argument is wrong whatever the input.
 * - `bad-rule`: a rule or grid suffix cannot be understood, or is of a family that is not supported.
 * - `bad-pattern`: the input holds no pattern, or a broken one.
 * - `not-found`: no file or bundled pattern has that name.
 * - `conflict`: the pattern and the options are each valid, but do not go together.
 * - `limit`: the job is past a stated limit, or out of memory.
 * - `system`: a file could not be read or written, or a thread failed.
 */
export type LifeErrorCode = "usage" | "bad-rule" | "bad-pattern" | "not-found" | "conflict" | "limit" | "system";

/** Every failure that is not a bug. The message is one or two lines for the user: where, the cause, the fix. */
export class LifeError extends Error {
  override readonly name = "LifeError";
  readonly code: LifeErrorCode;

  constructor(code: LifeErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** Throws a `usage` error unless a condition on an argument holds. */
export function demand(isMet: boolean, message: string): asserts isMet {
  if (!isMet) throw new LifeError("usage", message);
}

/** Whether memory ran out, or a job is past a stated limit. */
export const isLimit = (error: unknown): error is LifeError => error instanceof LifeError && error.code === "limit";

/** Why a call to the system failed, in words; undefined for any other error. */
export function systemReason(error: unknown): string | undefined {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException | undefined)?.errno ?? 0)?.[1];
}
