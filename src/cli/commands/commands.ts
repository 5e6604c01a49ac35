// The commands. Each one's code is loaded only when it is run, except `stats`, which is little but what all share.
import type { Option } from "commander";
import { DUMP_FORMATS } from "../../export/dump-formats.js";
import { FIND_FORMATS, STATS_FORMATS } from "../../export/names.js";
import * as option from "../options/options.js";
import * as start from "../options/patterns.js";
import { solvingOptions } from "../options/solving.js";
import { isTerminal, STDOUT } from "../output/send.js";
import { type CommandEntry, formatAndFile } from "./entry.js";
import { SEARCH_COMMANDS } from "./searching/entries.js";
import { stats } from "./stats.js";

const PATTERN_HELP =
  "a file, a name from life patterns, a model, - for standard input, an apgcode, RLE text, or soup:C1/TEXT from life search";
const PATTERN = ["[pattern]", `${PATTERN_HELP} (default: an example that suits the rule)`, "patterns"] as const;

function simulating(generations: Option[], output: Option[], more = {}): Record<string, Option[]> {
  return {
    "Pattern and grid": start.patternOptions(),
    "Changes, made in this order before it runs": start.changeOptions(),
    Generations: generations,
    Output: [...output, ...option.messageOptions()],
    ...more,
    "Speed and memory (the result stays the same)": option.engineOptions(),
  };
}

const listing = () => ({ Output: [option.format(["text", "json"]), ...option.messageOptions()] });

