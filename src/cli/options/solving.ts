// The options of `life solve`, by the headings of its help.
import { Option } from "commander";
import { listOf } from "../../base/text.js";
import { SYMMETRIES } from "../../solve/symmetries.js";
import { nonEmpty, suggesting, valued, whole } from "./declare.js";
import { gridOptions } from "./patterns.js";
import * as values from "./values.js";

const MOST = 10 ** 9;

export function solvingOptions(): Record<string, Option[]> {
  const symmetries = Object.keys(SYMMETRIES);
  const [, edge] = gridOptions();
  const ofPredecessor = [
    suggesting(
      "patterns",
      valued("--before <pattern>", "find a pattern that turns into this one", nonEmpty, "a pattern"),
    ),
    valued("-g, --gens <N>", "in so many generations (default: 1)", values.parseGens, "a whole number"),
    whole("--margin <N>", "within N cells of the pattern's box (default: one more than --gens)", 0, MOST),
    new Option("--loose", "only the cells in the pattern's box must come out right"),
    edge,
  ];
  return {
    "A pattern's past": ofPredecessor.map((option) => option.conflicts(["period", "move"])),
    "A pattern that repeats": [
      whole("--period <P>", "find a pattern that first returns after P generations", 1, MOST),
      valued("--size <WxH>", "the box that it stays in; with --before, a grid", values.parseSize, "like 9x7 or 9"),
      valued("--move <DX,DY>", "it returns moved by so much; y grows downwards", values.parsePlace, "like 2,0"),
    ],
    "Which answers": [
      suggesting(
        symmetries,
        valued(
          "--symmetry <name>",
          `symmetric about the box's centre, by turns (C) or mirrors (D): ${symmetries.join(", ")}`,
          (text) => symmetries.find((name) => name.toLowerCase() === text.trim().toLowerCase()),
          listOf(symmetries, "or"),
        ),
      ),
      whole("--max-population <N>", "at most N cells at generation 0", 0, MOST),
      new Option("--smallest", "the fewest cells possible"),
      whole("--count <N>", "up to N different answers (default: 1)", 1, MOST),
    ],
    "The solver": [
      valued("--time <seconds>", "give up after so long", values.parseSpeed, "a number of seconds above 0"),
      suggesting(
        ["cadical", "kissat", "builtin"],
        valued(
          "--solver <program>",
          "a SAT solver, or builtin (default: cadical or kissat, if installed)",
          nonEmpty,
          "a program",
        ),
      ),
      new Option("--dimacs", "print the problem for a SAT solver, and solve nothing").conflicts([
        "smallest",
        "count",
        "format",
      ]),
    ],
  };
}
