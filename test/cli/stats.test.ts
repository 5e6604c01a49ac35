import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { folder, life } from "../support/cli.js";

const csv = (args, options) => life(`stats ${args} --format csv --no-header`, options).stdout.trim().split("\n");

test.each(["--rules invasion", "siege.png"])("the siege gives its published counts: %s", (args) => {
  const rows = csv(`${args} --gens 22 --columns generation,red,blue`);
  expect(rows).toHaveLength(22);
  expect([rows[0], rows[4], rows[20], rows[21]]).toEqual(["1,160,20", "5,300,16", "21,988,100", "22,808,0"]);
});

describe("formats", () => {
  const first = { generation: 0, population: 5 };
  const second = { generation: 1, population: 6 };

  test.each([
    ["table", "generation  population\n         0           5\n         1           6\n"],
    ["csv", "generation,population\n0,5\n1,6\n"],
    ["tsv", "generation\tpopulation\n0\t5\n1\t6\n"],
    ["jsonl", `${JSON.stringify(first)}\n${JSON.stringify(second)}\n`],
  ])("%s", (format, stdout) => {
    expect(life(`stats r-pentomino -g 1 -f ${format}`)).toEqual({ status: 0, stdout, stderr: "" });
  });

  test("json, chosen by the file's extension", () => {
    const cwd = folder();
    expect(life("stats r-pentomino -g 1 -o Counts.JSON", { cwd }).stdout).toBe("");
    expect(JSON.parse(fs.readFileSync(path.join(cwd, "Counts.JSON"), "utf8"))).toEqual([first, second]);
  });

  test("numbers past 2^53 are exact", () => {
    const { stdout } = life("stats glider --gens 2^62 --last --columns generation,x -f jsonl");
    expect(stdout).toBe('{"generation":4611686018427387904,"x":1152921504606846976}\n');
  });
});

describe("generations", () => {
  test.each(["1000", "1_000", "1e3", "0.1e4", "10^3", "+1e3"])("--gens %s", (gens) => {
    expect(csv(`glider --gens ${gens} --last`)).toEqual(["1000,5"]);
  });

  test("--every counts from the start and keeps the last", () => {
    expect(csv("glider --start-gen 3 --gens +7 --every 3 --columns generation")).toEqual(["3", "6", "9", "10"]);
  });

  test("births and deaths are of the one step before the row", () => {
    const columns = "--columns generation,population,births,deaths";
    const each = csv(`r-pentomino --gens 40 ${columns}`);
    const rows = each.map((row) => row.split(",").map(Number));
    expect(rows[0]).toEqual([0, 5, 0, 0]);
    expect(rows[1]).toEqual([1, 6, 2, 1]);
    for (let at = 1; at < rows.length; at++) expect(rows[at][1]).toBe(rows[at - 1][1] + rows[at][2] - rows[at][3]);
    expect(csv(`r-pentomino --gens 40 --every 20 ${columns}`)).toEqual([each[0], each[20], each[40]]);
  });

  test("births and deaths far into a gun's run match those of the same phase early on", () => {
    const changes = (gens) => csv(`glider-gun --gens ${gens} --last --columns births,deaths`)[0].split(",").map(BigInt);
    const [early, later] = [changes(600), changes(660)];
    const expected = early.map((count, index) => count + (later[index] - count) * ((6n * 10n ** 11n - 600n) / 60n));
    expect(changes("6e11")).toEqual(expected);
  });
});

test("a run that outgrows the tiles' memory goes on in HashLife, even a step at a time", () => {
  expect(csv("- --rules replicator --gens 1024 --max-memory 1M", { input: "o!" }).at(-1)).toBe("1024,8");
});

