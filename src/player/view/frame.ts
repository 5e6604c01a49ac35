import { holds, type Place, type Rect, Screen } from "../../render/screen.js";
import type { Action, Model } from "../model.js";

/** A screen, with the places on it that can be clicked. */
export class Frame extends Screen {
  private buttons: { rect: Rect; action: Action }[] = [];

  constructor(private readonly drawnFrom: Model) {
    super(drawnFrom.size);
  }

  addButton(rect: Rect, action: Action): void {
    this.buttons.push({ rect, action });
  }

  /** For a dialog, behind which nothing can be clicked. */
  removeButtons(): void {
    this.buttons = [];
  }

  /** What a click does, unless a dialog or a stamp has come or gone since the frame was drawn. */
  actionAt(place: Place, { dialog, stamp }: Model): Action | undefined {
    const before = this.drawnFrom;
    const isSameDialog = dialog?.kind === "question" ? dialog === before.dialog : dialog?.kind === before.dialog?.kind;
    if (!isSameDialog || !stamp !== !before.stamp) return undefined;
    return this.buttons.findLast(({ rect }) => holds(rect, place))?.action;
  }
}
