import { describe, expect, test } from "vitest";
import { prospectsOf } from "../../../src/rules/model/compile.js";
import { bindFormula } from "../../../src/rules/model/formula.js";
import { parseModel } from "../../../src/rules/model/parse.js";
import { modelRule, tuned } from "../../../src/rules/model/rule.js";

const read = (text) => parseModel(text, "m.model");
const compiled = (text, tuning) => modelRule(read(text), tuning);

function errorOf(text, tuning) {
  try {
    compiled(text, tuning);
  } catch (error) {
    return error;
  }
  throw new Error(`this was accepted: ${text}`);
}

describe("expressions", () => {
  const worked = (text) => bindFormula(text, "test", { known: ["n"], read: () => () => 3 })();

  test.each([
    ["-2^2", -4],
    ["2^3^2", 512],
    ["2^-1", 0.5],
    ["10 - 3 - 2", 5],
    ["12 / 2 / 3", 2],
    ["1 + 2 * N", 7],
    ["-1 % 3", 2],
    ["7 % -3", -2],
    [".5 + 1e-1 + 2.", 2.6],
    ["2 <= n <= 3", 1],
    ["3 > 2 > 1", 1],
    ["1 < n < 2", 0],
    ["n = 3", 1],
    ["(n > 1) + (n ≥ 3) + (n ≠ 3)", 2],
    ["not n == 4", 1],
    ["not 0 and 0", 0],
    ["1 or 1 and 0", 1],
    ["5 and 7", 1],
    ["0 and 0/0", 0],
    ["1 and 0/0", Number.NaN],
    ["0 or 0/0", Number.NaN],
    ["0/0 < 1", 0],
    ["max(1, n, 2) + min(4, 5) + floor(-0.5) + abs(-2) + sqrt(9) + log(exp(1))", 12],
  ])("%s", (text, value) => {
    expect(worked(text)).toBe(value);
  });

  test("a long sum is no deep one", () => {
    expect(worked(Array(30_000).fill("1").join("+"))).toBe(30_000);
  });
});

describe("the file", () => {
  test("lines come in any order and any letter case, with comments that describe them", () => {
    const model = read(
      [
        "# First",
        "# paragraph.",
        "#",
        "# Second.",
        "",
        "# Not the opening.",
        "Bäume, ANY → ASH if RATE > 0 # no description",
        "start BÄUME rate, ash at Center",
        "LET rate = 0.5 # how fast",
        "let twice = 2 * rate",
        "let less = -1",
        "species Bäume #00ff00 # trees",
        "\tscenery ash\t# what is left",
        "state Gold",
        "Neighbors von Neumann",
        "grid 80 x 60 Mirror",
      ].join("\r\n"),
    );
    expect(model).toMatchObject({
      about: ["First paragraph.", "Second."],
      species: [1],
      neighbourhood: "von-neumann",
      grid: { size: { width: 80, height: 60 }, edge: "mirror" },
      parameters: [
        { name: "rate", value: 0.5, about: "how fast" },
        { name: "less", value: -1 },
      ],
      states: [
        { name: "empty" },
        { name: "Bäume", colour: [0, 255, 0], about: "trees", isPopulation: true },
        { name: "ash", about: "what is left", isPopulation: false },
        { name: "Gold", colour: [255, 215, 0] },
      ],
      placed: [{ state: 2, place: "centre" }],
      lines: [{ number: 7, from: [1, 0, 3], to: 2 }],
    });
  });

  test.each([
    ["state a #f80", [255, 136, 0], undefined],
    ["state a dark green #ff0000", [0, 100, 0], "ff0000"],
    ["state a #bad guys", "ink", "bad guys"],
    ["state a #ff7800# hot", [255, 120, 0], "hot"],
  ])("%s", (line, colour, about) => {
    expect(read(line).states[1]).toMatchObject({ colour, about });
  });

  test("a state may have the name of a direction, a function or an opening word", () => {
    const text = "state north\nstate log\nstate start\nstart -> log if north is north and log(1 + log) > north";
    expect(read(text).lines).toMatchObject([{ from: [3], to: 2 }]);
  });

  test("states that choose no colour differ from each other and from those that do", () => {
    const text = ["state a orange", ...Array.from({ length: 20 }, (_, index) => `state s${index}`)].join("\n");
    const colours = read(text).states.map(({ colour }) => String(colour));
    expect(new Set(colours).size).toBe(22);
    expect(colours).not.toContain("230,159,0");
  });
});

