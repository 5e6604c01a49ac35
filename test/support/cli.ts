import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const BIN = path.join(ROOT, "bin/life.js");

const { NO_COLOR: _no, FORCE_COLOR: _force, NODE_EXTRA_CA_CERTS: _certificates, ...inherited } = process.env;
export const ENV = inherited;

/** A new folder that holds `files`, and is removed when the test ends. */
export function folder(files = {}) {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), "life-test-"));
  onTestFinished(() => fs.rmSync(directory, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(directory, name), content);
  return directory;
}

function run(program, args, { cwd = os.tmpdir(), input = "", env = {}, encoding = "utf8", timeout = 50_000 } = {}) {
  const options = { cwd, input: Buffer.from(input), env: { ...ENV, ...env }, maxBuffer: 2 ** 28, timeout };
  const { status, stdout, stderr } = spawnSync(program, args, { ...options, encoding });
  return { status, stdout, stderr: String(stderr) };
}

/** Runs the built program. The arguments are an array, or one string to split at spaces. */
export function life(args, options) {
  return run(process.execPath, [BIN, ...(Array.isArray(args) ? args : args.split(" ").filter(Boolean))], options);
}

/** Runs a bash command line in which `life` is the built program. */
export function shell(command, options) {
  const script = `life() { '${process.execPath}' '${BIN}' "$@"; }; ${command}`;
  return run("bash", ["-o", "pipefail", "-c", script], options);
}
