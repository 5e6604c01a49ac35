// Reduces a table to a small decision graph for each line, which reads the counts in turn. Circuits are made of these.
// Most combinations of counts cannot occur, and the graphs are small only because they may say anything of those.
import type { Feature } from "./combinations.js";
import { CERTAIN, type CountTable, type TabulatedBehaviour } from "./table.js";

/** What a line does under a combination: NEVER, ALWAYS, or FIRST_THRESHOLD plus the index of one of its thresholds. */
export type Verdict = number;
export const NEVER = 0;
export const ALWAYS = 1;
export const FIRST_THRESHOLD = 2;

/** A verdict, or `~n` for node n. */
export type Link = number;

export interface DecisionNode {
  readonly feature: number;
  /** For each value of the feature. Null for a value that cannot occur here. */
  readonly links: readonly (Link | null)[];
}

export interface Line {
  readonly target: number;
  readonly root: Link;
  /** A node links only to later ones. */
  readonly nodes: readonly DecisionNode[];
  /** None is 0 or CERTAIN. */
  readonly thresholds: readonly number[];
  /** Lines that never apply to the same cell can share one comparison of the draws with thresholds. This numbers it. */
  readonly comparison: number;
}

/** A cell takes the first line whose verdict is ALWAYS, or is a threshold above its draw. */
export interface Decisions {
  readonly states: readonly number[];
  readonly features: readonly Feature[];
  readonly lines: readonly Line[];
  /** About how many gates they add to a circuit. */
  readonly gates: number;
}

/** A table without chance, whose circuit is small. */
export interface CountsTransition {
  readonly kind: "counts";
  readonly table: CountTable;
  readonly decisions: readonly Decisions[];
}

/** A table with chance. One that fills empty space, or is too large for a diagram, is run as such with no draws. */
export interface ChanceTransition {
  readonly kind: "chance";
  readonly table: CountTable;
  /** Absent if a circuit would be slower than looking each cell up in the table. */
  readonly decisions?: readonly Decisions[];
  readonly seed: number;
}

/** A count is 0 to 8. */
const VALUES = 9;
/** About how many gates a circuit needs for each count, each link, and each threshold. */
const GATES = { count: 35, link: 3, threshold: 8 };

export function gatesIn(all: readonly Decisions[]): number {
  return all.reduce((sum, { gates }) => sum + gates, 0);
}

/** Gives undefined if their circuit would have much over `mostGates` gates. */
export function decisionsOf({ behaviours }: CountTable, mostGates: number): Decisions[] | undefined {
  const counted = new Set<string>();
  let gatesLeft = mostGates;
  const all: Decisions[] = [];
  for (const behaviour of behaviours) {
    const { states, features, targets } = behaviour;
    const gatesBefore = gatesLeft;
    for (const count of features
      .filter(({ neighbours }) => neighbours.length > 1)
      .map((each) => JSON.stringify(each))) {
      if (!counted.has(count)) gatesLeft -= GATES.count;
      counted.add(count);
    }
    const tree = new CombinationTree(behaviour);
    const comparisons = comparisonsOf(behaviour);
    const lines: Line[] = [];
    for (const [line, target] of targets.entries()) {
      const { verdicts, thresholds } = verdictsOf(behaviour, line);
      gatesLeft -= GATES.threshold * thresholds.length;
      let best: Graph | undefined;
      for (const choice of verdicts) best = tree.graphOf(choice, best ? best.gates - 1 : gatesLeft) ?? best;
      if (!best) return undefined;
      gatesLeft -= best.gates;
      lines.push({ target, root: best.root, nodes: best.nodes, thresholds, comparison: comparisons[line] });
    }
    all.push({ states, features, lines, gates: gatesBefore - gatesLeft });
  }
  return all;
}

/**
 * A line's verdict for each combination. Where an earlier line is certain it does not matter, so there are two
 * choices: NEVER there suits a line with a condition, and ALWAYS one that takes whatever is left.
 */
function verdictsOf({ targets, combinations, thresholds }: TabulatedBehaviour, line: number) {
  const verdicts = [NEVER, ALWAYS].map((unreached) => new Int32Array(combinations.count).fill(unreached));
  const found = new Map<number, Verdict>();
  for (let combination = 0, at = line; combination < combinations.count; combination++, at += targets.length) {
    const [before, threshold] = [line === 0 ? 0 : thresholds[at - 1], thresholds[at]];
    if (before === CERTAIN) continue;
    let verdict = threshold === before ? NEVER : threshold === CERTAIN ? ALWAYS : found.get(threshold);
    if (verdict === undefined) {
      verdict = FIRST_THRESHOLD + found.size;
      found.set(threshold, verdict);
    }
    verdicts[0][combination] = verdicts[1][combination] = verdict;
  }
  return { verdicts, thresholds: [...found.keys()] };
}

