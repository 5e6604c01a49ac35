// Seeded patterns, saved as text in the ways that people and their programs save them. It shares no code with src/.
import { createHash } from "node:crypto";

/** Each is the symbols for empty and alive. */
const SYMBOLS = [
  "01",
  "01",
  "01",
  ".O",
  ".*",
  ".#",
  ".1",
  ".0",
  "-X",
  "_o",
  "0X",
  " *",
  " #",
  " O",
  " 1",
  " 1",
  " █",
  " 🟩",
];
/** Either of these could be the empty one, if it were not the more common. */
const SPARSE_SYMBOLS = ["░█", "⬜⬛", "⬛⬜", "~@"];
const WORDS = [
  ["False", "True"],
  ["dead", "alive"],
  ["0.0", "1.0"],
  ["0.000000e+00", "1.000000e+00"],
];
const TITLES = ["Glider gun", "Generation 12:", "# my pattern", "Game of Life", "// saved by life.c", "=== Step 3 ==="];

/** `cells` are [x, y, state]. `isPlain` marks a file that nobody would call ambiguous, and that must not be refused. */
export function savedText(seed) {
  const draws = createHash("shake128", { outputLength: 2 ** 14 })
    .update(`${seed}`)
    .digest();
  let drawn = 0;
  const random = () => draws.readUInt16LE(2 * drawn++) / 2 ** 16;
  const dice = {
    chance: (share) => random() < share,
    pick: (choices) => choices[Math.floor(random() * choices.length)],
  };
  const { chance, pick } = dice;
  const side = () => pick([1, 2, 2, 3, 3, 4, 5, 6, 8, 10, 10, 11, 12, 20]);
  const width = side();
  const height = chance(0.4) ? width : side();
  const [rule, stateCount] = chance(0.85)
    ? ["B3/S23", 2]
    : pick([
        ["immigration", 3],
        ["wireworld", 4],
        ["/2/12", 12],
      ]);
  const density = pick([0.1, 0.3, 0.5, 0.8]);
  const stateOf = () => (chance(density) ? 1 + Math.floor(random() * (stateCount - 1)) : 0);
  const board = Array.from({ length: height }, () => Array.from({ length: width }, stateOf));
  // Three rows of three states are always a grid, so a list has at least four cells.
  if (cellsOf(board).length < 4 || !board.flat().includes(0)) return savedText(seed + 1e9);

  const { lines, cells, isPlain } = (chance(0.65) ? asGrid : asList)(board, stateCount, dice);
  const title = chance(0.15) && !lines[0].startsWith("{") ? [pick(TITLES)] : [];
  const ending = pick(["\n", "\n", "\r\n"]);
  const text = [...title, ...lines].join(ending) + ending.repeat(pick([0, 1, 1, 2]));
  return { text, rule, cells, isPlain };
}

const cellsOf = (board) => board.flatMap((row, y) => row.flatMap((state, x) => (state ? [[x, y, state]] : [])));

function sizeLines(board, { chance, pick }) {
  const [width, height] = [board[0].length, board.length];
  const sides = chance(0.5) ? [width, height] : [height, width];
  const forms = [[sides.join(" ")], [sides.join(" ")], [sides.join(",")], [sides.join("x")], sides.map(String)];
  return pick(width === height ? [...forms, [`${width}`], [`${width}`]] : forms);
}

