// The pattern that is being played and edited, with its history, its selection and its file. It has no terminal.
import type { Box } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { createUniverse } from "../../engine/create.js";
import type { Cell, Universe } from "../../engine/universe.js";
import type { Grid } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { Rule } from "../../rules/rule.js";
import { type Look, writeRecording } from "./files/recording.js";
import { fileOf, type Origin, type SaveOutcome, type SaveRequest, Saver } from "./files/saver.js";
import { leadsToPresent, Saves } from "./files/saves.js";
import { ownStartOf, randomSeed, type Settings } from "./files/sources.js";
import { Playback } from "./time/playback.js";
import { type History, historyFrom, type Moment, type OwnStart, Timeline, withEdit } from "./time/timeline.js";
import { type Version, VersionStack } from "./undo.js";

/** What the pure `update` and `view` may read of a document. */
export interface DocumentView
  extends Readonly<
    Pick<
      Document,
      | "origin"
      | "settings"
      | "path"
      | "rule"
      | "grid"
      | "selection"
      | "revision"
      | "present"
      | "isUnsaved"
      | "hasHiddenDrawing"
      | "canUndo"
      | "canRedo"
      | "hasRetuned"
    >
  > {
  readonly universe: Pick<Universe, "engine" | "generation" | "population" | "count" | "bounds" | "raster">;
  readonly timeline: Pick<Timeline, "startGeneration" | "earliest" | "lastEdit" | "ruleAt">;
  readonly playback: Pick<Playback, "fate" | "samples" | "destination" | "isBusy" | "rewindingTo" | "travellingTo">;
}

export class Document {
  playback: Playback;
  selection: Box | undefined;
  /** The file that saving writes. */
  path: string | undefined;
  /** Goes up whenever the cells change other than by going forward in time. */
  revision = 0;
  private readonly undos = new VersionStack();
  private readonly redos = new VersionStack();
  private readonly saver: Saver;
  private readonly saves: Saves;

  static async open(pattern: Pattern, origin: Origin, settings: Settings = {}): Promise<Document> {
    return new Document(await createUniverse(pattern, settings), { ...pattern, isDrawn: false }, origin, settings);
  }

  private constructor(
    universe: Universe,
    opened: Moment,
    readonly origin: Origin,
    readonly settings: Settings,
  ) {
    const { rule, generation } = opened;
    const ownStart = origin.isOwnStart
      ? { rule, generation, seed: rule.seed ?? settings.seed ?? randomSeed() }
      : undefined;
    this.playback = new Playback(new Timeline(universe, { ...historyFrom(opened), ownStart }), settings.until);
    this.path = origin.path;
    this.saver = new Saver(origin);
    this.saves = new Saves(opened, this.saver.opened);
  }

  get timeline(): Timeline {
    return this.playback.timeline;
  }

  get universe(): Universe {
    return this.timeline.universe;
  }

  get rule(): Rule {
    return this.universe.rule;
  }

  get grid(): Grid {
    return this.universe.grid;
  }

  get canUndo(): boolean {
    return this.undos.top !== undefined;
  }

  get canRedo(): boolean {
    return this.redos.top !== undefined;
  }

  get unsavedDrawings(): Moment[] {
    return this.saves.unsavedIn(this.timeline.history);
  }

  get isUnsaved(): boolean {
    return this.timeline.hasUnrecordedPaint || this.unsavedDrawings.length > 0;
  }

  /** Whether unsaved drawing was cleared away or left behind, so that only undo leads to it. */
  get hasHiddenDrawing(): boolean {
    return this.unsavedDrawings.some((drawing) => !leadsToPresent(drawing, this.timeline.history));
  }

  /** What to recover if the player is ended now. A drawing that the run grew from gets the present parameters. */
  get recoverable(): Pattern[] {
    const { start, edits } = this.timeline.history;
    return this.unsavedDrawings.map((each) => ([start, ...edits].includes(each) ? { ...each, rule: this.rule } : each));
  }

  /** Whether the run began as a model's own start, and has since been stepped or given another rule. */
  get isAwayFromOwnStart(): boolean {
    const { ownStart } = this.timeline.history;
    return ownStart !== undefined && (ownStart.rule !== this.rule || ownStart.generation !== this.universe.generation);
  }

  present(): Pattern {
    return this.timeline.present();
  }

  /** Sets a target for `playback.work`. Going back to before a drawing can be undone. */
  goTo(generation: bigint, manner: "step" | "travel"): void {
    if (generation < this.universe.generation) {
      if ((this.timeline.lastEdit ?? generation) > generation) this.remember(this.version());
      this.revision++;
    }
    this.playback.headFor(generation, manner);
  }

  /** `goTo` for a generation that was run with other parameters, which come back with it. */
  async goBackToOtherRule(generation: bigint): Promise<void> {
    const before = this.version();
    await this.changeUniverse({ ...before.present, rule: this.timeline.ruleAt(generation) }, before.history);
    this.remember(before);
    this.revision++;
    this.playback.headFor(generation, "travel");
  }

  /**
   * Goes on from the present under the same model with other parameters, seed or lines, as one step to undo.
   * A model's own start that has not been left is made again.
   */
  async retune(rule: Rule, seed?: number): Promise<void> {
    const before = this.version();
    const { start, lastDrawn, ownStart: own } = before.history;
    const ownStart = own && { ...own, seed: seed ?? own.seed };
    if (ownStart && !this.isAwayFromOwnStart) return this.startOwn(rule, ownStart.seed);
    const present = { ...before.present, rule };
    const history =
      before.present === start ? { ...before.history, start: present } : withEdit(before.history, present);
    await this.changeUniverse(present, {
      ...history,
      ownStart,
      lastDrawn: lastDrawn === before.present ? present : lastDrawn,
    });
    this.remember(before);
  }

