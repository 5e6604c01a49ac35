import fc from "fast-check";
import { expect, test } from "vitest";
import { InputDecoder } from "../../../src/player/terminal/input.js";

const key = (name) => ({ kind: "key", key: name });
const mouse = (action, button, column, row) => ({ kind: "mouse", action, button, column, row, hasModifier: false });

const SAMPLES = [
  ["q", [key("q")]],
  ["[", [key("[")]],
  ["é", [key("é")]],
  [" \r\t\x7f\x13", ["space", "enter", "tab", "backspace", "ctrl-s"].map(key)],
  ["\x1b[A\x1bOB\x1b[1;5C\x1b[6~", ["up", "down", "ctrl-right", "page-down"].map(key)],
  ["\x1b[15~\x1b[I\x1bOP\x1b[[A", []],
  ["\x1bq\x1b\x7f\x1bé", ["alt-q", "alt-backspace", "alt-é"].map(key)],
  ["\x1b[H\x1b[4~\x1b[3~\x1b[Z", ["home", "end", "delete", "shift-tab"].map(key)],
  ["x1.", [..."x1."].map(key)],
  ["\x1b[<8;1;1M", [{ ...mouse("press", "left", 0, 0), hasModifier: true }]],
  ["\x1b[0n", [{ kind: "status" }]],
  ["\x1b[<0;300;2M\x1b[<0;300;2m", [mouse("press", "left", 299, 1), mouse("release", "left", 299, 1)]],
  ["\x1b[<34;1;1M\x1b[<35;2;1M", [mouse("drag", "right", 0, 0), mouse("hover", "none", 1, 0)]],
  ["\x1b[<65;1;1M\x1b[<66;1;1M\x1b[<128;1;1M", [mouse("wheel-down", "middle", 0, 0)]],
  ["\x1b[M qc", [mouse("press", "left", 80, 66)]],
  ["\x1b]11;rgb:cccc/cccc/cccc\x07\x1b]52;c;cXVpdA==\x1b\\", []],
  ["\x1bP>|tmux 3.3 qn\x1b\\\x1b_Gi=1;OK\x1b\\\x1b^clear\x1b\\\x1bXquit\x1b\\", []],
  ["\x901$r0 q\x9c\x9b?62;4c", []],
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
        expect([...inputs, ...decoder.timeOut()]).toEqual(samples.flatMap(([, meaning]) => meaning));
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

/** What some reads mean, with a pause after the last. */
function decoded(reads) {
  const decoder = new InputDecoder();
  return [...reads.flatMap((text) => decoder.decode(text)), ...decoder.timeOut()];
}

test.each([..."[O]P_^X"])("Alt-%s swallows nothing that is typed after it", (character) => {
  const decoder = new InputDecoder();
  decoder.decode(`\x1b${character}`);
  expect([...decoder.timeOut(), ...decoder.decode("t")]).toEqual([key(`alt-${character}`), key("t")]);
});

test("Escape before a sequence is the key, except before an arrow, where it is Alt", () => {
  expect(decoded(["\x1b\x1b[<35;2;1M\x1b\x1b[D"])).toEqual([
    key("escape"),
    mouse("hover", "none", 1, 0),
    key("alt-left"),
  ]);
});

const PATTERNS = [
  "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
  "#C a quick note\nx = 1, y = 1\no!",
  "24bo$22bobo$12b2o!",
  "3o!",
  "!Name: glider\n.O\n..O\nOOO\n",
  "#Life 1.06\n0 0\n",
];

test.each([...PATTERNS, ".O.\n..O\nOOO", "Look: a ship\nx = 3, y = 1\n3o!", "[M2] (golly)\n**$"])(
  "%j without bracketed paste is a paste, and no key",
  (text) => expect(decoded([text.replaceAll("\n", "\r")])).toEqual([{ kind: "paste", text, isGuess: true }]),
);

test.each(PATTERNS)("%j is a paste even a character at a time, with the mouse moving", (text) => {
  const inputs = decoded([...text.slice(0, -1), ...(text.length > 5 ? ["\x1b[<35;2;1M"] : []), text.at(-1)]);
  expect(inputs.filter(({ kind }) => kind !== "mouse")).toEqual([{ kind: "paste", text, isGuess: true }]);
});

test.each([
  "question",
  "Hello",
  "can we go on",
  "The quick brown fox.\nIt ran.\n",
  "please do not clear this, or quit",
  "Save it now\n",
  "https://conwaylife.com/wiki",
  "QUIT NOW",
  "これは cq です",
])("the words %j are a paste, and no key", (text) => {
  expect(decoded([text.replaceAll("\n", "\r")])).toEqual([{ kind: "paste", text, isGuess: true }]);
});

test("words that would quit are a paste even a character at a time", () => {
  expect(decoded([..."queen bee"])).toEqual([{ kind: "paste", text: "queen bee", isGuess: true }]);
});

test.each([
  ["\x1b", "]11;rgb:cccc/cccc/cccc\x07"],
  ["\x1bP", ">|quick\x1b\\"],
  ["\x1bX", "quit\x1b\\"],
  ["\x1b", "[?62;4c"],
])("a reply that pauses after %j runs no letters", (start, rest) => {
  const decoder = new InputDecoder();
  decoder.decode(start);
  decoder.timeOut();
  expect([...decoder.decode(rest), ...decoder.decode("t")]).toEqual([key("t")]);
});

test("a reply that never ends gives way to a control key, a sequence or a silence", () => {
  expect(decoded(["\x1b]11;r", "gb\x03", "\x1b_Gq\x1b[A"])).toEqual([key("ctrl-c"), key("up")]);
  const decoder = new InputDecoder();
  decoder.decode("\x1bP1$r");
  expect([...decoder.timeOut(), ...decoder.decode("t")]).toEqual([key("t")]);
});

const TYPED = ["l".repeat(40), "elljjhhkke", "vlljjy", "wasd", "qn", " r r ", "uuu", "t:open my best gun.rle\r "];

test.each([...TYPED, "Sgmy.rle\r", ":stamp bo$2bo$3o!\r", "...\r", "pglider gun\r", "123"])(
  "%j typed ahead is keys",
  (text) => {
    expect(decoded([text]).map(({ kind }) => kind)).toEqual([...text].map(() => "key"));
  },
);
