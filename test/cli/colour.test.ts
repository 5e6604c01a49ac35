import { expect, test } from "vitest";
import { colourLevel } from "../../src/cli/output/colour.js";

test.each([
  [{ TERM: "alacritty" }, 3],
  [{ TERM: "foot-extra" }, 3],
  [{ TERM: "xterm-direct" }, 3],
  [{ TERM: "tmux-256color" }, 2],
  [{ TERM: "screen", TMUX: "/tmp/t,1,0" }, 2],
  [{ TERM: "tmux-256color", TMUX: "/tmp/t,1,0", COLORTERM: "truecolor" }, 3],
  [{ TERM: "xterm-256color", CI: "false" }, 2],
  [{ TERM: "xterm-256color", FORCE_COLOR: "yes" }, 2],
  [{ TERM: "xterm-256color", FORCE_COLOR: "1" }, 1],
  [{ TERM: "xterm-256color", FORCE_COLOR: "false" }, 0],
  [{ TERM: "xterm-256color", NO_COLOR: "1" }, 0],
  [{ TERM: "linux" }, 1],
  [{ TERM: "dumb", COLORTERM: "truecolor" }, 0],
])("a terminal with %j has level %i", (env, level) => {
  expect(colourLevel({}, true, env)).toBe(level);
});