  /** Goes on from the present cells under a model whose states have changed, as one step to undo. */
  restate(pattern: Pattern): Promise<void> {
    const { ownStart } = this.timeline.history;
    if (ownStart && !this.isAwayFromOwnStart) return this.startOwn(pattern.rule, ownStart.seed);
    return this.startAgain(pattern, this.isUnsaved, ownStart);
  }

  /** Whether going back to the start would undo a change of parameters, which `restart` keeps. */
  get hasRetuned(): boolean {
    const { start, ownStart = start } = this.timeline.history;
    return ownStart.rule !== this.rule;
  }

  /** Goes back to the start with the present parameters, as one step to undo. */
  async restart(): Promise<void> {
    const before = this.version();
    const { start, lastDrawn, ownStart } = before.history;
    if (ownStart) return this.startOwn(this.rule, ownStart.seed);
    const present = { ...start, rule: this.rule };
    const history = historyFrom(present, lastDrawn === start ? present : lastDrawn);
    await this.returnTo({ present, history, selection: undefined, samples: [] }, before);
    this.remember(before);
  }

  /** Makes a model's own start for a seed the start, as one step to undo. */
  startOwn(rule: Rule, seed: number): Promise<void> {
    const { start, ownStart = start } = this.timeline.history;
    const { generation } = ownStart;
    const own = ownStartOf(rule, seed, { rule: ownStart.rule, grid: this.grid }, this.settings);
    return this.startAgain({ ...start, ...own, generation }, false, { rule: own.rule, generation, seed });
  }

  /** A whole stroke is one step to undo. */
  paint(cells: Iterable<Cell>, beginsStroke: boolean): void {
    if (beginsStroke) this.remember(this.version());
    this.timeline.paint(cells);
    this.revision++;
    this.playback.restart();
  }

  /** Replaces the present generation's cells, and the selection, as one step to undo. The cells must lie on the grid. */
  edit(change: (cells: Cells) => Cells, selection: Box | undefined): void {
    const before = this.version();
    const cells = change(before.present.cells);
    this.restore({ ...before.present, cells }, before.present);
    this.remember(before);
    this.timeline.recordEdit(cells);
    this.selection = selection;
    this.revision++;
    this.playback.restart();
  }

  /** Makes a pattern the start, as one step to undo. Its rule and grid may be new. */
  async startAgain(pattern: Pattern, isDrawn: boolean, ownStart?: OwnStart): Promise<void> {
    const before = this.version();
    const drawing = before.history.lastDrawn;
    const grewFrom = isDrawn && leadsToPresent(drawing, before.history) ? drawing : undefined;
    const present = { ...pattern, isDrawn, grewFrom };
    // If the cells on show were drawn, the new start holds that drawing. A drawing at an earlier generation is
    // not part of it, and so counts as unsaved until this run is saved.
    const lastDrawn = isDrawn && before.present.isDrawn ? present : drawing;
    await this.returnTo(
      { present, history: { ...historyFrom(present, lastDrawn), ownStart }, selection: undefined, samples: [] },
      before,
    );
    this.remember(before);
  }

  undo(): Promise<void> {
    return this.exchange(this.undos, this.redos);
  }

  redo(): Promise<void> {
    return this.exchange(this.redos, this.undos);
  }

  /** Given the `look` of the player, a GIF records the run. */
  async save(request: SaveRequest, look?: Look): Promise<SaveOutcome> {
    const { history } = this.timeline;
    const record =
      look && ((file: string) => writeRecording(file, history, this.universe.generation, look, this.settings));
    const moment = request.moment === "start" ? { ...history.start, rule: this.rule } : this.timeline.present();
    const outcome = await this.saver.save(request, moment, record);
    if (outcome.kind !== "saved") return outcome;
    this.saves.record(fileOf(request.path), history, moment.generation);
    if (!request.isCopy) this.path = request.path;
    return outcome;
  }

  dispose(): void {
    this.universe.dispose();
  }

  private version(): Version {
    const { timeline, selection, playback } = this;
    return { present: timeline.present(), history: timeline.history, selection, samples: playback.samples };
  }

  private remember(version: Version): void {
    this.undos.push(version);
    this.redos.clear();
  }

  private async exchange(from: VersionStack, to: VersionStack): Promise<void> {
    if (!from.top) return;
    const current = this.version();
    await this.returnTo(from.top, current);
    from.pop();
    to.push(current);
  }

  /** A universe keeps to one rule and grid, so a version with others needs a new one. A failure changes nothing. */
  private async returnTo({ present, history, selection, samples }: Version, current: Version): Promise<void> {
    let { universe } = this;
    if (present.rule === current.present.rule && present.grid === current.present.grid) {
      this.restore(present, current.present);
    } else {
      universe = await createUniverse(present, this.settings);
      this.dispose();
    }
    this.playback = new Playback(new Timeline(universe, history), this.settings.until, samples);
    this.selection = selection;
    this.revision++;
  }

  /** Goes on with the same run in a new universe. A failure changes nothing. */
  private async changeUniverse(present: Pattern, history: History): Promise<void> {
    const universe = await createUniverse(present, this.settings);
    this.dispose();
    this.playback = new Playback(this.timeline.movedTo(universe, history), this.settings.until, this.playback.samples);
  }

  /** An engine that runs out of memory may already have dropped its cells, so on failure they are put back. */
  private restore(wanted: Pattern, current: Pattern): void {
    try {
      this.universe.restore(wanted);
    } catch (error) {
      this.universe.restore(current);
      throw error;
    }
  }
}
