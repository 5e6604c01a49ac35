// Models, as whole processes: with chance beside C and NumPy, and without it beside the same rule as a rule string.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { atLeast, duration, life, peakMegabytes, ROOT, required, scratch, timeInTurns } from "./measure.js";

const lastRow = (column) => ["--seed", 1, "--last", "-f", "csv", "--no-header", "--columns", column];

/** The peers start with one cell in a hundred sick. */
const epidemic = (side, gens, threads) =>
  life(
    "stats",
    "epidemic",
    "--set",
    "outbreak=0.01",
    "--size",
    side,
    "--gens",
    gens,
    "--threads",
    threads,
    ...lastRow("sick"),
  );

const WITHOUT_CHANCE = {
  conway: ["state alive", "empty -> alive if alive == 3", "alive -> empty if not 2 <= alive <= 3"],
  "brians-brain": ["state on", "state dying", "empty -> on if on == 2", "on -> dying", "dying -> empty"],
  invasion: [
    "species red",
    "species blue",
    "scenery wall",
    "any -> red if red > blue and 2 <= red <= 3",
    "any -> blue if blue > red and 2 <= blue <= 3",
    "any -> empty",
  ],
};

function versus(work, target, ours, theirs) {
  return atLeast(
    work,
    theirs.seconds / ours.seconds,
    target,
    `${duration(ours.seconds)} to ${duration(theirs.seconds)}`,
  );
}

export function* chanceRows() {
  const [ours, c, numpy] = timeInTurns([
    epidemic(1024, 2000, 1),
    [required("EPIDEMIC_C", "the path of the epidemic in plain C, built"), "1024", "2000"],
    [process.env.PYTHON ?? "python3", path.join(ROOT, "bench/epidemic.py"), "1024", "2000"],
  ]);
  // Each has its own draws, but the epidemic settles to a steady share.
  for (const peer of [c, numpy]) assert.ok(Math.abs(peer.stdout / ours.stdout - 1) < 0.1, "the epidemics differ");
  yield versus("`epidemic`, a 1024² torus, 2,000 generations, one thread, against plain C", 2, ours, c);
  yield versus("the same against NumPy", 15, ours, numpy);

  const [two, one] = timeInTurns([2, 1].map((threads) => epidemic(4096, 500, threads)));
  assert.equal(two.stdout, one.stdout);
  yield versus("`epidemic`, a 4096² torus, 500 generations, two threads against one", 1.4, two, one);
  const peak = peakMegabytes(epidemic(4096, 100, 2));
  yield { work: "… peak memory", measured: `${Math.round(peak)} MB`, target: "under 200 MB", met: peak < 200 };
}

export function* modelRows() {
  for (const [rule, lines] of Object.entries(WITHOUT_CHANCE)) {
    const file = path.join(scratch, `${rule}.model`);
    fs.writeFileSync(file, lines.join("\n"));
    const run = (rules) =>
      life(
        "stats",
        "--rules",
        rules,
        "--size",
        4096,
        "--density",
        0.5,
        "--gens",
        2000,
        "--threads",
        1,
        ...lastRow("population"),
      );
    const [model, string] = timeInTurns([run(file), run(rule)]);
    assert.equal(model.stdout, string.stdout, `${rule}: the populations differ`);
    yield versus(`${rule} as a model against its rule string, a 4096² torus, 2,000 generations`, 0.9, model, string);
  }
}
