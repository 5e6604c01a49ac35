// Node surrounds each WebAssembly memory with 10 GB of address space, to catch stray addresses at no cost. Only an
// option at its start makes it check addresses instead. So under `ulimit -v` the program runs itself again.
import { once } from "node:events";
import fs from "node:fs";
import { ADDRESS_LIMIT } from "../base/address-space.js";

const CHECK_ADDRESSES = "--disable-wasm-trap-handler";
/** The C library reserves 64 MiB for each arena, and by default makes one for each thread. */
const FEWER_ARENAS = { MALLOC_ARENA_MAX: "4" };
/** An argument that names an open file by its number, as a shell's `<(command)` does. */
const DESCRIPTOR_PATH = /\/(?:dev|proc\/self)\/fd\/(\d+)$/;

export function needsRestart(): boolean {
  if (ADDRESS_LIMIT === Infinity || process.execArgv.includes(CHECK_ADDRESSES)) return false;
  return process.allowedNodeEnvironmentFlags.has(CHECK_ADDRESSES);
}

/** Runs the same command in a child, passes signals on to it, and ends as it does. */
export async function restart(): Promise<void> {
  const [{ spawn }, { ENDING_SIGNALS }] = await Promise.all([
    import("node:child_process"),
    import("../base/signals.js"),
  ]);
  const passOn = (signal: NodeJS.Signals) => child.kill(signal);
  for (const signal of ENDING_SIGNALS) process.on(signal, passOn);
  const child = spawn(process.execPath, [CHECK_ADDRESSES, ...process.execArgv, ...process.argv.slice(1)], {
    stdio: inheritedFiles(),
    env: { ...FEWER_ARENAS, ...process.env },
  });
  const [status, signal] = await once(child, "exit");
  for (const each of ENDING_SIGNALS) process.off(each, passOn);
  if (signal) process.kill(process.pid, signal);
  else process.exitCode = status;
}

function inheritedFiles(): (number | "ignore")[] {
  const named = process.argv.flatMap((argument) => {
    const [path, descriptor] = DESCRIPTOR_PATH.exec(argument) ?? [];
    return path && fs.existsSync(path) ? Number(descriptor) : [];
  });
  const kept = [0, 1, 2, ...named];
  return Array.from({ length: Math.max(...kept) + 1 }, (_, each) => (kept.includes(each) ? each : "ignore"));
}