describe("a step", () => {
  const TEXT =
    "let p = 0.05\nstate a\nstate b\nstate c\na -> b with p * b\na -> c if c with 0.2\na -> empty if north is c\na -> a with 0.25";
  const chances = (north, parameters) => {
    const rule = compiled(TEXT, { parameters });
    const stateAt = ({ dx, dy }) => (dx === 0 ? [north, 1, 2][dy + 1] : 0);
    return prospectsOf(rule.model, rule.parameters, stateAt).map(({ line, chance }) => [line.number, chance]);
  };

  test("a line with no chance takes what is left, and ends the reading", () => {
    expect(chances(3, { P: 0.05 })).toEqual([
      [5, 0.05],
      [6, 0.2],
      [7, 0.75],
    ]);
    expect(chances(2, { p: 0.01 })).toEqual([
      [5, 0.02],
      [8, 0.25],
    ]);
  });

  test("only neighbourhoods that can occur are checked, and rounding is forgiven", () => {
    expect(compiled("state a\nstate b\nany -> a with a / 8\nany -> b with b / 8").hasChance).toBe(true);
    expect(compiled("state a\na -> empty with 1 - 0.9 - 0.1").hasChance).toBeUndefined();
    expect(compiled("state a\na -> empty if a with 1 / a").hasChance).toBe(true);
  });

  test("a new seed keeps the table, and a new parameter keeps the seed", () => {
    const rule = compiled("let p = 0.5\nlet q = 0\nstate a\na -> empty with p", { seed: 4, parameters: { q: 2 } });
    expect(tuned(rule, { seed: 5 }).table).toBe(rule.table);
    const certain = tuned(rule, { parameters: { p: 1 } });
    expect([certain.hasChance, certain.seed, certain.parameters]).toEqual([undefined, 4, { p: 1, q: 2 }]);
  });
});

