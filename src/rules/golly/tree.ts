// Reads a `@TREE`, which is a decision diagram already: three settings, then a line for each node, children first.
import { quote } from "../../base/text.js";
import { type Branch, DiagramBuilder } from "../diagram/builder.js";
import type { Diagram } from "../diagram/diagram.js";
import { MAX_STATES } from "../rule.js";
import { C, E, N, NE, NW, S, SE, SW, W } from "./neighbourhoods.js";
import { faultIn, type Section, statementsOf, wholeNumber } from "./sections.js";

const SETTING = /^(num_states|num_neighbors|num_nodes)\s*=\s*(\S*)/;
/** The order in which a tree reads the cells, for each `num_neighbors`. */
export const TREE_INPUTS = { 4: [N, W, E, S, C], 8: [NW, NE, SW, SE, N, W, E, S, C] };

export function readTree(section: Section): Diagram {
  const statements = statementsOf(section);

  function setting<Value>(name: string, choices: string, read: (word: string) => Value | undefined): Value {
    const statement = statements.find(({ text }) => text.startsWith(name));
    if (!statement) throw faultIn(section, `the tree needs a line "${name}=" with ${choices}`);
    const word = SETTING.exec(statement.text)?.[2] ?? "";
    const value = read(word);
    if (value === undefined) throw statement.fault(`${name} must be ${choices}, not ${quote(word)}`);
    return value;
  }

  const states = setting("num_states", `a number from 2 to ${MAX_STATES}`, (word) => wholeNumber(word, 2, MAX_STATES));
  const inputs = setting("num_neighbors", "4 or 8", (word) =>
    word === "4" || word === "8" ? TREE_INPUTS[word] : undefined,
  );
  const nodeLines = statements.filter(({ text }) => !SETTING.test(text));
  const count = nodeLines.length;
  setting("num_nodes", `the number of node lines, ${count}`, (word) => wholeNumber(word, count, count));

  const builder = new DiagramBuilder(states);
  const row = new Int32Array(states);
  const branches: Branch[] = [];
  /** How many inputs each node has yet to read. The children of a node of height 1 are states. */
  const heights: number[] = [];
  for (const { text, fault } of nodeLines) {
    const numbers = /^[\d\s]+$/.test(text) ? text.split(/\s+/).map(Number) : [];
    const height = numbers[0];
    if (numbers.length !== states + 1 || height < 1 || height > inputs.length) {
      throw fault(`a node is a depth from 1 to ${inputs.length}, then ${states} numbers; this is ${quote(text)}`);
    }
    for (let input = 0; input < states; input++) {
      const child = numbers[input + 1];
      if (height === 1 && child >= states) throw fault(`there is no state ${child}, as num_states is ${states}`);
      if (height > 1 && heights[child] !== height - 1)
        throw fault(`${child} is no earlier node of depth ${height - 1}`);
      row[input] = height === 1 ? child : branches[child];
    }
    branches.push(builder.node(row));
    heights.push(height);
  }
  if (heights.at(-1) !== inputs.length) {
    throw faultIn(section, `the tree's last node must be its root, of depth ${inputs.length}`);
  }
  return builder.finish(branches[count - 1], inputs);
}
