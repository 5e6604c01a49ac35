// Measures life against its targets, and prints a Markdown table. Usage: npm run bench [GROUP...]
// It needs GNU time, a machine with nothing else to do, and the peers: see docs/performance.md.
import os from "node:os";

/** Each group's file, and the function there that yields its rows. */
const GROUPS = {
  kernel: ["kernel", "kernelRows"],
  torus: ["golly", "torusRows"],
  plane: ["golly", "planeRows"],
  far: ["golly", "farRows"],
  files: ["golly", "fileRows"],
  tables: ["tables", "tableRows"],
  cramped: ["tables", "crampedRows"],
  range: ["range", "rangeRows"],
  chance: ["models", "chanceRows"],
  models: ["models", "modelRows"],
  reading: ["files", "readingRows"],
  operations: ["operations", "operationRows"],
  analysis: ["analysis", "analysisRows"],
  find: ["find", "findRows"],
  solve: ["solve", "solveRows"],
  search: ["search", "searchRows"],
  sweep: ["sweep", "sweepRows"],
  start: ["costs", "startRows"],
  memory: ["costs", "memoryRows"],
  player: ["player", "playerRows"],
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
  const [file, rows] = GROUPS[name];
  for await (const { work, measured, target, met } of await (await import(`./${file}.js`))[rows]()) {
    console.log(`| ${work} | ${measured} | ${target} | ${met ? "yes" : "**no**"} |`);
    if (!met) process.exitCode = 1;
  }
}
