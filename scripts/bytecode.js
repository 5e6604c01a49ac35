// Saves the command line's bytecode. V8 compiles a function when it is first called, so some usual jobs run first.
// Usage: node scripts/bytecode.js COMMAND
import { once } from "node:events";
import fs from "node:fs";
import { bytecodeFile, compileCli } from "../dist/js/launch.cjs";

const STATS_JOBS = ["stats --rules invasion --gens 22", "stats glider-gun --gens 1e6 --last --format csv"];
const OTHER_JOBS = ["run glider-gun.png --gens 1", "dump acorn --gens 1000", "analyze r-pentomino"];

const command = process.argv[2];
const { script, start } = compileCli();
for (const job of command === "stats" ? STATS_JOBS : OTHER_JOBS) {
  process.argv.splice(2, Infinity, ...job.split(" "), "--quiet");
  setImmediate(start);
  await once(process, "beforeExit");
}
fs.writeFileSync(bytecodeFile(command), script.createCachedData());