export const COMMANDS: readonly CommandEntry[] = [
  {
    name: "run",
    purpose: "Watch and draw",
    otherWords: ["start", "play", "show", "view", "open", "watch", "animate", "simulate", "go", "demo"],
    argument: PATTERN,
    summary: "watch a pattern or a model run",
    details: "Press ? for the keys, and q to quit. In a pipe it prints each generation as text.",
    common: ["gens", "rules", "speed", "size", "random", "set"],
    options: () =>
      simulating(
        [option.gens("no end, or +100 in a pipe"), option.until(), ...option.reportOptions()],
        [option.speed(), option.theme(), option.zoom("1, or what fits"), option.view()],
      ),
    examples: [
      "life run glider-gun.png",
      "life run epidemic --set infection=0.1",
      "life run --rules invasion --speed 5",
      "life run glider --gens 4 | cat",
    ],
    run: async ([name], options) => {
      if (isTerminal(STDOUT)) return (await import("./play.js")).play(name, options, "run");
      return (await import("./dump.js")).printFrames(name, options);
    },
  },
  {
    name: "edit",
    purpose: "Watch and draw",
    otherWords: ["draw", "paint", "new", "create", "editor"],
    argument: ["[pattern]", `${PATTERN_HELP}; a new file is created on save (default: an empty grid)`, "patterns"],
    summary: "draw a pattern with the mouse or keys, play it and save it",
    common: ["rules", "size"],
    options: () =>
      simulating(
        [option.gens("no end"), option.until()],
        [option.speed(), option.theme(), option.zoom("2"), option.view()],
      ),
    examples: ["life edit drawing.rle", "life edit glider-gun --zoom fit", "life edit --rules invasion --size 40x30"],
    run: async ([name], options) => (await import("./play.js")).play(name, options, "edit"),
  },
  {
    name: "stats",
    purpose: "Model and experiment",
    otherWords: ["count", "statistics", "population", "table", "csv"],
    argument: PATTERN,
    summary: "count the cells in each generation, as a table or a chart",
    common: ["gens", "plot", "output", "rules", "set", "size", "seed", "until"],
    options: () =>
      simulating(
        [option.gens("+100"), option.until(), ...option.reportOptions()],
        [...formatAndFile(STATS_FORMATS), option.columns(), ...option.tableOptions()],
      ),
    examples: [
      "life stats --rules invasion --gens 22",
      "life stats r-pentomino --gens 1200 --plot",
      "life stats --seed 7 --size 256 --until stable -o counts.csv",
      "life stats wildfire --set cover=0.55 --until 'fire == 0' --last",
      "life stats glider-gun --gens 1e12 --last",
    ],
    run: ([name], options) => stats(name, options),
  },
  {
    name: "dump",
    purpose: "Watch and draw",
    otherWords: ["convert", "export", "save", "write", "print", "render", "gif"],
    argument: PATTERN,
    summary: "save a pattern as a file, a picture or an animated GIF",
    common: ["output", "gens", "rules", "format", "scale"],
    options: () =>
      simulating(
        [option.gens("+0; for a GIF, +100"), option.until(), ...option.reportOptions()],
        [...formatAndFile(DUMP_FORMATS, "the generation"), option.view(), option.embedRule()],
        { Pictures: [...option.pictureOptions(), ...option.animationOptions()] },
      ),
    examples: [
      "life dump glider-gun.png -o gun.rle",
      "life dump acorn --gens 1000 --format cells",
      "life dump siege --gens 60 --speed 8 -o siege.gif",
      "life dump lwss --loop --grid -o lwss.gif",
      "life dump glider --gens 8 --every 4 -o glider-%d.rle",
    ],
    run: async ([name], options) => (await import("./dump.js")).dump(name, options),
  },
  {
    name: "combine",
    purpose: "Study patterns",
    otherWords: ["join", "add", "compose"],
    argument: ["<part...>", `patterns, each followed by its own options: ${PATTERN_HELP}`, "patterns"],
    summary: "build one pattern from several",
    options: () => ({
      "For the part that they follow, in this order": start.partOptions(),
      "Rule and grid": [
        ...start.ruleOptions("the parts' own"),
        start.set(),
        start.seed("the seed of a model's chance"),
        start.marks(),
        ...start.gridOptions(),
        ...start.imageOptions(),
      ],
      Output: [...formatAndFile(DUMP_FORMATS), option.view(), option.embedRule(), ...option.messageOptions()],
      Pictures: option.pictureOptions(),
      "Speed and memory (the result stays the same)": option.engineOptions(),
    }),
    examples: [
      "life combine glider --at 0,0 glider --rotate 90 --advance 2 --at 20,5 -o two.rle",
      "life combine glider glider --flip x --at 10,1 | life analyze -",
      "life combine glider --tile 10x10 --spacing 8x8 -o fleet.rle",
      "life combine before.rle after.rle --op xor --format cells",
    ],
    async run(_, options) {
      return (await import("./combine.js")).combine(this, process.argv.slice(3), options);
    },
  },
  {
    name: "analyze",
    purpose: "Study patterns",
    otherWords: ["analyse", "identify", "info", "census", "classify", "inspect", "describe"],
    argument: ["[pattern...]", `each is ${PATTERN[1]}`, "patterns"],
    summary: "say what each pattern is and how it ends",
    details:
      "It may be a still life, an oscillator, a spaceship with a speed such as c/4, a gun, a puffer or a rake, each with its period. Or it may die, or settle into objects: a census then gives the count, name and apgcode of each kind.",
    common: ["gens", "rules", "objects", "format"],
    options: () =>
      simulating(
        [option.gens("+100000, or fewer for a very large pattern")],
        [
          ...option.analysisOptions(),
          option.format(["text", "json", "jsonl"]),
          option.output("write to a file, in the format of its extension"),
        ],
      ),
    examples: [
      "life analyze r-pentomino",
      "life analyze --rules invasion",
      "life analyze --seed 7 --size 16 --edge infinite",
      "life analyze *.rle --format json",
    ],
    run: async (names, options) => (await import("./analyze.js")).analyze(names, options),
  },
  {
    name: "find",
    purpose: "Study patterns",
    otherWords: ["grep", "locate", "match", "replace"],
    firstArgument: ["<what>", "the pattern to look for, named in any of the ways below"],
    argument: PATTERN,
    summary: "list where one pattern lies in another, or replace it there",
    common: ["gens", "count", "replace"],
    options: () => ({
      Matching: option.matchOptions(),
      ...simulating(
        [option.gens("+0"), option.until()],
        [...formatAndFile([...FIND_FORMATS, ...DUMP_FORMATS]), option.noHeader(), option.embedRule()],
        { Pictures: [option.view(), ...option.pictureOptions()] },
      ),
    }),
    examples: [
      "life find glider r-pentomino --gens 1103",
      "life find glider glider-gun --gens 3e9 --count",
      "life find block r-pentomino --gens 1103 -o blocks.svg",
      "life find block gun.rle --replace eater -o changed.rle",
    ],
    run: async (names, options) => (await import("./find.js")).find(names, options),
  },
  {
    name: "solve",
    purpose: "Study patterns",
    otherWords: ["reverse", "predecessor", "parent", "backwards", "undo"],
    summary: "find a pattern from what it must do: turn into a drawing, oscillate or fly",
    options: () => ({
      ...solvingOptions(),
      "Rule and picture": [...start.ruleOptions(), start.set(), ...start.imageOptions()],
      Output: [
        ...formatAndFile(DUMP_FORMATS, "the answer's number"),
        option.embedRule(),
        ...option.pictureOptions().filter(({ long }) => long !== "--margin"),
        ...option.messageOptions(),
      ],
    }),
    examples: [
      "life solve --before heart.png --gens 2 | life run -",
      "life solve --period 3 --size 9x9",
      "life solve --period 4 --move 2,0 --size 9x7 --smallest",
    ],
    run: async (_, options) => (await import("./solve.js")).solve(options),
  },
  ...SEARCH_COMMANDS,
  {
    name: "patterns",
    purpose: "Look things up",
    otherWords: ["list", "ls", "examples", "catalogue", "catalog", "library"],
    argument: ["[name]", "a bundled pattern to show", "bundled"],
    summary: "list the bundled patterns, or show one",
    options: listing,
    examples: ["life patterns", "life patterns pulsar", "life patterns --format json"],
    run: async ([name], options) => (await import("./patterns.js")).patterns(name, options),
  },
  {
    name: "rules",
    purpose: "Look things up",
    otherWords: ["models", "model", "explain"],
    argument: ["[rule]", "a name, a rule string or a file to explain", "rules"],
    summary: "list the named rules and the models, or explain one",
    options: () => ({
      Rule: [start.rulePath(), start.set()],
      Output: [
        option.format(["text", "json", "model", "rule"]),
        option.output("write to a file: a .model to start from, or a .rule for Golly"),
        ...option.messageOptions(),
      ],
    }),
    examples: [
      "life rules",
      "life rules invasion",
      "life rules B2-a/S12",
      "life rules epidemic -o mine.model",
      "life rules rock-paper-scissors -o Spirals.rule",
    ],
    run: async ([rule], options) => (await import("./rules.js")).rules(rule, options),
  },
  {
    name: "completion",
    purpose: "Look things up",
    otherWords: ["complete", "autocomplete"],
    argument: ["<shell>", "bash, zsh or fish", ["bash", "zsh", "fish"]],
    summary: "print a script that makes the Tab key complete life's words",
    options: () => ({}),
    examples: [
      "source <(life completion bash)",
      "source <(life completion zsh)",
      "life completion fish > ~/.config/fish/completions/life.fish",
    ],
    run: async ([shell]) => (await import("../completion/completion.js")).completion(shell, COMMANDS),
  },
];
