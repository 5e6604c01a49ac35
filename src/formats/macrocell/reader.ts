// Golly's macrocell format: after `[M2]` and `#` lines, a quadtree with a node to a line, children first.
import { highestBit } from "../../base/arithmetic.js";
import { quote } from "../../base/text.js";
import { TreeBuilder } from "../../cells/quadtree/builder.js";
import { addToRow, LEAF_LEVEL, LEAF_WORDS, MAX_LEVEL, type Quadtree, sideOf } from "../../cells/quadtree/nodes.js";
import { TreeCells } from "../../cells/quadtree/tree-cells.js";
import { MAX_STATES } from "../../rules/rule.js";
import { DescriptionBuilder } from "../description.js";
import type { PatternFile } from "../format.js";
import { type Line, SourceText } from "../reading/source-text.js";

const MAX_NODES = 2 ** 26;
const MAX_STATE = MAX_STATES - 1;
const PICTURE_LEVEL = 3;
const PICTURE_SIDE = 8;
const ZERO = 48;

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;

export function readMacrocell(bytes: Uint8Array): PatternFile {
  const source = new SourceText(bytes);
  const nodes = new NodeList(source);
  const description = new DescriptionBuilder();
  const warnings: string[] = [];
  let rule: string | undefined;
  let generation: bigint | undefined;
  let hasHeader = false;
  let hasTimeline = false;

  for (let start = source.skipSpace(0), end = 0; start < bytes.length; start = source.skipSpace(end)) {
    end = source.lineEnd(start);
    // Nearly every line is five numbers, which are read without making a string of them.
    if (hasHeader && isDigit(bytes[start])) {
      nodes.addNumbers(start, end);
      continue;
    }
    const text = source.lineText(start, end).trimEnd();
    const line = { start, text };
    if (text[0] === "[" && /^\[M2\]/i.test(text)) {
      if (hasHeader) {
        warnings.push(source.secondPattern(line.start));
        break;
      }
      hasHeader = true;
    } else if (!hasHeader) throw source.error(line.start, "a macrocell file starts with [M2]");
    else if (".*$".includes(text[0])) nodes.addPicture(line);
    else if (text[0] !== "#") throw nodes.notANode(start);
    else if (/^#FRAMES?\s/.test(text)) hasTimeline = true;
    else if (/^#(R|r\b)/.test(text)) rule = text.slice(2).trim() || undefined;
    else if (/^#G(?![a-z])/i.test(text)) generation = generationOf(source, line);
    else description.addHashLine(text);
  }
  if (!hasTimeline && nodes.hasOrphans()) {
    warnings.push("some nodes are no part of the last one, which is the pattern; the file may be cut off");
  }
  return { ...description.build(), cells: nodes.toCells(), isPlaced: true, rule, generation, warnings };
}

function generationOf(source: SourceText, line: Line): bigint {
  const digits = line.text.slice(2).trim();
  if (/^(\d+|\d{1,3}(,\d{3})+)$/.test(digits)) return BigInt(digits.replaceAll(",", ""));
  throw source.error(line.start, `#G must give the generation as a whole number (got ${quote(digits)})`);
}

/** The nodes as the file gives them, numbered from 1. Node 0 is empty. */
class NodeList {
  private count = 0;
  private leafCount = 0;
  private branchCount = 0;
  private highestState = 1;
  private readonly levels: Uint16Array;
  private readonly isPicture: Uint8Array;
  private readonly isChild: Uint8Array;
  /** Four for each node: its children, or at level 1 its states, or for a picture two rows of 8 bits each. */
  private readonly parts: Int32Array;
  /** Those of the line in hand. */
  private readonly numbers = new Float64Array(5);

  constructor(private readonly source: SourceText) {
    // A line takes at least two bytes, and the room that is never touched costs nothing.
    const room = Math.min(source.bytes.length >> 1, MAX_NODES) + 2;
    this.levels = new Uint16Array(room);
    this.isPicture = new Uint8Array(room);
    this.isChild = new Uint8Array(room);
    this.parts = new Int32Array(4 * room);
  }

  hasOrphans(): boolean {
    return this.isChild.subarray(1, this.count).includes(0);
  }

  toCells(): TreeCells {
    const { highestState } = this;
    // This spares a walk of the tree, but the state may be in an orphan, and 1 is only assumed.
    return new TreeCells(this.toTree(), highestState > 1 && !this.hasOrphans() ? { highestState } : {});
  }

  private toTree(): Quadtree {
    const { levels, parts, count } = this;
    const builder = new TreeBuilder(highestBit(this.highestState) + 1, this.leafCount, this.branchCount);
    const made = new Int32Array(count + 1);
    const leaf = new Int32Array(builder.bitPlanes * LEAF_WORDS);
    for (let node = 1; node <= count; node++) {
      const at = 4 * node;
      if (levels[node] > LEAF_LEVEL) {
        made[node] = builder.branch(made[parts[at]], made[parts[at + 1]], made[parts[at + 2]], made[parts[at + 3]]);
      } else if (levels[node] === LEAF_LEVEL || node === count) {
        this.draw(leaf.fill(0), node, 0, 0);
        made[node] = builder.leaf(leaf, 0);
      }
    }
    // The format puts the top-left cell of the root's south-east quarter at (0, 1).
    const half = sideOf(levels[count] - 1);
    return builder.build({ root: made[count], level: Math.max(levels[count], LEAF_LEVEL), x: -half, y: 1n - half });
  }

  /** Draws a node that is no larger than a leaf. */
  private draw(leaf: Int32Array, node: number, x: number, y: number): void {
    if (node === 0) return;
    const level = this.levels[node];
    for (let index = 0; index < 4; index++) {
      const part = this.parts[4 * node + index];
      const partX = x + ((index & 1) << (level - 1));
      const partY = y + ((index >> 1) << (level - 1));
      if (this.isPicture[node]) leaf[(y >> 1) + index] |= part << x;
      else if (level > 1) this.draw(leaf, part, partX, partY);
      else
        for (let bitPlane = 0; part >> bitPlane; bitPlane++)
          addToRow(leaf, partY, bitPlane, ((part >> bitPlane) & 1) << partX);
    }
  }

  addPicture({ start, text }: Line): void {
    this.begin(start, PICTURE_LEVEL);
    this.isPicture[this.count] = 1;
    for (let index = 0, x = 0, y = 0; index < text.length; index++) {
      const symbol = text[index];
      if (symbol === "$") {
        x = 0;
        y++;
      } else if (symbol !== "." && symbol !== "*") {
        throw this.source.stray(start + index, "a macrocell leaf", 'it holds ".", "*" and "$"');
      } else if (x >= PICTURE_SIDE || y >= PICTURE_SIDE) {
        throw this.source.error(start + index, "this cell lies outside its 8x8 leaf");
      } else {
        if (symbol === "*") this.parts[4 * this.count + (y >> 1)] |= 1 << (x + 16 * (y & 1));
        x++;
      }
    }
  }

  addNumbers(start: number, end: number): void {
    const numbers = this.readNumbers(start, end);
    const level = numbers[0];
    if (level === 0) throw this.source.error(start, "a node's level is at least 1");
    if (level > MAX_LEVEL) {
      throw this.source.error(start, `this node's level is past the limit of ${MAX_LEVEL}`, "limit");
    }
    this.begin(start, level);
    for (let index = 0; index < 4; index++) {
      const part = numbers[1 + index];
      if (level === 1) this.takeState(start, part);
      else if (part !== 0) this.takeChild(start, part, level);
      this.parts[4 * this.count + index] = part;
    }
  }

  notANode(start: number): Error {
    const text = quote(this.source.lineText(start).trimEnd());
    return this.source.error(start, `expected a level and four node numbers, or a leaf (got ${text})`);
  }

  private begin(start: number, level: number): void {
    if (++this.count > MAX_NODES) {
      throw this.source.error(start, `the file has more than the limit of ${MAX_NODES} nodes`, "limit");
    }
    this.levels[this.count] = level;
    if (level === LEAF_LEVEL) this.leafCount++;
    else if (level > LEAF_LEVEL) this.branchCount++;
  }

  private readNumbers(start: number, end: number): Float64Array {
    const { source, numbers } = this;
    const { bytes } = source;
    let at = start;
    for (let index = 0; index < numbers.length; index++) {
      if (at >= end || !isDigit(bytes[at])) throw this.notANode(start);
      let number = 0;
      while (isDigit(bytes[at])) number = 10 * number + (bytes[at++] - ZERO);
      numbers[index] = number;
      at = source.skipSpace(at);
    }
    if (at < end) throw this.notANode(start);
    return numbers;
  }

  private takeState(start: number, state: number): void {
    if (state > MAX_STATE) throw this.source.error(start, `state ${state} is too high; states go up to ${MAX_STATE}`);
    this.highestState = Math.max(this.highestState, state);
  }

  private takeChild(start: number, child: number, level: number): void {
    if (child >= this.count) {
      throw this.source.error(start, `node ${this.count} refers to node ${child}, which does not come before it`);
    }
    if (this.levels[child] !== level - 1) {
      const found = `node ${child} has level ${this.levels[child]}`;
      throw this.source.error(start, `a node of level ${level} is made of nodes of level ${level - 1}, but ${found}`);
    }
    this.isChild[child] = 1;
  }
}
