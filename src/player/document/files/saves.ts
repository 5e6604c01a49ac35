// Which of the user's drawings are safe in a file.
import type { History, Moment } from "../time/timeline.js";

export class Saves {
  /** For each file, the drawings that its last save covered. Undo can bring back a drawing that a later save replaced. */
  private readonly covered = new Map<string, readonly (Moment | undefined)[]>();

  constructor(
    private readonly opened: Moment,
    private readonly openedFile: string | undefined,
  ) {}

  /** The drawings that led to the saved generation count as saved too. */
  record(file: string, { start, edits }: History, generation: bigint): void {
    const lastDrawn = edits.findLast((edit) => edit.isDrawn && edit.generation <= generation);
    this.covered.set(file, [start, start.grewFrom, lastDrawn]);
  }

  /** What the user made and is in no file. The pattern that was opened counts once its file has been replaced. */
  unsavedIn({ start, lastDrawn = start }: History): Moment[] {
    const isOpenedReplaced = this.openedFile !== undefined && this.covered.has(this.openedFile);
    const safe = [...this.covered.values()].flat();
    return [...new Set([start, lastDrawn])].filter(
      (moment) => (moment.isDrawn || (moment === this.opened && isOpenedReplaced)) && !safe.includes(moment),
    );
  }
}

export function leadsToPresent(drawing: Moment | undefined, { start, edits }: History): boolean {
  return [start, start.grewFrom, ...edits].includes(drawing);
}
