// Time: playing, stepping, starting again, and stopping where the command line asked.
import { minOf } from "../../base/arithmetic.js";
import { box } from "../../cells/box.js";
import { gridBox } from "../../pattern/grid.js";
import { areaIn, middleOf } from "../../render/camera.js";
import type { Sight } from "../document/world.js";
import { layoutOf } from "../layout.js";
import { faster, slower } from "../speed.js";
import { type Action, type Change, notice, type State } from "../state.js";
import { keepInSight } from "./viewing.js";

/** Where the grid is endless, a soup fills the view, up to this many cells a side. */
const LARGEST_SOUP = 2048n;

export const togglePlaying: Action = ({ isPlaying }) => ({ isPlaying: !isPlaying });

export const speedUp: Action = ({ speed }) => ({ speed: faster(speed) });

/** From the speed really reached, so that the first press is felt however far past that the setting has gone. */
export const slowDown: Action = ({ speed }, { rate }) => ({ speed: slower(Math.min(speed, rate || speed)) });

export const stepForward: Action = () => ({ isPlaying: false, effects: [{ kind: "step", direction: 1n }] });

export const stepBack: Action = (_, { universe, timeline }) => {
  if (universe.generation === timeline.earliest && timeline.earliest > timeline.startGeneration) {
    return { isPlaying: false, ...notice("Nothing earlier is kept, but r goes back to the start.") };
  }
  const isLeavingEdit = timeline.lastEdit === universe.generation;
  return {
    isPlaying: false,
    effects: [{ kind: "step", direction: -1n }],
    ...(isLeavingEdit && notice("This is before your last drawing. u brings it back.")),
  };
};

export const reset: Action = (_, { timeline }) => ({
  isPlaying: false,
  effects: [{ kind: "reset" }],
  ...(timeline.lastEdit !== undefined && notice("This is before your last drawing. u brings it back.")),
});

export const clear: Action = () => ({
  isPlaying: false,
  effects: [{ kind: "clear" }],
  ...notice("Cleared. u undoes it."),
});

export const fillWithSoup: Action = (state) => {
  const inSight = areaIn(state.camera, layoutOf(state).board);
  const { x, y } = middleOf(inSight);
  const [width, height] = [minOf(inSight.width || 1n, LARGEST_SOUP), minOf(inSight.height || 1n, LARGEST_SOUP)];
  const area = gridBox(state.grid, box(x - width / 2n, y - height / 2n, width, height));
  return { effects: [{ kind: "soup", area }] };
};

export function afterMoving(state: State, sight: Sight, isMet: boolean): Change {
  return { ...(state.isFollowing && keepInSight(state, sight)), ...(state.isPlaying && stopping(state, sight, isMet)) };
}

function stopping({ stopAt, until }: State, { universe: { generation } }: Sight, isMet: boolean): Change {
  const paused = (why: string): Change => ({ isPlaying: false, ...notice(`${why} Space goes on.`) });
  if (isMet) return { ...paused(`Paused at generation ${generation}: ${until}.`), hasFallenShort: false };
  if (generation !== stopAt) return {};
  if (until === undefined) return paused(`Paused at generation ${generation}.`);
  return { ...paused(`Not ${until} by generation ${generation}; life analyze may say why.`), hasFallenShort: true };
}
