// The SAT solvers: an installed program, or Z3 in a thread. Either is ended at once by its signal.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { Worker } from "node:worker_threads";
import { THREAD_LIMITS } from "../base/address-space.js";
import { LifeError } from "../base/error.js";
import { packageFile } from "../base/files.js";
import { printable, quote } from "../base/text.js";
import type { Assignment, Formula } from "./formula.js";

export const BUILT_IN = "builtin";
/** In order of preference. */
const FAST_SOLVERS = ["cadical", "kissat"];

export interface Solver {
  readonly name: string;
  /** A solution, or undefined if it is proved that there is none. */
  solve(formula: Formula, signal: AbortSignal): Promise<Assignment | undefined>;
  close(): Promise<void>;
}

/** The solver of that name or path; by default a fast one if there is one on the path. */
export function openSolver(name?: string): Solver {
  const chosen = name ?? FAST_SOLVERS.find((each) => spawnSync(each, ["--version"]).status === 0) ?? BUILT_IN;
  return chosen === BUILT_IN ? builtInSolver() : installedSolver(chosen);
}

function assignmentOf(trueVariables: Iterable<number>): Assignment {
  const variables = new Set(trueVariables);
  return (literal) => variables.has(Math.abs(literal)) === literal > 0;
}

/** As in the SAT competition, it is given a file's name, and prints a line that starts with "s" and lines of values. */
function installedSolver(program: string): Solver {
  async function run(file: string, signal: AbortSignal): Promise<Assignment | undefined> {
    const child = spawn(program, [file], { stdio: ["ignore", "pipe", "pipe"], signal, killSignal: "SIGKILL" });
    let [verdict, complaint] = ["", ""];
    const values: string[] = [];
    createInterface(child.stdout).on("line", (line) => {
      if (line.startsWith("s ")) verdict = line.slice(2).trim();
      if (line.startsWith("v ")) values.push(line.slice(2));
    });
    createInterface(child.stderr).on("line", (line) => {
      complaint ||= line.slice(0, 200);
    });
    const [status, endedBy] = await once(child, "close").catch((cause) => {
      signal.throwIfAborted();
      const reason = cause.code === "ENOENT" ? "it is not installed, or not on the path" : cause.code;
      throw new LifeError("system", `the solver ${quote(program)} cannot be run: ${reason}`, { cause });
    });
    if (verdict === "UNSATISFIABLE") return undefined;
    if (verdict === "SATISFIABLE" && values.length > 0) return assignmentOf(values.join(" ").split(/\s+/).map(Number));
    const ending = `${endedBy ?? `status ${status}`}${complaint && `: ${printable(complaint)}`}`;
    const expected = "it must answer as in the SAT competition, as cadical and kissat do";
    throw new LifeError("system", `the solver ${quote(program)} gave no answer (${ending}); ${expected}`);
  }

  return {
    name: program,
    async solve(formula, signal) {
      const folder = await mkdtemp(path.join(tmpdir(), "life-solve-"));
      try {
        const file = path.join(folder, "formula.cnf");
        await writeFile(file, formula.dimacs(), { signal });
        return await run(file, signal);
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    },
    close: async () => {},
  };
}

/** Z3 takes a second to load, so one thread serves every formula. */
function builtInSolver(): Solver {
  let worker: Worker | undefined;
  return {
    name: BUILT_IN,
    async solve(formula, signal) {
      // What Z3 prints as it fails is of no use to the user, so the thread's output is not passed on.
      const options = { execArgv: [], resourceLimits: THREAD_LIMITS, stdout: true, stderr: true };
      worker ??= new Worker(packageFile("dist/js/solver-worker.js"), options);
      worker.postMessage(Buffer.concat([...formula.dimacs()]));
      const [trueVariables] = await once(worker, "message", { signal }).catch((cause) => {
        signal.throwIfAborted();
        const advice = "install cadical, which needs less memory and is faster";
        throw new LifeError("system", `the built-in solver failed, most likely for want of memory; ${advice}`, {
          cause,
        });
      });
      return trueVariables && assignmentOf(trueVariables);
    },
    async close() {
      await worker?.terminate();
    },
  };
}
