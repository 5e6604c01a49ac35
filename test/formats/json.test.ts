import { expect, test } from "vitest";
import { writeJson } from "../../src/formats/json/writer.js";
import { cellsIn, drawn, GLIDER, open, textOf } from "../support/files.js";
import { picture } from "../support/reference.js";
import { patternOf } from "../support/worlds.js";

test("lists states, and leaves walls out of the population", () => {
  const text = textOf(writeJson(patternOf(picture(["R#", ".B"]), { rule: "invasion", generation: 3 })));
  expect(text).toBe('{"generation":3,"rule":"Invasion","population":2,"cells":[[0,0,1],[1,0,3],[1,1,2]]}\n');
});

test("keeps every digit", () => {
  const pattern = patternOf(picture(["O"]));
  const text = textOf(writeJson({ ...pattern, cells: pattern.cells.moved(2n ** 70n + 1n, -1n) }));
  expect(text).toContain("[[1180591620717411303425,-1]]");
});

test("reads back, with every digit", async () => {
  const far = 2n ** 70n + 1n;
  const near = patternOf(picture(["R#", ".B"]), { rule: "invasion" });
  const text = textOf(writeJson({ ...near, generation: far, cells: near.cells.moved(far, -far) }));
  expect(textOf(writeJson((await open(text)).pattern))).toBe(text);
});

test.each([
  '{"generation":0.0,"cells":[[1.0,0.0],[2,1],[0,2],[1,2],[2,2]]}',
  JSON.stringify(
    {
      note: 'é "cells": }',
      cells: [
        [2, 2, 1],
        [1, 0],
        [2, 1],
        [0, 2],
        [1, 2],
        [9, 9, 0],
      ],
      more: { a: "}" },
    },
    null,
    2,
  ),
])("%j is a glider", async (text) => {
  const loaded = await open(text);
  expect([cellsIn(loaded), loaded.warnings]).toEqual([drawn(GLIDER), []]);
});

test("fields may follow the cells, and the list may be empty", async () => {
  const { pattern } = await open('{"cells":[ ],"generation":7,"rule":"B36/S23"}');
  expect([pattern.cells.population, pattern.generation, pattern.rule.id]).toEqual([0n, 7n, "B36/S23"]);
});

test.each([
  ['{"kind":"spaceship"}', /no "cells"/],
  ['{"cells":[[0,0],\n[1.5,2]]}', /line 2, column 1: expected a cell/],
  ['{"cells":[[0,0],[1,1]', /cut off/],
  ['{"cells":[[0,0]]', /cut off/],
  ['{"cells":[[0,0,256]]}', /state 256/],
  ['{"cells":[[0,0,2]]}', /state 2/],
  ['{"generation":-1,"cells":[]}', /"generation"/],
  ['{"rule":3,"cells":[]}', /"rule"/],
  ['{"board":{"cells":[[0,0]]}}', /./],
  ['[{"generation":0,"population":5}]', /JSON/],
])("%j is refused", async (text, message) => {
  await expect(open(text)).rejects.toThrow(message);
});
