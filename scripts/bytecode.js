// Saves the command line's bytecode. V8 compiles a function when it is first called, so some usual jobs run first.
import { once } from "node:events";
import fs from "node:fs";
import { BYTECODE_FILE, compileCli } from "../dist/js/launch.cjs";

const USUAL_JOBS = [
  "stats --rules invasion --gens 22",
  "stats glider-gun --gens 1e6 --last --format csv",
  "stats --seed 1 --size 64 --until stable",
  "dump acorn --gens 100",
  "analyze r-pentomino",
];

const { script, start } = compileCli();
for (const job of USUAL_JOBS) {
  process.argv.splice(2, Infinity, ...job.split(" "), "--quiet");
  setImmediate(start);
  await once(process, "beforeExit");
}
fs.writeFileSync(BYTECODE_FILE, script.createCachedData());
