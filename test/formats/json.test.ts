import { expect, test } from "vitest";
import { writeJson } from "../../src/formats/list-writers.js";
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
  '{"cells":[[0,1,0],[0,0,1],[1,1,1]]}',
  '{"name":"ship","tags":["small","fast"],"size":[3,4],"board":[[0,1,0,0],[0,0,1,0],[1,1,1,0]]}',
  '{"size":3,"grid":[[false,true,false],[false,false,true],[true,true,true]]}',
  '{"game":{"state":[[null,"x",null],[null,null,"x"],["x","x","x"]]}}',
  '{"rows":[".O.","..O","OOO"]}',
  '{"width":3,"height":3,"cells":[0,1,0,0,0,1,1,1,1]}',
  '{"alive":[[1,0],[2,1],[0,2],[1,2],[2,2]],"dead":[[0,0]]}',
  '{"cells":[{"x":1,"y":0},{"x":2,"y":1},{"x":0,"y":2},{"y":2,"x":1},{"x":2,"y":2}],"moves":{"x":1,"y":1}}',
  JSON.stringify(GLIDER.flatMap((line, row) => [...line].map((cell, col) => ({ row, col, alive: cell === "O" })))),
  '[{"name":"glider","cells":[[1,0],[2,1],[0,2],[1,2],[2,2]]}]',
  '{"name":"glider","rle":"bo$2bo$3o!"}',
  '{"name":"glider","picture":".O.\\n..O\\nOOO"}',
])("%j is a glider", async (text) => {
  const loaded = await open(text);
  expect([cellsIn(loaded), loaded.warnings]).toEqual([drawn(GLIDER), []]);
});

test.each([
  ['{"cells":[[0,0,1],[1,0,1],[0,1,1]]}', undefined, drawn(["..O", "O.O", ".OO"])],
  ['{"rule":"Immigration","cells":[[0,0,1],[1,0,1],[0,1,1]]}', undefined, drawn(["OO", "O"])],
  ['{"rule":"WireWorld","cells":[[0,0,1],[1,0,1],[0,1,1]]}', "conway", drawn(["OO", "O"])],
  ['{"rule":"Immigration","cells":[[0,1,0],[0,0,1],[1,1,1]]}', undefined, drawn(GLIDER)],
  ['{"cells":[[0,0],[0,1],[1,0]]}', undefined, drawn(["OO", "O"])],
  ['{"grid":[[0,0],[0,1],[1,0]]}', undefined, drawn(["", ".O", "O"])],
])("the key and the rule decide what %s is", async (text, rule, cells) => {
  expect(cellsIn(await open(text, { rule }))).toBe(cells);
});

test("a rule under another key gets a warning", async () => {
  const { warnings } = await open('{"rules":{"birth":[3,6],"survival":[2,3]},"cells":[[5,5]]}');
  expect(warnings).toEqual([expect.stringMatching(/"rules" is ignored/)]);
});

test("fields may follow the cells, and the list may be empty", async () => {
  const { pattern } = await open('{"cells":[ ],"generation":7,"rule":"B36/S23"}');
  expect([pattern.cells.population, pattern.generation, pattern.rule.id]).toEqual([0n, 7n, "B36/S23"]);
});

test.each([
  ['{"kind":"spaceship"}', /no list/],
  ['{"cells":[[0,0],\n[1.5,2]]}', /line 2, column 2: "1.5,2" is not a cell/],
  ['{"cells":[[0,0],[1,1]', /cut off/],
  ['{"cells":[[0,0]]', /cut off/],
  ['{"cells":[[0,0,256]]}', /state 256/],
  ['{"cells":[[0,0,2]]}', /state 2/],
  ['{"generation":-1,"cells":[]}', /"generation"/],
  ['{"rule":3,"cells":[]}', /"rule"/],
  ['{"glider":[[1,0],[2,1]],"block":[[0,0],[0,1]]}', /2 lists.*"glider" and "block"/],
  ['{"width":4,"cells":[0,1,0,0,0,1]}', /width/],
  ['[{"generation":0,"population":5}]', /JSON/],
])("%j is refused", async (text, message) => {
  await expect(open(text)).rejects.toThrow(message);
});
