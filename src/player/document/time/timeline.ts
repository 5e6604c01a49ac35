// The past of one universe, kept so that it can step back to any earlier generation.
import { minOf } from "../../../base/arithmetic.js";
import type { Cells } from "../../../cells/cells.js";
import type { Cell, Universe } from "../../../engine/universe.js";
import type { Pattern } from "../../../pattern/pattern.js";
import type { Rule } from "../../../rules/rule.js";
import { bytesOf, Checkpoints } from "./checkpoints.js";

const MOST_EDIT_BYTES = 32 * 2 ** 20;
const MOST_EDITS = 2000;

/** The pattern at one generation. */
export interface Moment extends Pattern {
  /** Whether the user drew it, and so would want it saved. */
  readonly isDrawn: boolean;
  /** A drawing that this grew from before the rule or the grid was changed. */
  readonly grewFrom?: Moment;
}

/** How the present came about. Any generation from `earliest` on can be replayed from the start or an edit. */
export interface History {
  /** The first generation, with whatever was drawn on it. */
  readonly start: Moment;
  /** The later generations that were drawn on or given other parameters, as they were left, in order. */
  readonly edits: readonly Moment[];
  /** The start's generation, until edits are dropped to save memory. */
  readonly earliest: bigint;
  /** The last thing drawn, even if it has since been cleared away or stepped back over. */
  readonly lastDrawn?: Moment;
  /** Set if the run began as a model's own start, which depends on its parameters and so may have to be made again. */
  readonly ownStart?: OwnStart;
}

export interface OwnStart extends Pick<Pattern, "rule" | "generation"> {
  readonly seed: number;
}

export function historyFrom(start: Moment, lastDrawn?: Moment): History {
  return { start, edits: [], earliest: start.generation, lastDrawn };
}

/** The history with a moment in place of all that it has from that generation on. It must be after the start. */
export function withEdit(history: History, edit: Moment): History {
  const all = [...history.edits.filter(({ generation }) => generation < edit.generation), edit];
  if (all.length <= MOST_EDITS && (all.length === 1 || bytesOf(all) <= MOST_EDIT_BYTES))
    return { ...history, edits: all };
  const edits = all.slice(all.length >> 1);
  return { ...history, edits, earliest: edits[0].generation };
}

export class Timeline {
  /** Set by painting. A drag paints many times, so its snapshot waits until something needs the history. */
  hasUnrecordedPaint = false;

  /** The universe must be at a generation that the history leads to. */
  constructor(
    readonly universe: Universe,
    private recorded: History,
    private readonly checkpoints = new Checkpoints(),
  ) {}

  /** The same run in a universe with other parameters. */
  movedTo(universe: Universe, history: History): Timeline {
    return new Timeline(universe, history, this.checkpoints);
  }

  /** The rule that stepped from a generation. Only a model's parameters, seed and lines change along one history. */
  ruleAt(generation: bigint): Rule {
    const { start, edits } = this.history;
    return (edits.findLast((edit) => edit.generation <= generation) ?? start).rule;
  }

  get history(): History {
    this.recordPaint();
    return this.recorded;
  }

  get startGeneration(): bigint {
    return this.recorded.start.generation;
  }

  get earliest(): bigint {
    return this.recorded.earliest;
  }

  /** The last generation after the start that was drawn on, or given other parameters. */
  get lastEdit(): bigint | undefined {
    return this.history.edits.at(-1)?.generation;
  }

  present(): Moment {
    const last = this.history.edits.at(-1) ?? this.history.start;
    return last.generation === this.universe.generation ? last : this.momentOf(this.universe.snapshot().cells, false);
  }

  /** All stepping goes through here, as `step`, so that checkpoints are taken. */
  advance(step: () => void): void {
    this.recordPaint();
    this.checkpoints.keepUp(this.universe);
    const [from, startedAt] = [this.universe.generation, performance.now()];
    step();
    if (this.universe.generation > from) this.checkpoints.countWork(performance.now() - startedAt);
  }

  /** Goes to the nearest kept moment that is not after `generation`, and drops later edits. The caller replays the rest. */
  rewind(generation: bigint): void {
    const edits = this.history.edits.filter((edit) => edit.generation <= generation);
    this.recorded = { ...this.history, edits, earliest: minOf(this.earliest, generation) };
    this.checkpoints.dropFrom(generation + 1n);
    const [edit, checkpoint] = [edits.at(-1) ?? this.history.start, this.checkpoints.latest];
    this.universe.restore(checkpoint && checkpoint.generation > edit.generation ? checkpoint : edit);
  }

  paint(cells: Iterable<Cell>): void {
    this.hasUnrecordedPaint = true;
    this.universe.paint(cells);
  }

  /** Notes that the universe has been given these cells in place of its present ones. */
  recordEdit(cells: Cells): void {
    const drawn = this.momentOf(cells, true);
    this.checkpoints.dropFrom(drawn.generation);
    const isStart = drawn.generation === this.startGeneration;
    this.recorded = isStart ? historyFrom(drawn, drawn) : { ...withEdit(this.recorded, drawn), lastDrawn: drawn };
  }

  private recordPaint(): void {
    if (!this.hasUnrecordedPaint) return;
    this.hasUnrecordedPaint = false;
    this.recordEdit(this.universe.snapshot().cells);
  }

  private momentOf(cells: Cells, isDrawn: boolean): Moment {
    const { rule, generation } = this.universe;
    return { ...this.recorded.start, rule, generation, cells, isDrawn };
  }
}
