import fc from "fast-check";
import { expect, test } from "vitest";
import { InputDecoder } from "../../src/player/terminal/input.js";

const key = (name) => ({ kind: "key", key: name });
const mouse = (action, button, column, row) => ({ kind: "mouse", action, button, column, row });

const SAMPLES = [
  ["q", [key("q")]],
  ["[", [key("[")]],
  ["é", [key("é")]],
  [" \r\t\x7f\x13", ["space", "enter", "tab", "backspace", "ctrl-s"].map(key)],
  ["\x1b[A\x1bOB\x1b[1;5C\x1b[6~", ["up", "down", "right", "page-down"].map(key)],
  ["\x1b[15~\x1b[I\x1bOP\x1b[[A", []],
  ["\x1b[0n", [{ kind: "status" }]],
  ["\x1b[<0;300;2M\x1b[<0;300;2m", [mouse("press", "left", 299, 1), mouse("release", "left", 299, 1)]],
  ["\x1b[<34;1;1M\x1b[<35;2;1M", [mouse("drag", "right", 0, 0), mouse("hover", "none", 1, 0)]],
  ["\x1b[<65;1;1M\x1b[<66;1;1M\x1b[<128;1;1M", [mouse("wheel-down", "middle", 0, 0)]],
  ["\x1b[M qc", [mouse("press", "left", 80, 66)]],
  ["\x1b[200~q\r\n\x1b[A\rc\x1b[201~", [{ kind: "paste", text: "q\n\x1b[A\nc" }]],
];

test("input means the same however it is cut into reads", () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...SAMPLES)),
      fc.infiniteStream(fc.integer({ min: 1, max: 30 })),
      (samples, cuts) => {
        const decoder = new InputDecoder();
        const inputs = [];
        for (let rest = samples.map(([text]) => text).join(""); rest !== ""; ) {
          const length = cuts.next().value;
          inputs.push(...decoder.decode(rest.slice(0, length)));
          rest = rest.slice(length);
        }
        expect(inputs).toEqual(samples.flatMap(([, meaning]) => meaning));
      },
    ),
  );
});

test("an escape with nothing after it is the key, but a late sequence is still not taken for letters", () => {
  const decoder = new InputDecoder();
  expect(decoder.decode("\x1b")).toEqual([]);
  expect(decoder.timeOut()).toEqual([key("escape")]);
  expect(decoder.decode("[C")).toEqual([key("right")]);
});

test("an escape within a paste does not time out, but Ctrl-C gets out of a paste that never ends", () => {
  const decoder = new InputDecoder();
  decoder.decode("\x1b[200~\x1b");
  expect(decoder.timeOut()).toEqual([]);
  expect(decoder.decode("\x03")).toEqual([key("ctrl-c")]);
});