describe("errors", () => {
  test("give the place, the cause, the line and a caret", () => {
    expect(errorOf("state 健康\nstate sick\n\n  健康 -> sik if sick > 0 # oops").message).toBe(
      [
        'm.model:4: there is no state "sik"; did you mean sick?',
        "    健康 -> sik if sick > 0 # oops",
        "            ^^^",
      ].join("\n"),
    );
  });

  test.each([
    ["a -> b if bb", /"bb"; did you mean b\?/],
    ["a -> tree", /choose from empty, a and b, or add the line "state tree"/],
    ["stat c", /did you mean state\?/],
    ["rate = 3", /write "let rate = …"/],
    ["a becomes b", /FROM -> TO/],
    ["a => b", /write "->"/],
    ["a -> b if a && b", /write "and"/],
    ["a -> b when a", /expected "if", "with" or the end of the line, not "when"/],
    ["a -> b if", /expected a number or a name, but nothing follows/],
    ["a -> b if (a > 1", /closing bracket/],
    ["a -> b if 2a", /write 2 \* a/],
    ["a -> b with 20%", /write 0\.2/],
    ["a -> b with 0,5", /write 0\.5/],
    ["a -> b if a == 2 or 3", /each side of "or" needs its own comparison/],
    ["a -> b if a == 0 or 1 and b > 0", /each side of "or"/],
    ["a -> b if a != 2 and 3 with 0.5", /each side of "and"/],
    ["a -> b if a is 3", /to compare, write ==/],
    ["a -> b if nort is a", /did you mean north\?/],
    ["a -> b if north", /north is a direction/],
    ["a -> b if sqr(a)", /did you mean sqrt\?/],
    ["a -> b if sqrt(a, b)", /takes one value/],
    ["a -> b if random < 0.5", /"with 0\.1"/],
    ["a -> b if constructor", /nothing is named "constructor"/],
    ["a -> b if process.exit(0)", /nothing is named "process"/],
    ["a -> b if peak(a)", /only --measure/],
    ["neighbours hexagonal\na -> b if southwest is a", /southwest is not in the hexagonal/],
    ["neighbours more", /did you mean moore\?/],
    ["grid 9\ngrid 9", /one grid line/],
    ["grid 80 by 60", /grid 80x60/],
    ["grid 9 warp", /no edge "warp"; did you mean wrap\?/],
    ["state A", /already has a meaning, from m\.model:1/],
    ["state empty", /already has the state empty/],
    ["state if", /word of the language/],
    ["state c gren", /did you mean green\?/],
    ["state c #ff780", /"#ff780" is no colour/],
    ["state c, d", /line to itself/],
    ["let x = y\nlet y = 1", /only the lets above it/],
    ["start a", /a share such as/],
    ["start a at middle", /no place "middle"/],
    ["start a b / 8", /no neighbours yet/],
    ["start a 0.7, b 0.4", /shares add up to 1\.1/],
    ["a -> b with 20", /from 0 to 1, and this is 20; for 20 in a hundred, write 0\.2\n/],
    ["a -> b with 1.5", /from 0 to 1, and this is 1\.5, where the cell is a\n/],
    ["start a 99, b 1", /write 0\.99/],
    ["a -> b with 0.1b", /write 0\.1 \* b/],
    ["a -> b with 0.1 x b", /write "\*" to multiply/],
    ["a -> b if a else empty", /on the next line/],
    ["if b > 2 then a -> b", /not "if"; a line is like "a -> b if b > 0 with 0\.1"/],
    ["a -> any", /a state's name belongs here/],
    ["a + b -> b", /neighbours go after "if"/],
    ["a -> b if neighbour is b", /write "b > 0"/],
    ["a -> b if random() < 0.5", /"with 0\.1"/],
    ["a -> b if max(a)", /two values or more/],
    ["state 0.5a", /expected a name/],
    ["let p = 0.2\na -> b with p * b", /is 1\.2, where the cell is a and 6 neighbours are b \(with p = 0\.2\)/],
    ["a -> b with 0.5\na -> empty if west is b with 0.6", /add up to 1\.1.* west is b/],
    ["a -> b with a - 1", /this is -1/],
    ["a -> b if a / b", /condition is not a number.* 0 neighbours are a and 0 neighbours are b/],
    ["state caf\ufffd", /UTF-8/],
  ])("%j", (lines, cause) => {
    const { message, code } = errorOf(`state a\nstate b\n${lines}`);
    expect(message).toMatch(cause);
    expect(message).toMatch(/^m\.model:[34]: .*\n {4}.*\n +\^+$/);
    expect(code).toBe("bad-pattern");
  });

  test("show no control character, and only part of a long line", () => {
    const { message } = errorOf(`state a\na -> a if ${"1 + ".repeat(5000)}$ #\x1b[2J${" + 1".repeat(5000)}`);
    expect(message).not.toContain("\x1b");
    expect(message.length).toBeLessThan(400);
  });

  test("a parameter must be one", () => {
    const text = "let rate = 1\nlet half = rate / 2\nstate a";
    expect(errorOf(text, { parameters: { rat: 1 } }).message).toMatch(/did you mean rate\?.*it has rate/);
    expect(errorOf(text, { parameters: { half: 1 } }).message).toMatch(/not a plain number/);
  });
});

describe("warnings", () => {
  const warningsOf = (lines) => compiled(`state a\nstate b\n${lines}`).warnings;

  test("name a line that no cell reads, but not one that some do", () => {
    expect(warningsOf("a -> b\nany -> empty if b\na -> empty with 0.1")).toEqual([
      'm.model:5: this line is never used, because line 3 comes first, and has no "if" or "with"',
    ]);
  });

  test("name a condition that cannot hold, unless a parameter could make it", () => {
    expect(warningsOf("any -> b if a > 8\na -> b if a == 5 and b == 4\nb -> a if a == 8")).toEqual([
      expect.stringMatching(/^m.model:3: .* never holds among a cell's 8 neighbours/),
      expect.stringMatching(/^m.model:4: /),
    ]);
    expect(warningsOf("neighbours von-neumann\na -> b if a == 5")).toHaveLength(1);
    expect(warningsOf("let most = 8\na -> b if a > most")).toEqual([]);
  });

  test("name the parameters that neither a line nor the start uses, even through a let", () => {
    const lets = "let p = 0.1\nlet q = 0.2\nlet r = 0.3\nlet s = 0.4\nlet half = p / 2\nlet idle = r";
    expect(warningsOf(`${lets}\nstart a q\na -> b with half`)).toEqual([
      expect.stringMatching(/:5: changing r or s does nothing/),
    ]);
  });
});

describe("limits", () => {
  const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
  const sumOf = (count) => lines(count, (index) => `s${index}`).replaceAll("\n", " + ");

  test.each([
    ["size", `state a\n${"#".repeat(200_000)}`, /128 KB/],
    ["depth", `state a\na -> a if ${"(".repeat(50_000)}`, /nested more than 50/],
    ["signs", `state a\na -> a if ${"-".repeat(50_000)}1`, /nested more than 50/],
    ["states", lines(256, (index) => `state s${index}`), /255 states/],
    ["lets", `state a\n${lines(501, (index) => `let v${index} = 1`)}`, /500 lets/],
    ["counts", `${lines(100, (index) => `state s${index}`)}\nany -> s0 if ${sumOf(100)}`, /too many|too long/],
    [
      "work",
      `${lines(12, (index) => `state s${index}`)}\n${lines(1500, () => `any -> s0 if ${sumOf(12)}`)}`,
      /too long/,
    ],
  ])("%s", (_, text, cause) => {
    expect(errorOf(text).message).toMatch(cause);
  });

  test("lets that double each other are each worked out once", () => {
    const text = `state a\nlet v0 = a\n${lines(400, (index) => `let v${index + 1} = v${index} + v${index}`)}\na -> empty if v400`;
    expect(compiled(text).states).toHaveLength(2);
  });
});
