import { Option } from "commander";
import { STATS_FORMATS } from "../../../export/names.js";
import { DEFAULT_SPECIES_RULE } from "../../../rules/families/species.js";
import { SEARCH_FORMATS } from "../../../search/job.js";
import * as option from "../../options/options.js";
import * as start from "../../options/patterns.js";
import type { CommandEntry } from "../entry.js";
import { listOptions, ruleListOptions } from "./list-options.js";
import { columns, DEFAULT_RUNS, every, lines, measure, partOptions, runs, soupOptions } from "./options.js";

const namesOf = (formats: readonly { name: string }[]) => [...new Set(formats.map(({ name }) => name))];
const checkpointFile = () => option.output("write to a file; a .json one is updated every minute and on Ctrl-C");
const sharing = () => ({ "Sharing the work (the result stays the same)": [option.threads(), ...partOptions()] });
const rowsOutput = (...more: Option[]) => [
  option.format(namesOf(STATS_FORMATS)),
  checkpointFile(),
  columns(),
  ...option.tableOptions(),
  ...more,
  ...option.messageOptions(),
];

export const SEARCH_COMMANDS: readonly CommandEntry[] = [
  {
    name: "search",
    purpose: "Study patterns",
    otherWords: ["soup", "soups", "hunt", "apgsearch"],
    summary: "run many random starts to their end, and count the objects left",
    details:
      "These soups are the same as Catagolue's, and the result is a census with an apgcode for each kind of object.",
    common: ["soups", "rules", "output"],
    options: () => ({
      Soups: [...start.ruleOptions("conway"), start.set(), ...soupOptions()],
      Output: [option.format(namesOf(SEARCH_FORMATS)), checkpointFile(), ...option.messageOptions()],
      ...sharing(),
    }),
    examples: [
      "life search --soups 10000",
      "life search --rules highlife --symmetry D4_+2 --soups 1000",
      "life search --root mine --soups 1e9 -o mine.json --resume",
    ],
    run: async (_, options) => (await import("./search.js")).search(options),
  },
  {
    name: "odds",
    purpose: "Model and experiment",
    otherWords: ["battle", "war", "fight", "winner"],
    argument: ["[pattern]", "a model, or a pattern under one (default: a soup)", "patterns"],
    summary: "run many battles between species, and count who wins",
    common: ["runs", "size", "mix", "rules", "plot"],
    options: () => ({
      Battles: [
        ...start.ruleOptions(DEFAULT_SPECIES_RULE),
        ...start.gridOptions(),
        ...listOptions(),
        runs(DEFAULT_RUNS.odds),
        start.seed("the first battle's seed (default: 1)"),
        option.gens("+10000"),
      ],
      Output: rowsOutput(),
      ...sharing(),
    }),
    examples: [
      "life odds --runs 200 --size 32",
      "life odds --runs 200 --size 32 --mix 1:1,5:4,3:2 --plot",
      "life odds --rules immigration --runs 100 --density 0.2,0.5 -o odds.csv",
    ],
    run: async ([name], options) => (await import("./experiments.js")).odds(name, options),
  },
  {
    name: "sweep",
    purpose: "Model and experiment",
    otherWords: ["experiment", "scan", "vary", "batch"],
    argument: ["[pattern]", "a model, a file, - for standard input, or a bundled name (default: a soup)", "patterns"],
    summary: "repeat a run for each value of a setting, and compare the results",
    common: ["set", "density", "measure", "runs", "gens", "plot", "output"],
    options: () => ({
      "Settings (each combination is a row)": [...ruleListOptions(), ...listOptions()],
      "Pattern and grid": [...start.gridOptions(), ...start.imageOptions()],
      Runs: [
        runs(DEFAULT_RUNS.sweep),
        start.seed("the first run's seed (default: 1)"),
        option.gens("+100; with --until, +100000"),
        option.until(),
      ],
      Measures: [measure(), every(), new Option("--each", "a row for each run, in place of means")],
      Output: rowsOutput(lines()),
      "Sharing the work (the result stays the same)": [...option.engineOptions(), ...partOptions()],
    }),
    examples: [
      "life sweep --density 0.1:0.9:0.1 --size 64 --gens 500",
      "life sweep --rules B3/S23..B38/S238 --size 32 --until stable --measure generation",
      "life sweep epidemic --set infection=0:0.1:0.01 --measure 'worst=peak(sick)' --size 32 --plot",
    ],
    run: async ([name], options) => (await import("./experiments.js")).sweep(name, options),
  },
  {
    name: "merge",
    purpose: "Study patterns",
    otherWords: ["sum", "total"],
    argument: ["<file...>", "the JSON results of life search, odds or sweep; - for standard input", "files"],
    summary: "add up saved results of search, odds or sweep",
    options: () => ({
      Output: [
        option.format(namesOf([...SEARCH_FORMATS, ...STATS_FORMATS])),
        option.output("write to a file, in the format of its extension"),
        columns(),
        ...option.tableOptions(),
        lines(),
        ...option.messageOptions(),
      ],
    }),
    examples: ["life merge shard-*.json", "life merge shard-*.json -o all.json", "life merge mine.json --format apg"],
    run: async (names, options) => (await import("./merge.js")).merge(names, options),
  },
];
