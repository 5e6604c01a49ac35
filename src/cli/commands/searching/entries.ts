import { STATS_FORMATS } from "../../../export/stats/names.js";
import { DEFAULT_SPECIES_RULE } from "../../../rules/families/species.js";
import { SEARCH_FORMATS } from "../../../search/job.js";
import * as option from "../../options/options.js";
import type { CommandEntry } from "../entry.js";
import { battleOptions, oddsColumns, partOptions, soupOptions } from "./options.js";

const namesOf = (formats: readonly { name: string }[]) => [...new Set(formats.map(({ name }) => name))];
const checkpointFile = () => option.output("write to a file; a .json one is updated every minute and on Ctrl-C");
const sharing = () => ({ "Sharing the work (never the result)": [option.threads(), ...partOptions()] });

export const SEARCH_COMMANDS: readonly CommandEntry[] = [
  {
    name: "search",
    summary: "run many soups to their end, and count what they leave",
    options: () => ({
      Soups: [...option.ruleOptions("conway"), ...soupOptions()],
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
    summary: "run many battles of a species rule, and count who wins",
    options: () => ({
      Battles: [
        ...option.ruleOptions(DEFAULT_SPECIES_RULE),
        ...option.gridOptions(),
        ...battleOptions(),
        option.seed("the first battle's seed (default: 1)"),
        option.gens("+10000"),
      ],
      Output: [
        option.format(namesOf(STATS_FORMATS)),
        checkpointFile(),
        oddsColumns(),
        ...option.tableOptions(),
        ...option.messageOptions(),
      ],
      ...sharing(),
    }),
    examples: [
      "life odds --runs 200 --size 32",
      "life odds --runs 200 --size 32 --mix 1:1,5:4,3:2 --plot",
      "life odds --rules immigration --runs 100 --density 0.2,0.5 -o odds.csv",
    ],
    run: async (_, options) => (await import("./odds.js")).odds(options),
  },
  {
    name: "merge",
    argument: ["<file...>", "the JSON results of life search, or of life odds; - for standard input", "files"],
    summary: "add up the results of searches, or of odds",
    options: () => ({
      Output: [
        option.format(namesOf([...SEARCH_FORMATS, ...STATS_FORMATS])),
        option.output("write to a file, in the format of its extension"),
        oddsColumns(),
        ...option.tableOptions(),
        ...option.messageOptions(),
      ],
    }),
    examples: ["life merge shard-*.json", "life merge shard-*.json -o all.json", "life merge mine.json --format apg"],
    run: async (names, options) => (await import("./merge.js")).merge(names, options),
  },
];