describe("--until", () => {
  test.each([
    ["diehard --until extinct", "130,0"],
    ["siege --until extinct", "22,808,808,0"],
    ["block --until stable", "1,4"],
    ["pulsar --until stable --engine hashlife", "3,48"],
    ["glider --size 8 --edge wrap --until stable", "32,5"],
  ])("%s", (args, row) => {
    expect(csv(`${args} --last`)).toEqual([row]);
  });

  test("an end that does not come gives whole output, a warning and status 3", () => {
    const { status, stdout, stderr } = life("stats glider --until stable --gens 9 -f json --quiet");
    expect(status).toBe(3);
    expect(JSON.parse(stdout)).toHaveLength(10);
    expect(stderr).toMatch(/not stable by generation 9.*analyze/);
  });
});

describe("charts", () => {
  test("a chart of far more generations than columns still reaches its peak", () => {
    const lines = life("stats acorn --gens 50000 --plot").stdout.split("\n");
    expect(lines[0]).toContain("peak 1057 at generation 4408");
    const top = lines.findIndex((line) => /[⠁-⣿]/.test(line));
    expect(lines.slice(0, top + 1).join()).not.toMatch(/\b(800|500) ┤/);
    expect(lines.slice(top).join()).toMatch(/1000 ┤/);
    expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(80);
    expect(lines.join("\n")).toMatch(/0 +10000 +20000/);
  });

  test("each species is a line in its colour, or without colour a chart of its own", () => {
    const coloured = life("stats siege --gens 22 --plot --color always").stdout;
    expect(coloured).toMatch(/\[31m[⠁-⣿]/);
    expect(coloured).toMatch(/\[94m[⠁-⣿]/);
    expect(coloured.match(/└|├/g)).toHaveLength(1);
    expect(life("stats siege --gens 22 --plot").stdout.match(/└|├/g)).toHaveLength(2);
  });

  test.each(["siege --gens +0", "xs0_0 --gens 5", "glider --gens 1e30 --every 1e29 --columns x"])(
    "%s can be drawn",
    (args) => {
      for (const format of ["chart", "svg"]) {
        const { status, stdout } = life(`stats ${args} -f ${format}`);
        expect(status).toBe(0);
        expect(stdout).not.toMatch(/NaN|undefined|Infinity/);
      }
    },
  );

  test("an SVG has a point for each generation, highest at the peak", () => {
    const cwd = folder();
    life("stats siege --start-gen 1e17 --gens +21 --plot -o chart.svg", { cwd });
    const svg = fs.readFileSync(path.join(cwd, "chart.svg"), "utf8");
    const lines = [...svg.matchAll(/stroke-width="1.75"[^>]* d="M([^"]+)"/g)];
    expect(lines).toHaveLength(2);
    const points = lines[1][1].split("L").map((point) => point.split(",").map(Number));
    const heights = points.map(([, y]) => y);
    expect(new Set(points.map(([x]) => x)).size).toBe(22);
    expect(heights.indexOf(Math.min(...heights))).toBe(20);
    expect(svg).toContain("generations after 1e17");
  });

  test("a PNG's title is drawn", () => {
    const cwd = folder();
    const darkPixelsAtTop = (title) => {
      life(`stats siege --gens 22 --log --title ${title} -o chart.png`, { cwd });
      const { data, width } = PNG.sync.read(fs.readFileSync(path.join(cwd, "chart.png")));
      return data.subarray(0, 4 * width * 70).filter((channel) => channel < 128).length;
    };
    expect(darkPixelsAtTop("WWWW")).toBeGreaterThan(4 * darkPixelsAtTop("i"));
  });

  test("a chart's option with no chart is refused", () => {
    expect(life("stats glider --log")).toMatchObject({ status: 2, stderr: expect.stringMatching(/--log.*--plot/) });
  });
});

test("columns take a table's names, as single words", () => {
  const table =
    "@RULE Wood\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n@NAMES\n1 Old Tree\n2 =fire()\n3 x\n";
  const cwd = folder({ "Wood.rule": table });
  const args = ["stats", "A2B3C!", "-r", "Wood", "--gens", "0", "-f", "csv", "--columns", "old tree,FIRE,state3,x"];
  expect(life(args, { cwd }).stdout).toBe("Old_Tree,fire,state3,x\n1,2,3,0\n");
});
