import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { folder, life, shell } from "../support/cli.js";

const DECAY = "let rate = 0.1\nstate atom\ngrid 20x10\nstart atom 1\natom -> empty with rate\n";
const CONWAY = "let least = 2\nstate alive\nempty -> alive if alive == 3\nalive -> empty if not least <= alive <= 3\n";
const inFolder = (files = {}) => ({ cwd: folder({ "decay.model": DECAY, "conway.model": CONWAY, ...files }) });
const lastRow = (args, options) =>
  life([...args.split(" "), "--last", "-f", "csv", "--no-header"], options).stdout.trim();

test("a beginner's model that runs but does nothing says why", () => {
  const options = inFolder({ "z.model": "let bite = 0.3\nstate human\nstate zombie\nhuman -> zombie if zombie" });
  const { stderr } = life("stats z.model --seed 1 --gens 2 --until extinct", options);
  expect(stderr).toContain('add one such as "start human 0.9, zombie 0.1"');
  expect(stderr).toContain("z.model:1: changing bite does nothing");
  expect(stderr).toContain("--until 'zombie == 0'");
});

describe("finding a model", () => {
  test("a file, its name, its content and --rules all give its own start", () => {
    const options = inFolder({ "my notes.txt": `\ufeff${DECAY}` });
    const row = lastRow("stats decay.model --seed 3 --gens 5", options);
    expect(row).toMatch(/^5,(1\d\d),\1$/);
    for (const way of ["decay", "--rules decay.model", "--rules DECAY", "-"]) {
      expect(lastRow(`stats ${way} --seed 3 --gens 5`, { ...options, input: DECAY }), way).toBe(row);
    }
    expect(life(["dump", "my notes.txt"], options).stdout).toContain("rule = my-notes.model:T20,10");
  });

  test("the user's own comes before a bundled one of its name", () => {
    expect(life("stats epidemic --gens 0 -f csv", inFolder({ "epidemic.model": DECAY })).stdout).toContain(",atom\n");
  });

  test("an alias that only sounds like a model says what it is", () => {
    expect(life("stats --rules forest-fire --gens 0").stderr).toMatch(/name for the rule B3ai.*life run wildfire/);
    expect(life("stats --rules virus --gens 0", inFolder({ "virus.model": DECAY })).stderr).not.toContain("epidemic");
    expect(life("stats forest-fire").stderr).toContain("did you mean wildfire?");
  });

  test.each([
    ["stats lost/decay.model", 1, /no such file/],
    ["stats decay.model --rules conway", 2, /leave out --rules/],
    ["stats decay.model --set rate=2", 1, /decay\.model:5: .* this is 2/],
    ["stats decay.model --set rate", 2, /like infection=0\.1/],
    ["stats glider --set rate=1", 1, /only a model has parameters/],
    ["stats glider --rules decay.model --density 0.3", 2, /not both/],
    ["stats glider --rules weed.model", 1, /empty space.*--size/],
    ["stats utf16.model", 1, /save it as UTF-8/],
    ["stats decay.model -o decay.model", 1, /would be lost/],
    ["dump glider --rules decay.model -o decay.model", 1, /would be lost/],
    ["rules epidemic -o decay.model", 1, /would be lost/],
    ["rules decay.model -o Decay.rule", 1, /has chance/],
    ["rules highlife --format model", 1, /is for a model/],
    ["search --rules decay.model --soups 1", 2, /chance/],
  ])("%s", (args, status, cause) => {
    const options = inFolder({
      "weed.model": "state weed\nempty -> weed",
      "utf16.model": Buffer.from(DECAY, "utf16le"),
    });
    expect(life(args, options)).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(cause) });
    expect(fs.readFileSync(path.join(options.cwd, "decay.model"), "utf8")).toBe(DECAY);
  });
});

describe("seeds", () => {
  test.each(["decay.model", "epidemic", "--rules decay", "o! --rules tribes"])("the note repeats %s", (args) => {
    const options = inFolder();
    const { stdout, stderr } = life(`dump ${args} --gens 9`, options);
    const [, recipe] = /; (--seed .*) repeats it/.exec(stderr);
    expect(life(`dump ${args} --gens 9 ${recipe}`, options)).toMatchObject({ stdout, stderr: "" });
  });

  test("a run with no chance in it has no seed to tell", () => {
    expect(life("stats snowflake --gens 1").stderr).toBe("");
  });

  test("the parts of a combination share one", () => {
    const { stdout, stderr } = life("combine glider block --at 9,9 --rules decay.model", inFolder());
    expect(stderr.match(/--seed \d+/g)).toEqual(stdout.match(/--seed \d+/g));
  });
});

describe.each(["rle", "mc"])("a saved %s", (format) => {
  const HALF = `life dump epidemic --size 37x20 --edge dead --set infection=0.07 --seed 8 --gens 9 -f ${format}`;

  test("goes on as the run would, however often it is saved, and gathers no comments", () => {
    const whole = shell(HALF.replace("--gens 9", "--gens 20")).stdout;
    expect(whole).toContain("#C life: --set infection=0.07\n");
    const resumed = `${HALF} | life dump - --gens 12 --rules epidemic | life dump - --gens 20 -f ${format}`;
    expect(shell(resumed)).toMatchObject({ stdout: whole, stderr: "" });
  });

  test("takes a new parameter or seed", () => {
    const input = shell(HALF).stdout;
    expect(lastRow("stats - --set infection=0 --set recovery=1 --gens +1 --columns sick", { input })).toBe("0");
    expect(lastRow("stats - --seed 9 --gens 30", { input })).not.toBe(lastRow("stats - --gens 30", { input }));
  });
});

