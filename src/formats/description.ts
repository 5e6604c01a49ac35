// What files say about a pattern besides its cells, in the `#` lines that RLE and macrocell share.
import { LifeError } from "../base/error.js";
import { printable } from "../base/text.js";
import type { PlainEdge } from "../pattern/grid.js";
import { gridSuffix } from "../pattern/grid-suffix.js";
import type { Description, Pattern } from "../pattern/pattern.js";
import { modelComments } from "./model-comments.js";

export const EDGES_GOLLY_LACKS = ["mirror", "border"] as const;

const edgeComment = (edge: PlainEdge) => `life: --edge ${edge}`;

const MAX_COMMENTS = 250_000;

export function checkCommentCount(count: number): void {
  if (count > MAX_COMMENTS) throw new LifeError("limit", `it has more than the limit of ${MAX_COMMENTS} comment lines`);
}

/** Gathers a file's name, author and comments. A second name or author is kept as a comment. */
export class DescriptionBuilder {
  private readonly labelled: { name?: string; author?: string } = {};
  private readonly comments: string[] = [];
  private lineCount = 0;

  add(field: "name" | "author" | "comment", text: string): void {
    checkCommentCount(++this.lineCount);
    const line = printable(text).trimEnd();
    if (field === "comment" || this.labelled[field] !== undefined) this.comments.push(line);
    else if (line !== "") this.labelled[field] = line.trimStart();
  }

  /** Takes `#N name`, `#O author`, and any other `#` line as a comment. */
  addHashLine(line: string): void {
    const [, key = "", text] = /^#(?:([CDNO])(?:\s|$)| )?(.*)/is.exec(line.trim()) ?? ["", "", line];
    this.add(/n/i.test(key) ? "name" : /o/i.test(key) ? "author" : "comment", text);
  }

  build(): Description {
    return { ...this.labelled, comments: this.comments };
  }
}

/** The rule as a file's header gives it. */
export function ruleWithGrid({ rule, grid }: Pattern): string {
  return rule.id + gridSuffix(grid);
}

/** The `#N`, `#O` and `#C` lines, without line breaks. The last carry a model, and an edge that the grid suffix cannot. */
export function hashLines({ name, author, comments, rule, grid }: Pattern): string[] {
  const edges = EDGES_GOLLY_LACKS.filter((edge) => edge === grid.edge).map(edgeComment);
  return [
    ...(name ? [`#N ${name}`] : []),
    ...(author ? [`#O ${author}`] : []),
    ...[...comments, ...modelComments(rule), ...edges].map((comment) => `#C ${comment}`),
  ].map((line) => printable(line).trimEnd());
}

/** Parts the comment that names an edge from the comments that people wrote. */
export function splitEdgeComment(all: readonly string[]): { edge?: PlainEdge; comments: string[] } {
  const edgeOf = (comment: string) => EDGES_GOLLY_LACKS.find((edge) => comment.trim() === edgeComment(edge));
  return { edge: all.map(edgeOf).findLast(Boolean), comments: all.filter((comment) => !edgeOf(comment)) };
}
