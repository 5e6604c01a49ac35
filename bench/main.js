// Measures life against its targets, and prints a Markdown table. Usage: npm run bench [GROUP...]
// It needs bgolly, Golly's patterns and GNU time, and a machine with nothing else to do.
import os from "node:os";
import { memoryRows, startRows } from "./costs.js";
import { farRows, fileRows, planeRows, torusRows } from "./golly.js";
import { kernelRows } from "./kernel.js";

const GROUPS = {
  kernel: kernelRows,
  torus: torusRows,
  plane: planeRows,
  far: farRows,
  files: fileRows,
  start: startRows,
  memory: memoryRows,
  player: async () => (await import("./player.js")).playerRows(),
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
const unknown = wanted.find((name) => !(name in GROUPS));
if (unknown) {
  console.error(`there is no group ${unknown}; choose from ${Object.keys(GROUPS).join(", ")}`);
  process.exit(2);
}

console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores, Node ${process.versions.node}\n`);
console.log("| work | measured | target | met |\n|---|---|---|---|");
for (const name of wanted) {
  for await (const { work, measured, target, met } of await GROUPS[name]()) {
    console.log(`| ${work} | ${measured} | ${target} | ${met ? "yes" : "**no**"} |`);
    if (!met) process.exitCode = 1;
  }
}
