import { describe, expect, test } from "vitest";
import { COMMANDS } from "../../src/cli/commands/commands.js";
import { meaningOf } from "../../src/cli/words.js";
import { catalogue } from "../../src/load/catalogue.js";
import { folder, life } from "../support/cli.js";

describe("a mistake says what to type", () => {
  test.each([
    ["x.rle", 2, "life run x.rle"],
    ["epidemic", 2, "life run epidemic"],
    ["wireworld", 2, "life run --rules wireworld"],
    ["rnu glider", 2, "life run glider"],
    ["start glider --gens 1", 2, "life run glider --gens 1"],
    ["graph glider", 2, "life stats --plot glider"],
    ["frobnicate", 2, "life --help"],
    ["--gens 5 stats", 2, "life stats --gens 5"],
    ["stats --steps 5", 2, "try --gens <N>"],
    ["stats --densty 0.3", 2, "did you mean --density <D>?"],
    ["stats -output a.csv", 2, "try --output"],
    ["run glider --soups 3", 2, "belongs to life search"],
    ["stats --wrap", 2, "--edge wrap"],
    ["stats --torus", 2, "--edge wrap"],
    ["stats --highlife", 2, "--rules highlife"],
    ["stats epidemic --infection 0.1", 2, "--set infection="],
    ["run glider --csv", 2, "life stats glider --format csv"],
    ["run glider -o a.gif", 2, "life dump glider -o a.gif"],
    ["run glider -o a.csv", 2, "life stats glider -o a.csv"],
    ["stats glider 100", 2, "--gens 100"],
    ["stats glider gun", 2, "try glider-gun"],
    ["stats my shed", 2, "try 'my shed'"],
    ["solve my-garden.rle", 2, "try --before my-garden.rle"],
    ["dump epidemic --legend -o a.gif", 2, "--caption legend"],
    ["sweep epidemic --measure peak(sick)", 2, "try --measure 'result=peak(sick)'"],
    ["sweep epidemic --measure worst=max(sick)", 2, "peak(…)"],
    ["stats B36/S23", 1, "--rules B36/S23"],
    ["stats wirewrld", 1, "--rules wireworld"],
    ["stats epidemik", 1, "did you mean epidemic?"],
    ["stats my-gardn.rle", 1, "did you mean my-garden.rle?"],
    ["stats my-garden", 1, "did you mean my-garden.rle?"],
    ["stats --rules glider", 2, "life run glider"],
    ["stats --rules measels.model", 2, "did you mean measles.model?"],
  ])("life %s", (line, status, advice) => {
    const cwd = folder({ "my-garden.rle": "3o!", "my shed": "3o!", "measles.model": "state sick\nsick -> empty" });
    expect(life(line, { cwd })).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(advice) });
  });

  test("no word stands for two commands", () => {
    const words = COMMANDS.flatMap(({ name, otherWords }) => [name, ...otherWords]);
    expect(words).toEqual([...new Set(words)]);
  });
});

describe("help", () => {
  test("lists the commands by purpose", () => {
    expect(life("--help").stdout).toMatch(/Watch and draw:\n {2}run .*Model and experiment:.*Study.*Look things up:/s);
  });

  test("puts the common options first, and explains its words", () => {
    const { stdout } = life("help stats");
    expect(stdout).toMatch(/\n\nCommon options:\n {2}-g, --gens.*Pattern and grid:.*Words:.*\n {2}soup +a start/s);
    expect(stdout.match(/--plot {2}/g)).toHaveLength(1);
  });

  test("a command has each option that it calls common", () => {
    for (const { options, common = [] } of COMMANDS) {
      const names = Object.values(options()).flatMap((group) => group.map((option) => option.name()));
      expect(names).toEqual(expect.arrayContaining(common));
    }
  });

  test("every kind of bundled pattern is explained", () => {
    expect(catalogue().filter(({ kind }) => !meaningOf(kind))).toEqual([]);
  });
});
