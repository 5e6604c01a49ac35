import { getSystemErrorMap } from "node:util";

/** Why a call to the system failed, in words; undefined for any other error. */
export function systemReason(error: unknown): string | undefined {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException | undefined)?.errno ?? 0)?.[1];
}
