import xterm from "@xterm/headless";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Screen, UNSTYLED } from "../../src/render/screen.js";

const SIZE = { columns: 9, rows: 3 };
const STYLES = [
  UNSTYLED,
  { ink: "\x1b[31m", paper: "", effect: "" },
  { ink: "\x1b[31m", paper: "\x1b[44m", effect: "\x1b[1m" },
  { ink: "", paper: "\x1b[42m", effect: "\x1b[7m" },
];

const writes = fc.array(
  fc.tuple(fc.nat(8), fc.nat(2), fc.constantFrom("a", " ", "▀▄", "日本", "e\u0301x"), fc.constantFrom(...STYLES)),
);

function screenOf(list) {
  const screen = new Screen(SIZE);
  for (const write of list) screen.write(...write);
  return screen;
}

async function shown(output) {
  const terminal = new xterm.Terminal({ cols: SIZE.columns, rows: SIZE.rows, allowProposedApi: true });
  await new Promise((resolve) => terminal.write(`\x1b[?7l${output}`, resolve));
  return Array.from({ length: SIZE.columns * SIZE.rows }, (_, at) => {
    const cell = terminal.buffer.active.getLine(Math.floor(at / SIZE.columns)).getCell(at % SIZE.columns);
    const glyph = cell.getChars() || " ";
    return [glyph, glyph !== " " && cell.getFgColor(), cell.getBgColor(), cell.isBold(), cell.isInverse()].join();
  });
}

test("the changes between two screens leave a terminal as the whole second one would", async () => {
  await fc.assert(
    fc.asyncProperty(writes, writes, async (first, second) => {
      const [before, after] = [screenOf(first), screenOf(second)];
      const stepwise = before.changesFrom(undefined) + after.changesFrom(before);
      expect(await shown(stepwise)).toEqual(await shown(after.changesFrom(undefined)));
      expect(after.changesFrom(screenOf(second))).toBe("");
    }),
    { numRuns: 50 },
  );
});
