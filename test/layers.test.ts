import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli.js";

// biome-ignore format: one line of layers
const LAYERS = ["base", "rules", "cells", "pattern", "formats", "load", "engine", "run", "analysis", "solve", "render", "export", "search", "player", "cli", "library", "index.ts"];

const SOURCE = path.join(ROOT, "src");
const files = fs
  .readdirSync(SOURCE, { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => ({ name, text: fs.readFileSync(path.join(SOURCE, name), "utf8") }));
const layerOf = (name) => LAYERS.indexOf(name.split(path.sep)[0]);

const importsOf = ({ name, text }) =>
  [...text.matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, to]) =>
    path.join(path.dirname(name), to).replace(/\.js$/, ".ts"),
  );

test("no files import each other in a cycle", () => {
  const graph = new Map(files.map((file) => [file.name, importsOf(file)]));
  const cleared = new Set();
  const cycles = [];
  const visit = (name, trail) => {
    if (trail.includes(name)) cycles.push(trail.slice(trail.indexOf(name)).join(" > "));
    if (trail.includes(name) || cleared.has(name)) return;
    for (const next of graph.get(name)) visit(next, [...trail, name]);
    cleared.add(name);
  };
  for (const name of graph.keys()) visit(name, []);
  expect(cycles).toEqual([]);
});

test("a folder imports only from those before it", () => {
  const imports = files.flatMap((file) => importsOf(file).map((to) => [file.name, to]));
  expect(imports.length).toBeGreaterThan(files.length);
  expect(files.filter(({ name }) => layerOf(name) < 0)).toEqual([]);
  expect(imports.filter(([from, to]) => layerOf(to) > layerOf(from))).toEqual([]);
});

test("only the command line, the player's terminal, the owner of signals and the work clock touch the process", () => {
  const users = files.filter(({ text }) => /\bprocess\.\w|\bconsole\.\w/.test(text)).map(({ name }) => name);
  const allowed = [
    "cli",
    path.join("player", "terminal"),
    path.join("base", "signals.ts"),
    path.join("engine", "auto", "work-clock.ts"),
  ];
  expect(users.filter((name) => !allowed.some((place) => name.startsWith(place)))).toEqual([]);
});