test("a format that drops a changed parameter says so", () => {
  expect(life("dump traffic --seed 1 --set cars=0.1 -f json").stderr).toMatch(/json has no place for the model/);
});

describe("--until a condition", () => {
  test.each([
    ["glider-gun", "population >= 36 and Generation = 30", "30,41"],
    ["glider", "population", "0,5"],
    ["glider", "x > 1", "7,5"],
    ["r-pentomino", "births > 10", "17,"],
    ["siege", "blue == 0", "22,808,808,0"],
    ["siege", "state2 == 0", "22,808,808,0"],
  ])("%s until %s", (pattern, condition, row) => {
    const { stdout } = life(["stats", pattern, "--until", condition, "--last", "-f", "csv", "--no-header"]);
    expect(stdout.slice(0, row.length)).toBe(row);
  });

  test.each([
    ["stabel", 2, /did you mean stable\?/],
    ["100", 2, /use --gens/],
    ["population >", 2, /nothing follows/],
    ["populaton > 3", 1, /did you mean population\?/],
    ["population > 9", 3, /"population > 9" has not come true by generation 5/],
  ])("%s", (condition, status, cause) => {
    const result = life(["stats", "glider", "--gens", "5", "--until", condition]);
    expect(result).toMatchObject({ status, stderr: expect.stringMatching(cause) });
    expect(result.stdout === "").toBe(status !== 3);
  });
});

describe("analysis", () => {
  const verdict = (args, options) => JSON.parse(life(`analyze ${args} -f json`, options).stdout);

  test("under chance, a lull is no end", () => {
    const options = inFolder();
    const run = "o! --rules decay.model --set rate=0.01 --seed 2 --size 3";
    const generation = Number(lastRow(`stats ${run} --until extinct --columns generation`, options));
    expect(generation).toBeGreaterThan(5);
    expect(verdict(run, options)).toMatchObject({ kind: "dies", generation });
    expect(verdict(`${run} --gens 5`, options).kind).toBe("undecided");
  });

  test("a fire ends when its last ember is out", () => {
    const run = "wildfire --size 30 --seed 1";
    const row = life(["stats", ...run.split(" "), "--until", "fire + ember == 0", "--last", "-f", "json"]).stdout;
    const [{ generation, population }] = JSON.parse(row);
    expect(verdict(run)).toMatchObject({ kind: "settles", generation, population, period: 1 });
    expect(life(`analyze ${run}`).stdout).toContain("Nothing can change after that.");
  });

  test("empty space that comes alive is not dead", () => {
    const options = inFolder({ "flash.model": "state on\ngrid 4\nstart on 0\nempty -> on\non -> empty" });
    expect(verdict("flash.model", options)).toMatchObject({ kind: "settles", generation: 0, period: 2 });
  });

  test("without chance, objects are named and soups are searched", () => {
    const options = inFolder();
    expect(verdict("glider --rules conway.model", options)).toMatchObject({ kind: "spaceship", apgcode: "xq4_153" });
    const census = (rule) => life(`search --rules ${rule} --root a --soups 5 --threads 1 -f csv`, options).stdout;
    const counts = (text) => text.match(/^x\w+|,\d+/gm);
    expect(counts(census("conway.model"))).toEqual(counts(census("conway")));
  });
});

test("life rules explains a model, and prints it with its parameters as set", () => {
  const options = inFolder();
  const { stdout } = life("rules decay.model --set rate=0.25", options);
  expect(stdout).toContain("A cell that is atom becomes empty, with chance rate.");
  expect(stdout).toMatch(/rate +0\.25\n[\s\S]*See it: life run decay\.model --set rate=0\.25\n$/);
  expect(life("rules decay.model --set rate=0.25 -f model", options).stdout).toBe(DECAY.replace("0.1", "0.25"));
  expect(life("rules").stdout).toMatch(/^wildfire +wildfire\.model +Fire/m);
});

test("a state is counted under its own name, even that of another column", () => {
  const model = "state X\nstate deaths\nstate 2nd\ngrid 4\nstart x 1\nx -> deaths\ndeaths -> 2nd\n";
  const options = inFolder({ "names.model": model });
  const { stdout } = life("stats names.model --seed 1 --gens 5 --until x==0 -f csv", options);
  expect(stdout).toBe("generation,population,X,deaths,2nd\n0,16,16,0,0\n1,16,0,16,0\n");
  expect(lastRow("stats names.model --seed 1 --until 2nd>0 --columns generation,deaths,width", options)).toBe("2,0,4");
});

describe("a model's own name hides a column from --until and --measure", () => {
  const lines = ["let x = 5", "let Deaths = 7", "let width = 2 * x", "state state2", "state other", "grid 4"];
  const model = [...lines, "start state2 1", "state2 -> other if width + deaths > 0"].join("\n");
  const withModel = () => inFolder({ "names.model": model });

  test("a parameter's, in any letter case", () => {
    expect(lastRow("stats names.model --until generation==X --columns generation,x", withModel())).toBe("5,-2");
    const sweep = "sweep names.model --gens 1 --runs 1 --each --measure a=x+deaths --measure deaths -f csv";
    expect(life(sweep, withModel()).stdout).toBe("seed,a,deaths\n1,12,7\n");
  });

  test("a state's, even if it is like a numbered column", () => {
    const { stdout } = life("stats names.model --until state2==0 -f csv", withModel());
    expect(stdout).toBe("generation,population,state2,other\n0,16,16,0\n1,16,0,16\n");
  });

  test("and a let that is no parameter is refused", () => {
    for (const args of ["stats names.model --until width>0", "sweep names.model --measure w=width"])
      expect(life(args, withModel()).stderr).toContain("width is a let of names.model that is not a plain number");
  });
});
