// Life 1.05 (blocks of `.` and `*`, each placed by `#P x y`) and Life 1.06 (`x y` pairs).
import { LifeError } from "../../base/error.js";
import { quote } from "../../base/text.js";
import { TileBuilder } from "../../cells/tiles/builder.js";
import { DescriptionBuilder } from "../description.js";
import type { PatternFile } from "../format.js";
import { contentStart, type Line, offsetOf, SourceText } from "../source-text.js";

const PAIR = /^([+-]?\d+)(?:\s*,\s*|\s+)([+-]?\d+)$/;
const EXACT_DIGITS = 15;

export function readLife105(bytes: Uint8Array): PatternFile {
  return new LifeReader(new SourceText(bytes)).read();
}

class LifeReader {
  private readonly description = new DescriptionBuilder();
  private readonly builder = new TileBuilder();
  private rule?: string;
  private hasCells = false;
  private isVersion106 = false;
  /** Cells are measured from the first position in the file, so that they may lie at any distance. */
  private origin?: { x: bigint; y: bigint; nearX: number; nearY: number; isNear: boolean };
  /** Where the next row of the current block goes. */
  private block?: [x: number, y: number];

  constructor(private readonly text: SourceText) {}

  read(): PatternFile {
    const warnings: string[] = [];
    for (const line of this.text.lines()) {
      const content = line.text.trim();
      if (/^#Life\s*1\.0\d/i.test(content)) {
        if (this.hasCells) {
          warnings.push(this.text.secondPattern(contentStart(line)));
          break;
        }
        this.isVersion106 = content.includes("1.06");
      } else if (content.startsWith("#")) {
        this.readHashLine(content, line);
      } else if (content !== "") {
        this.readCells(content, line);
      }
    }
    const cells = this.builder.build(this.origin?.x, this.origin?.y);
    return { ...this.description.build(), cells, isPlaced: true, rule: this.rule, warnings };
  }

  private readHashLine(content: string, line: Line): void {
    const [, key = "", value = ""] = /^#([PNR])(?:\s+|$|(?=[\d/-]))(.*)/is.exec(content) ?? [];
    if (/p/i.test(key)) {
      const pair = PAIR.exec(value || "0 0");
      if (!pair) throw this.text.error(contentStart(line), `cannot read ${quote(content)}; write it like "#P -2 5"`);
      this.block = this.measure(pair[1], pair[2]);
    } else if (/r/i.test(key)) {
      this.rule = value || this.rule;
    } else if (key && !value) {
      this.rule = "B3/S23";
    } else {
      this.description.addHashLine(content);
    }
  }

  private readCells(content: string, line: Line): void {
    this.hasCells = true;
    const pair = PAIR.exec(content);
    if (pair) {
      const [x, y] = this.measure(pair[1], pair[2]);
      this.fill(x, y, 1, line);
      return;
    }
    const stray = content.search(/[^.*Oo]/);
    if (stray >= 0 && this.isVersion106) {
      throw this.text.error(
        contentStart(line),
        `${quote(content)} is not a cell; write two whole numbers, as in "-1 4"`,
      );
    }
    if (stray >= 0) {
      const offset = offsetOf(line, line.text.indexOf(content) + stray);
      throw this.text.stray(offset, "Life 1.05", "rows hold . (empty) and * (alive)");
    }
    this.block ??= this.measure("0", "0");
    const [x, y] = this.block;
    for (const run of content.matchAll(/[^.]+/g)) this.fill(x + run.index, y, run[0].length, line);
    this.block[1]++;
  }

  private measure(x: string, y: string): [x: number, y: number] {
    const isNear = x.length <= EXACT_DIGITS && y.length <= EXACT_DIGITS;
    this.origin ??= { x: BigInt(x), y: BigInt(y), nearX: Number(x), nearY: Number(y), isNear };
    const { origin } = this;
    if (isNear && origin.isNear) return [Number(x) - origin.nearX, Number(y) - origin.nearY];
    return [Number(BigInt(x) - origin.x), Number(BigInt(y) - origin.y)];
  }

  private fill(x: number, y: number, length: number, line: Line): void {
    try {
      this.builder.fill(x, y, length, 1);
    } catch (error) {
      throw error instanceof LifeError ? this.text.error(contentStart(line), error.message, error.code) : error;
    }
  }
}
