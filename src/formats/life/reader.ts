// Life 1.05 (blocks of `.` and `*`, each placed by `#P x y`) and Life 1.06 (`x y` pairs).
import { quote } from "../../base/text.js";
import { DescriptionBuilder } from "../description.js";
import { DEFAULT_RULE, type PatternFile } from "../format.js";
import { FarCells } from "../reading/far-cells.js";
import { type Line, offsetOf, SourceText } from "../reading/source-text.js";

const PAIR = /^([+-]?\d+)(?:\s*,\s*|\s+)([+-]?\d+)$/;

export function readLife(bytes: Uint8Array): PatternFile {
  return new LifeReader(new SourceText(bytes)).read();
}

class LifeReader {
  private readonly description = new DescriptionBuilder();
  private readonly cells = new FarCells();
  private rule?: string;
  private hasCells = false;
  private isVersion106 = false;
  /** Where the next row of the current block goes. */
  private block?: [x: number, y: number];

  constructor(private readonly text: SourceText) {}

  read(): PatternFile {
    const warnings: string[] = [];
    for (const line of this.text.trimmedLines()) {
      const content = line.text;
      if (/^#Life\s*1\.0\d/i.test(content)) {
        if (this.hasCells) {
          warnings.push(this.text.secondPattern(line.start));
          break;
        }
        this.isVersion106 = content.includes("1.06");
      } else if (content.startsWith("#")) {
        this.readHashLine(line);
      } else {
        this.readCells(line);
      }
    }
    const cells = this.cells.build();
    return { ...this.description.build(), cells, isPlaced: true, rule: this.rule, warnings };
  }

  private readHashLine(line: Line): void {
    const content = line.text;
    const [, key = "", value = ""] = /^#([PNR])(?:\s+|$|(?=[\d/-]))(.*)/is.exec(content) ?? [];
    if (/p/i.test(key)) {
      const pair = PAIR.exec(value || "0 0");
      if (!pair) throw this.text.error(line.start, `cannot read ${quote(content)}; write it like "#P -2 5"`);
      this.block = this.cells.measure(pair[1], pair[2]);
    } else if (/r/i.test(key)) {
      this.rule = value || this.rule;
    } else if (key && !value) {
      this.rule = DEFAULT_RULE;
    } else {
      this.description.addHashLine(content);
    }
  }

  private readCells(line: Line): void {
    const content = line.text;
    this.hasCells = true;
    const pair = PAIR.exec(content);
    if (pair) {
      const [x, y] = this.cells.measure(pair[1], pair[2]);
      this.fill(x, y, 1, line);
      return;
    }
    const stray = content.search(/[^.*Oo]/);
    if (stray >= 0 && this.isVersion106) {
      throw this.text.error(line.start, `${quote(content)} is not a cell; write two whole numbers, as in "-1 4"`);
    }
    if (stray >= 0) throw this.text.stray(offsetOf(line, stray), "Life 1.05", "rows hold . (empty) and * (alive)");
    this.block ??= this.cells.measure("0", "0");
    const [x, y] = this.block;
    for (const run of content.matchAll(/[^.]+/g)) this.fill(x + run.index, y, run[0].length, line);
    this.block[1]++;
  }

  private fill(x: number, y: number, length: number, line: Line): void {
    try {
      this.cells.builder.fill(x, y, length, 1);
    } catch (error) {
      throw this.text.located(line.start, error);
    }
  }
}