/** A line shares the comparison of the line above, unless a cell may need a threshold from it and from one that has it. */
function comparisonsOf({ targets, thresholds }: TabulatedBehaviour): number[] {
  const latestRival = targets.map(() => -1);
  for (let first = 0; first < thresholds.length; first += targets.length) {
    for (let line = 0, before = 0, rival = -1; line < targets.length; before = thresholds[first + line++]) {
      if (thresholds[first + line] === before || thresholds[first + line] === CERTAIN) continue;
      latestRival[line] = Math.max(latestRival[line], rival);
      rival = line;
    }
  }
  let [comparison, firstLine] = [0, 0];
  return latestRival.map((rival, line) => {
    if (rival >= firstLine) [comparison, firstLine] = [comparison + 1, line];
    return comparison;
  });
}

const MIXED = -1;

interface Graph extends Pick<Line, "root" | "nodes"> {
  readonly gates: number;
}

/** The combinations, branching on each feature in turn. A branch at the full depth is a combination's number. */
class CombinationTree {
  /** For each depth, `children[branch * VALUES + value]` is a branch at the next depth, or -1. */
  private readonly children: number[][];
  /** For each depth, the parent of each branch at the next. */
  private readonly parents: number[][];
  /** For each depth, how many combinations each branch has. */
  private readonly sizes: number[][];

  constructor({ features, combinations }: TabulatedBehaviour) {
    this.children = features.map(() => []);
    this.parents = features.map(() => []);
    this.sizes = features.map(() => []);
    for (let combination = 0; combination < combinations.count; combination++) {
      for (let depth = 0, branch = 0; depth < features.length; depth++) {
        const [children, sizes] = [this.children[depth], this.sizes[depth]];
        if (branch === sizes.length) {
          sizes.push(0);
          for (let value = 0; value < VALUES; value++) children.push(-1);
        }
        sizes[branch]++;
        const at = branch * VALUES + combinations.values[combination * features.length + depth];
        if (children[at] < 0) children[at] = this.parents[depth].push(branch) - 1;
        branch = children[at];
      }
    }
  }

  /** Works down from the root. A branch needs no node of its own if a larger one agrees with all that it says. */
  graphOf(verdicts: Int32Array, mostGates: number): Graph | undefined {
    const shared = this.sharedVerdicts(verdicts);
    const nodes: DecisionNode[] = [];
    let kept: number[] = [];
    let firstNode = 0;
    const linkTo = (branch: number, depth: number): Link => {
      if (shared[depth][branch] !== MIXED) return shared[depth][branch];
      const like = kept.findIndex((other) => this.covers(shared, other, branch, depth));
      return ~(firstNode + (like >= 0 ? like : kept.push(branch) - 1));
    };

    const root = linkTo(0, 0);
    let gates = 0;
    for (let depth = 0; kept.length > 0; depth++) {
      const rows = kept.map((branch) => this.children[depth].slice(branch * VALUES, (branch + 1) * VALUES));
      const sizes = this.sizes[depth + 1];
      const branches = rows.flat().filter((branch) => branch >= 0);
      if (sizes) branches.sort((a, b) => sizes[b] - sizes[a]);
      [firstNode, kept] = [firstNode + kept.length, []];
      const links = new Map<number, Link>();
      for (const branch of branches) {
        links.set(branch, linkTo(branch, depth + 1));
        if (gates + GATES.link * kept.length > mostGates) return undefined;
      }
      for (const row of rows) {
        const node = { feature: depth, links: row.map((branch) => links.get(branch) ?? null) };
        const ways = new Set(node.links.filter((link) => link !== null));
        if (ways.size > 1) gates += GATES.link * (ways.size - Number(ways.has(NEVER)));
        nodes.push(node);
      }
    }
    return gates > mostGates ? undefined : { root, nodes, gates };
  }

  /** For each depth and branch, the verdict that all its combinations have, or MIXED. */
  private sharedVerdicts(verdicts: Int32Array): Int32Array[] {
    const shared = [verdicts];
    for (let depth = this.children.length - 1; depth >= 0; depth--) {
      const [later, parents] = [shared[0], this.parents[depth]];
      const own = new Int32Array(this.sizes[depth].length);
      for (let child = 0; child < later.length; child++) own[parents[child]] = later[child];
      for (let child = 0; child < later.length; child++)
        if (own[parents[child]] !== later[child]) own[parents[child]] = MIXED;
      shared.unshift(own);
    }
    return shared;
  }

  /** Whether the graph for a branch gives the right verdict for every combination of another. */
  private covers(shared: Int32Array[], branch: number, other: number, depth: number): boolean {
    if (shared[depth][branch] !== MIXED) return shared[depth][branch] === shared[depth][other];
    const children = this.children[depth];
    for (let value = 0; value < VALUES; value++) {
      const child = children[branch * VALUES + value];
      const otherChild = children[other * VALUES + value];
      if (otherChild >= 0 && (child < 0 || !this.covers(shared, child, otherChild, depth + 1))) return false;
    }
    return true;
  }
}
