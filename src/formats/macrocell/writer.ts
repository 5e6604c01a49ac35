import { maxOf } from "../../base/arithmetic.js";
import { boundsOf, nodesByLevel } from "../../cells/quadtree/measure.js";
import {
  checkLevel,
  childOf,
  LEAF_LEVEL,
  leafRow,
  type Quadtree,
  sideOf,
  slotCount,
  slotOf,
  stateAt,
} from "../../cells/quadtree/nodes.js";
import { cropped, reframed } from "../../cells/quadtree/reframe.js";
import { TreeCells } from "../../cells/quadtree/tree-cells.js";
import type { Pattern } from "../../pattern/pattern.js";
import { gollyAlgorithmOf } from "../caveats.js";
import { hashLines, ruleWithGrid } from "../description.js";
import type { Chunks, Writer } from "../format.js";
import { CHUNK_SIZE } from "../written-area.js";

const PICTURE_LEVEL = 3;
const PICTURE_SIDE = 8;
const MAX_SHARED = 2 ** 20;

export const writeMacrocell: Writer = (pattern, { view } = {}) => {
  const { tree } = TreeCells.from(pattern.cells);
  return chunks(pattern, aroundOrigin(view ? cropped(tree, view) : tree));
};

/** The format has no position: a root's middle is always at (0, 1). */
function aroundOrigin(tree: Quadtree): Quadtree {
  const { x, y, width, height } = boundsOf(tree);
  const reach = [-x, x + width, 1n - y, y + height - 1n].reduce(maxOf);
  const level = Math.max(LEAF_LEVEL, (reach - 1n).toString(2).length + 1);
  checkLevel(level);
  return reframed(tree, -sideOf(level - 1), 1n - sideOf(level - 1), level);
}

function* chunks(pattern: Pattern, tree: Quadtree): Chunks {
  const generation = pattern.generation === 0n ? [] : [`#G ${pattern.generation}`];
  yield `${["[M2] (life)", `#R ${ruleWithGrid(pattern)}`, ...generation, ...hashLines(pattern)].join("\n")}\n`;

  const lines = new NodeLines(tree, gollyAlgorithmOf(pattern.rule) === "HashLife");
  for (const [height, nodes] of nodesByLevel(tree).entries()) {
    for (const node of nodes) {
      lines.add(node, LEAF_LEVEL + height);
      if (lines.text.length >= CHUNK_SIZE) yield lines.take();
    }
  }
  if (lines.text !== "") yield lines.take();
}

/** Writes and numbers the lines for nodes, which come children first. */
class NodeLines {
  text = "";
  private count = 0;
  private readonly numbers: Int32Array;
  /** The format's leaves are smaller than the tree's, so the parts of ours have to be shared here. */
  private readonly smallNodes = new Map<string, number>();

  constructor(
    private readonly tree: Quadtree,
    /** Only Golly's HashLife reads 8×8 pictures. Its other algorithms need 2×2 leaves, even for two states. */
    private readonly hasPictures: boolean,
  ) {
    this.numbers = new Int32Array(slotCount(tree));
  }

  add(node: number, level: number): void {
    const children =
      level === LEAF_LEVEL
        ? this.quartersOf(node, level, 0, 0)
        : [0, 1, 2, 3].map((quadrant) => this.numbers[slotOf(childOf(this.tree, node, quadrant))]);
    this.numbers[slotOf(node)] = this.write(`${level} ${children.join(" ")}`);
  }

  take(): string {
    const { text } = this;
    this.text = "";
    return text;
  }

  /** The numbers that stand for the four quarters of a square within a leaf. */
  private quartersOf(leaf: number, level: number, x: number, y: number): number[] {
    const half = 1 << (level - 1);
    return [0, 1, 2, 3].map((quadrant) =>
      this.numberOf(leaf, level - 1, x + (quadrant & 1) * half, y + (quadrant >> 1) * half),
    );
  }

  private numberOf(leaf: number, level: number, x: number, y: number): number {
    if (level === 0) return stateAt(this.tree, leaf, x, y);
    if (this.hasPictures && level === PICTURE_LEVEL) return this.share(this.pictureOf(leaf, x, y));
    const quarters = this.quartersOf(leaf, level, x, y);
    return this.share(quarters.some(Boolean) ? `${level} ${quarters.join(" ")}` : "");
  }

  /** Without the dead cells that end a row, or the empty rows at the bottom. */
  private pictureOf(leaf: number, x: number, y: number): string {
    let picture = "";
    let shown = 0;
    for (let line = 0; line < PICTURE_SIDE; line++) {
      const row = (leafRow(this.tree, leaf, y + line, 0) >> x) & 0xff;
      for (let cells = row; cells !== 0; cells >>= 1) picture += cells & 1 ? "*" : ".";
      picture += "$";
      if (row !== 0) shown = picture.length;
    }
    return picture.slice(0, shown);
  }

  private share(line: string): number {
    if (line === "") return 0;
    let number = this.smallNodes.get(line);
    if (number === undefined) {
      // Sharing only shortens the file, so the memory for it can be capped.
      if (this.smallNodes.size === MAX_SHARED) this.smallNodes.clear();
      number = this.write(line);
      this.smallNodes.set(line, number);
    }
    return number;
  }

  private write(line: string): number {
    this.text += `${line}\n`;
    return ++this.count;
  }
}
