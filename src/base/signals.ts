// The one owner of the signals that end the program. A signal that is listened for must wait for the event
// loop, while any other ends the program at once. So they are listened for only while there is tidying to do.
import os from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

type Tidy = (signal: NodeJS.Signals) => unknown;

/** Windows delivers only these three: for Ctrl-C, for Ctrl-Break, and when the console is closed. */
const WINDOWS_SIGNALS = ["SIGINT", "SIGBREAK", "SIGHUP"] as const;
const POSIX_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGALRM", "SIGXCPU", "SIGUSR2"] as const;
const IS_WINDOWS = process.platform === "win32";
export const ENDING_SIGNALS = IS_WINDOWS ? WINDOWS_SIGNALS : POSIX_SIGNALS;

const LONGEST_TIDYING_MS = 5000;

const tidiers = new Set<Tidy>();
let isEnding = false;

/**
 * Has `tidy` run if a signal ends the program, which then waits a few seconds at most for what it returns.
 * Gives a function that withdraws it. Until then, long work must let the event loop turn.
 */
export function onEndingSignal(tidy: Tidy): () => void {
  if (tidiers.size === 0 && !isEnding) for (const signal of ENDING_SIGNALS) process.on(signal, endBySignal);
  tidiers.add(tidy);
  return () => {
    if (tidiers.delete(tidy) && tidiers.size === 0 && !isEnding) stopListening();
  };
}

/** Tidies up, and ends the program as the signal would. Further signals are ignored: a closing terminal sends several. */
export async function endBySignal(signal: NodeJS.Signals): Promise<void> {
  if (isEnding) return;
  isEnding = true;
  const tidied = Promise.allSettled([...tidiers].map(async (tidy) => tidy(signal)));
  await Promise.race([tidied, sleep(LONGEST_TIDYING_MS)]);
  stopListening();
  // Windows cannot raise a signal, so there the status is the one that a shell would report.
  if (IS_WINDOWS) process.exit(128 + os.constants.signals[signal]);
  process.kill(process.pid, signal);
}

function stopListening(): void {
  for (const signal of ENDING_SIGNALS) process.off(signal, endBySignal);
}