function asGrid(board, stateCount, dice) {
  const { chance, pick } = dice;
  const [width, height] = [board[0].length, board.length];
  const cells = cellsOf(board);
  const numbers = Array.from({ length: stateCount }, (_, state) => `${state}`);
  const pairs = cells.length < (width * height) / 3 ? [...SYMBOLS, ...SPARSE_SYMBOLS] : SYMBOLS;
  const symbols = stateCount > 2 ? numbers : chance(0.1) ? pick(WORDS) : [...pick(pairs)];
  const isBlank = symbols[0] === " ";
  const areLong = symbols.some((symbol) => [...symbol].length > 1);
  const spelt = board.map((row) => row.map((state) => symbols[state]));
  const isPlain = width >= 4 && height >= 4 && !isBlank && !SPARSE_SYMBOLS.includes(symbols.join(""));
  if (chance(0.2) && /^[01FT]/.test(symbols[0]) && symbols[1] !== "X") {
    const rows = (gap) => spelt.map((row) => `[${row.join(gap)}]`);
    const json = `[${rows(",").join()}]`.toLowerCase();
    const forms = [
      `[${rows(" ").join("\n ")}]`,
      `grid = [${rows(", ").join(",\n")}]`,
      rows(", ").join("\n"),
      json,
      `{"board":${json}}`,
    ];
    return { lines: pick(forms).split("\n"), cells, isPlain };
  }
  const gap = pick(areLong ? [" ", ",", "\t"] : ["", "", "", " ", " ", ",", "\t", ", ", ";"]);
  const isDoubled = symbols[1] === "█" && gap === "" && width > 1 && chance(0.5);
  const hasLastGap = gap === " " && chance(0.5);
  const isTrimmed = isBlank && gap.trim() === "" && gap !== "\t" && chance(0.5);
  const rows = spelt
    .map((row) =>
      row.map((symbol) =>
        isBlank && /[^ ]/.test(gap)
          ? symbol.trim()
          : symbol.repeat(isDoubled || (symbol === " " && symbols[1] === "🟩" && gap === "") ? 2 : 1),
      ),
    )
    .map((row) => row.join(gap) + (hasLastGap ? gap : ""))
    .map((row) => (isTrimmed ? row.trimEnd() : row));
  if (!isBlank && chance(0.2))
    return { lines: dressed(rows, gap, width, dice), cells, isPlain: isPlain && stateCount === 2 };
  const above = chance(0.5) ? [...sizeLines(board, dice), ...(chance(0.15) ? [pick(["5", "50", "200"])] : [])] : [];
  return { lines: [...above, ...rows], cells, isPlain };
}

/** The rows as a data frame, a program's source or a terminal shows them. */
function dressed(rows, gap, width, { pick }) {
  const columns = (name) => Array.from({ length: width }, (_, x) => name(x)).join(gap);
  const rule = `+${"-".repeat(rows[0].length)}+`;
  const forms = [
    [...rows, "", "Population: 12"],
    rows.map((row) => `    ${row}`),
    rows.map((row) => `> ${row}`),
    ["Try this one:", "```", ...rows, "```"],
  ];
  const packed = [
    [rule, ...rows.map((row) => `|${row}|`), rule],
    ["pattern = [", ...rows.map((row) => `    "${row}",`), "]"],
    rows.map((row) => row.replace(/[._-]+$/, "") || row[0]),
  ];
  const tables = [
    [gap + columns((x) => x), ...rows.map((row, y) => y + gap + row)],
    // Numbers that are all states, if there are under four, are a row.
    [...(width > 3 ? [columns((x) => x)] : []), ...rows],
    [`""${gap}${columns((x) => `"V${x + 1}"`)}`, ...rows.map((row, y) => `"${y + 1}"${gap}${row}`)],
    rows.map((row) => row + gap),
  ];
  return pick([...forms, ...(gap === "" ? packed : gap.includes(" ") || width < 2 ? [] : tables)]);
}

function asList(board, stateCount, dice) {
  const { chance, pick } = dice;
  const shift = pick([0, 0, 0, 1, 10, -2, -100]);
  const cells = cellsOf(board).map(([x, y, state]) => [x + shift, y + shift, state]);
  pick([
    () => {},
    () => cells.reverse(),
    () => cells.sort(([a], [b]) => a - b),
    () => cells.sort(() => pick([-1, 1])),
  ])();
  const hasStates = stateCount > 2 || chance(0.1);
  const rows = (gap) => cells.map((cell) => cell.slice(0, hasStates ? 3 : 2).join(gap));
  const gap = pick([" ", " ", ",", ", ", "\t", ";"]);
  const isLong = cells.length >= 30;
  if (chance(0.15))
    return { lines: [["x", "y", ...(hasStates ? ["state"] : [])].join(gap), ...rows(gap)], cells, isPlain: true };
  if (chance(0.25)) {
    const [open, close] = pick(["()", "[]"]);
    const items = rows(", ").map((row) => open + row + close);
    return {
      lines: pick([items, [`[${items.join(", ")}]`], [`cells = [${items.join(", ")}]`]]),
      cells,
      isPlain: isLong,
    };
  }
  const above = shift === 0 && chance(0.4) ? sizeLines(board, dice) : [];
  if (chance(0.2)) above.push(`${cells.length}`);
  const below = shift >= 0 && !hasStates && chance(0.1) ? [`-1${gap}-1`] : [];
  return {
    lines: [...above, ...rows(gap), ...below],
    cells,
    isPlain: isLong && shift < 0 && above.length + below.length === 0,
  };
}
