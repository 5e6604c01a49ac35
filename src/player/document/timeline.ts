// The past of a universe: what makes stepping back, undoing and "never lose a drawing" possible.
import { minOf } from "../../base/arithmetic.js";
import type { Cells } from "../../cells/cells.js";
import type { Cell, Snapshot, Universe } from "../../engine/universe.js";
import { bytesOf, Checkpoints } from "./checkpoints.js";

const MOST_EDIT_BYTES = 32 * 2 ** 20;
const MOST_EDITS = 2000;
const MOST_UNDO_BYTES = 64 * 2 ** 20;
const MOST_UNDOS = 1000;

/** How the present came about. Any generation from `earliest` on can be replayed from the start or an edit. */
interface Course {
  /** The first generation, with whatever was drawn on it. */
  readonly start: Snapshot;
  /** The later generations that were drawn on, as they were left, in order. */
  readonly edits: readonly Snapshot[];
  /** The start's generation, until edits are dropped to save memory. */
  readonly earliest: bigint;
  /** The last thing drawn by hand, even if it has since been cleared away or stepped back over. */
  readonly lastDrawn?: Snapshot;
}

/** All that undo needs to bring a moment back. */
interface Version {
  readonly present: Snapshot;
  readonly course: Course;
  /** The memory that it holds and the version before it does not. */
  readonly bytes: number;
}

export class Timeline {
  private readonly checkpoints = new Checkpoints();
  /** What would be missed if it were in no file. */
  private readonly drawings = new WeakSet<Snapshot>();
  /** By file, what its last save made safe. Undo can bring back a drawing that a later save replaced. */
  private readonly saved = new Map<string, readonly Snapshot[]>();
  private readonly opened: Snapshot;
  private readonly undos: Version[] = [];
  private redos: Version[] = [];
  private settled: Course;
  /** Set by painting. A drag paints many times, so its snapshot waits until something needs the course. */
  private hasFreshPaint = false;

  /** The universe must be at `start`. */
  constructor(
    private readonly universe: Universe,
    start: Snapshot,
  ) {
    this.opened = start;
    this.settled = { start, edits: [], earliest: start.generation };
  }

  get start(): Snapshot {
    return this.course.start;
  }

  get startGeneration(): bigint {
    return this.settled.start.generation;
  }

  get earliest(): bigint {
    return this.settled.earliest;
  }

  /** The last generation after the start that was drawn on. */
  get lastEdit(): bigint | undefined {
    return this.course.edits.at(-1)?.generation;
  }

  /** What was drawn by hand and is in no file. */
  get unsavedDrawings(): Snapshot[] {
    const { start, lastDrawn = start } = this.course;
    const safe = [...this.saved.values()].flat();
    return [...new Set([start, lastDrawn])].filter(
      (snapshot) => this.drawings.has(snapshot) && !safe.includes(snapshot),
    );
  }

  /** Whether unsaved drawing was cleared away or stepped back over, so that only undo leads to it. */
  get hasHiddenDrawing(): boolean {
    const { start, edits } = this.course;
    return this.unsavedDrawings.some((drawing) => drawing !== start && !edits.includes(drawing));
  }

  get isUnsaved(): boolean {
    return this.hasFreshPaint || this.unsavedDrawings.length > 0;
  }

  get canUndo(): boolean {
    return this.undos.length > 0;
  }

  get canRedo(): boolean {
    return this.redos.length > 0;
  }

  present(): Snapshot {
    const last = this.course.edits.at(-1) ?? this.course.start;
    return last.generation === this.universe.generation ? last : this.universe.snapshot();
  }

  /** Notes what saving a moment makes safe: the drawings that led to it. The function is for when the save is done. */
  saving(moment: Snapshot): (file: string, replacesOpened: boolean) => void {
    const { start, edits } = this.course;
    const safe = [start, ...edits.filter((edit) => edit.generation <= moment.generation).slice(-1)];
    return (file, replacesOpened) => {
      this.saved.set(file, safe);
      if (replacesOpened) this.drawings.add(this.opened);
    };
  }

  /** All stepping goes through here, as `step`. */
  advance(step: () => void): void {
    this.settle();
    this.checkpoints.keepUp(this.universe);
    const [from, startedAt] = [this.universe.generation, performance.now()];
    step();
    if (this.universe.generation > from) this.checkpoints.countWork(performance.now() - startedAt);
  }

  /** Goes to the nearest kept moment that is not after `generation`; the caller replays the rest. */
  rewind(generation: bigint): void {
    const edits = this.course.edits.filter((edit) => edit.generation <= generation);
    if (edits.length < this.course.edits.length) this.beginChange();
    this.settled = { ...this.course, edits, earliest: minOf(this.earliest, generation) };
    this.checkpoints.dropFrom(generation + 1n);
    const [edit, checkpoint] = [edits.at(-1) ?? this.start, this.checkpoints.latest];
    this.universe.restore(checkpoint && checkpoint.generation > edit.generation ? checkpoint : edit);
  }

  /** Marks the point that the next undo returns to. */
  beginChange(): void {
    this.undos.push(this.version());
    this.redos = [];
    let bytes = this.undos.reduce((sum, version) => sum + version.bytes, 0);
    while (this.undos.length > MOST_UNDOS || (bytes > MOST_UNDO_BYTES && this.undos.length > 1)) {
      bytes -= this.undos.shift()?.bytes ?? 0;
    }
  }

  paint(cells: Iterable<Cell>): void {
    this.hasFreshPaint = true;
    this.universe.paint(cells);
  }

  /** Makes other cells the start. */
  startAgain(cells: Cells): void {
    this.beginChange();
    const start = { generation: this.startGeneration, cells };
    this.returnTo(start, { start, edits: [], earliest: start.generation, lastDrawn: this.course.lastDrawn });
  }

  undo(): void {
    this.swap(this.undos, this.redos);
  }

  redo(): void {
    this.swap(this.redos, this.undos);
  }

  private swap(from: Version[], to: Version[]): void {
    const version = from.pop();
    if (!version) return;
    to.push(this.version());
    this.returnTo(version.present, version.course);
  }

  private returnTo(present: Snapshot, course: Course): void {
    this.universe.restore(present);
    this.settled = course;
    this.checkpoints.dropFrom(course.start.generation);
  }

  private version(): Version {
    const { course } = this;
    const present = this.present();
    const previous = this.undos.at(-1)?.course;
    const counted = new Set(previous && [previous.start, ...previous.edits]);
    const held = [...new Set([present, course.start, ...course.edits])].filter((snapshot) => !counted.has(snapshot));
    return { present, course, bytes: bytesOf(held) };
  }

  private get course(): Course {
    this.settle();
    return this.settled;
  }

  private settle(): void {
    if (!this.hasFreshPaint) return;
    this.hasFreshPaint = false;
    const drawn = this.universe.snapshot();
    this.drawings.add(drawn);
    this.checkpoints.dropFrom(drawn.generation);
    const { start, edits } = this.settled;
    if (drawn.generation === start.generation) {
      this.settled = { start: drawn, edits: [], earliest: drawn.generation, lastDrawn: drawn };
      return;
    }
    const all = [...edits.filter((edit) => edit.generation < drawn.generation), drawn];
    const isOverBudget = all.length > MOST_EDITS || (all.length > 1 && bytesOf(all) > MOST_EDIT_BYTES);
    const kept = isOverBudget ? all.slice(all.length >> 1) : all;
    const earliest = isOverBudget ? kept[0].generation : this.earliest;
    this.settled = { start, edits: kept, earliest, lastDrawn: drawn };
  }
}
