// The figures of one generation, by the names of their columns.
import type { Box } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import { countSurvivors } from "../cells/compare.js";
import type { Universe } from "../engine/universe.js";
import type { Rule } from "../rules/rule.js";
import { type COMMON_COLUMNS, columnNamed, isCommonColumn, statesOfColumn } from "./column-names.js";

interface Previous {
  readonly cells: Cells;
  readonly population: bigint;
}

/** One generation's figures. The costly ones are worked out once, and only if a column needs them. */
class Figures {
  private knownBounds?: Box;
  private knownCells?: Cells;
  private knownSurvivors?: bigint;

  /** `previous` is the generation before; the first has none. */
  constructor(
    readonly universe: Universe,
    readonly previous?: Previous,
  ) {}

  get bounds(): Box {
    this.knownBounds ??= this.universe.bounds;
    return this.knownBounds;
  }

  get cells(): Cells {
    this.knownCells ??= this.universe.snapshot().cells;
    return this.knownCells;
  }

  survivorsOf({ cells }: Previous): bigint {
    this.knownSurvivors ??= countSurvivors(this.universe.rule, cells, this.cells);
    return this.knownSurvivors;
  }
}

type Column = (now: Figures) => bigint;

const COLUMNS: Record<(typeof COMMON_COLUMNS)[number], Column> = {
  generation: ({ universe }) => universe.generation,
  population: ({ universe }) => universe.population,
  births: (now) => (now.previous ? now.universe.population - now.survivorsOf(now.previous) : 0n),
  deaths: (now) => (now.previous ? now.previous.population - now.survivorsOf(now.previous) : 0n),
  x: ({ bounds }) => bounds.x,
  y: ({ bounds }) => bounds.y,
  width: ({ bounds }) => bounds.width,
  height: ({ bounds }) => bounds.height,
};

/** Reads some columns from a universe, at whichever generation it has reached. */
export class ColumnReader {
  /** Whether births or deaths are among them. Then `remember` must be called one generation before each `read`. */
  readonly looksBack: boolean;
  private readonly columns: readonly Column[];
  private previous?: Previous;

  constructor(
    private readonly universe: Universe,
    names: readonly string[],
  ) {
    this.columns = names.map((name) => columnOf(name, universe.rule));
    this.looksBack = this.columns.includes(COLUMNS.births) || this.columns.includes(COLUMNS.deaths);
  }

  read(): bigint[] {
    const now = new Figures(this.universe, this.previous);
    return this.columns.map((read) => read(now));
  }

  readonly remember = (): void => {
    this.previous = { cells: this.universe.snapshot().cells, population: this.universe.population };
  };
}

function columnOf(typed: string, rule: Rule): Column {
  const name = columnNamed(rule, typed);
  if (isCommonColumn(rule, name)) return COLUMNS[name];
  const states = statesOfColumn(rule, name).filter((state) => state < rule.states.length);
  return ({ universe }) => states.reduce((sum, state) => sum + universe.count(state), 0n);
}
