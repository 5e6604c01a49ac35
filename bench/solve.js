// `life solve` against the plain encoding, a clause for each forbidden neighbourhood, on the same cadical.
// Ours is a whole process. The plain side is only the solver, on a file that is written beforehand.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { atLeast, duration, life, runOnce, scratch, times } from "./measure.js";

const LONGEST_SECONDS = 60;

/** The word LIFE in a frame, 30 cells a side. */
const DRAWING = `x = 30, y = 30
30o$${"o28bo$".repeat(9)}o2bo5b5o2b5o2b5obo$${"o2bo7bo4bo6bo5bo$".repeat(3)}o2bo7bo4b4o3b4o2bo$${"o2bo7bo4bo6bo5bo$".repeat(4)}o2b5ob5o2bo6b5obo$${"o28bo$".repeat(9)}30o!`;
const SOUP = ["--seed", 1, "--size", 24, "--advance", 4, "--edge", "infinite"];

const PROBLEMS = [
  { name: "a parent of a 30×30 drawing", before: [DRAWING], gens: 1 },
  { name: "a grandparent of the glider gun", before: ["glider-gun"], gens: 2 },
  { name: "the R-pentomino, four generations back", before: ["r-pentomino"], gens: 4 },
  { name: "a parent of a 24×24 soup at generation 4", before: SOUP, gens: 1 },
  { name: "no c/3 ship in 7×7", period: 3, size: [7, 7], move: [1, 0] },
  { name: "a c/3 ship in 16×6", period: 3, size: [16, 6], move: [0, 1] },
  { name: "no c/4 orthogonal ship in 6×6", period: 4, size: [6, 6], move: [1, 0] },
  { name: "no period 3 in 6×6", period: 3, size: [6, 6], move: [0, 0] },
  { name: "period 3 in 9×9", period: 3, size: [9, 9], move: [0, 0] },
  { name: "a c/2 ship of period 2 in 31×9", period: 2, size: [31, 9], move: [0, 1] },
];

/** Conway's rule, with variable 1 for a cell that is alive and -1 for one that is not. */
class PlainFormula {
  variables = 1;
  clauses = ["1 0"];

  add(literals) {
    if (!literals.includes(1)) this.clauses.push(`${literals.join(" ")} 0`);
  }

  unknown(area) {
    const cells = new Map(placesIn(area).map((place) => [String(place), ++this.variables]));
    return (x, y) => cells.get(`${x},${y}`) ?? -1;
  }

  step(from, to, area) {
    for (const [x, y] of placesIn(area)) {
      const block = placesIn([x - 1, y - 1, 3, 3]).map((place) => from(...place));
      for (let bits = 0; bits < 512; bits++) {
        const alive = block.map((_, index) => (bits >> index) & 1);
        const count = alive.reduce((a, b) => a + b);
        const lives = count === 3 || (count === 4 && alive[4]);
        this.add([...block.map((cell, index) => (alive[index] ? -cell : cell)), lives ? to(x, y) : -to(x, y)]);
      }
    }
  }
}

const widened = ([x, y, width, height], by) => [x - by, y - by, width + 2 * by, height + 2 * by];
const placesIn = ([x, y, width, height]) =>
  Array.from({ length: width * height }, (_, index) => [x + (index % width), y + Math.floor(index / width)]);

function plainPredecessor(formula, cells, gens) {
  const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const box = [left, top, Math.max(...xs) - left + 1, Math.max(...ys) - top + 1];
  const alive = new Set(cells.map(String));
  let last = formula.unknown(widened(box, gens + 1));
  for (let step = 1; step <= gens; step++) {
    const area = widened(box, gens + 1 + step);
    const next = step < gens ? formula.unknown(area) : (x, y) => (alive.has(`${x},${y}`) ? 1 : -1);
    formula.step(last, next, area);
    last = next;
  }
}

function plainPeriodic(formula, { period, size, move: [dx, dy] }) {
  const box = [0, 0, ...size];
  const generations = Array.from({ length: period + 1 }, () => formula.unknown(box));
  for (let step = 0; step < period; step++) formula.step(generations[step], generations[step + 1], widened(box, 1));
  const [first, second] = generations;
  for (const [x, y] of placesIn(widened(box, 1))) {
    for (const sign of [1, -1]) formula.add([sign * first(x, y), -sign * generations[period](x + dx, y + dy)]);
  }
  // Each oscillator here has a prime period, so it only must not be still. A ship only must not be empty.
  const dies = dx || dy ? first : formula.unknown(box);
  for (const place of dx || dy ? [] : placesIn(box)) {
    formula.add([-dies(...place), first(...place)]);
    formula.add([-dies(...place), -second(...place)]);
  }
  formula.add(placesIn(box).map((place) => dies(...place)));
}

/** Seconds, at most LONGEST_SECONDS, and whether an answer was found. */
function timed(command, foundStatus) {
  const { seconds, stdout } = runOnce([
    "sh",
    "-c",
    '"$@" >/dev/null; echo $?',
    "sh",
    "timeout",
    String(LONGEST_SECONDS),
    ...command,
  ]);
  const status = Number(stdout);
  assert([0, 3, 10, 20, 124].includes(status), `${command.join(" ")} ended with status ${status}`);
  return { seconds, isFound: status === 124 ? undefined : status === foundStatus };
}

export function* solveRows() {
  const ratios = [];
  for (const problem of PROBLEMS) {
    const formula = new PlainFormula();
    const [target, plainFile] = ["target.rle", "plain.cnf"].map((name) => path.join(scratch, name));
    let question;
    if (problem.before) {
      runOnce(life("dump", ...problem.before, "-f", "life106", "-o", target));
      plainPredecessor(formula, JSON.parse(runOnce(life("dump", target, "-f", "json")).stdout).cells, problem.gens);
      question = ["--before", target, "--gens", problem.gens];
    } else {
      plainPeriodic(formula, problem);
      question = ["--period", problem.period, "--size", problem.size.join("x"), "--move", problem.move.join()];
    }
    fs.writeFileSync(
      plainFile,
      `p cnf ${formula.variables} ${formula.clauses.length}\n${formula.clauses.join("\n")}\n`,
    );

    const ours = timed(life("solve", ...question, "--solver", "cadical"), 0);
    const plain = timed(["cadical", plainFile], 10);
    assert(
      new Set([ours.isFound, plain.isFound].filter((each) => each !== undefined)).size <= 1,
      `${problem.name}: they disagree`,
    );
    const [ourTime, plainTime] = [ours, plain].map(
      ({ seconds, isFound }) => `${isFound === undefined ? "over " : ""}${duration(seconds)}`,
    );
    ratios.push(plain.seconds / ours.seconds);
    const measured = `${times(ratios.at(-1))} (${ourTime} to ${plainTime})`;
    yield {
      work: `solving for ${problem.name}`,
      measured,
      target: "an answer, or none",
      met: ours.isFound !== undefined,
    };
  }
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  yield atLeast("… all ten, against the plain encoding", mean, 2, "the geometric mean");
}
