import type { Action } from "../model.js";

export const openHelp: Action = () => ({ dialog: { kind: "help", scroll: 0 } });

/** This may overshoot: `update` brings it back within the help's length. */
export function scroll(by: number): Action {
  return ({ dialog }) => (dialog?.kind === "help" ? { dialog: { ...dialog, scroll: dialog.scroll + by } } : {});
}
