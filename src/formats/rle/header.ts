// The header of an RLE file, such as `x = 3, y = 3, rule = B3/S23`, in the many forms that programs and people give it.
import { quote } from "../../base/text.js";
import { MAX_REACH } from "../../cells/tiles/builder.js";
import { findNamedRule } from "../../rules/named.js";
import type { Size } from "../format.js";
import { builtInRule } from "../reading/file-rule.js";
import type { SourceText } from "../reading/source-text.js";

export interface Header {
  readonly size: Size;
  readonly rule?: string;
  /** The fields that mean nothing here. */
  readonly ignored?: string;
  /** The offset at which the data may begin, which can be on the header's own line. */
  readonly end: number;
}

/** A weighted rule of range 500 has two million digits. */
const LONGEST_HEADER = 2 ** 22;
const SIZE_FIELDS = /^x\s*=\s*(-?\d+)[\s,]*y\s*=\s*(-?\d+)[\s,]*/i;
const KEY = /(?<=^|[\s,])([a-z]+)\s*=\s*/gi;
/** Where the pattern would be pasted, in older programs. */
const POSITION_KEY = /^[hv]$/i;
const RULE_KEY = /^r(ules?)?$/i;

export function readHeader(text: SourceText, at: number): Header {
  const line = text.slice(at, text.lineEnd(at, at + LONGEST_HEADER));
  const sizeFields = SIZE_FIELDS.exec(line);
  const length = sizeFields ? headerLength(line, sizeFields[0].length) : 0;
  const [beforeKeys, ...fields] = line.slice(sizeFields?.[0].length, length).split(KEY);
  if (!sizeFields || beforeKeys !== "") {
    throw text.error(at, `cannot read the header ${quote(line)}; write it like "x = 3, y = 3, rule = B3/S23"`);
  }
  const [width, height] = [sizeFields[1], sizeFields[2]].map((side) => Math.max(0, Number(side)));
  if (Math.max(width, height) > MAX_REACH) {
    throw text.error(at, "the header gives a size past the limit of 2^34 cells a side", "limit");
  }

  let rule: string | undefined;
  const ignored: string[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    const [key, value] = [fields[index], fields[index + 1].trim().replace(/\s*,$/, "")];
    if (RULE_KEY.test(key) && rule === undefined) rule = value;
    else if (!POSITION_KEY.test(key)) ignored.push(`${key} = ${value}`);
  }
  return {
    size: { width, height },
    rule: rule || undefined,
    ignored: ignored.join(", ") || undefined,
    end: line[length] === "#" ? text.lineEnd(at) : at + Buffer.byteLength(line.slice(0, length)),
  };
}

/** A comment or the data may share the header's line, as when a paste has lost its line breaks. */
function headerLength(line: string, from: number): number {
  let dataStart: number | undefined;
  let isValue = false;
  for (const { 0: word, index } of line.slice(from).matchAll(/\S+/g)) {
    if (word.startsWith("#")) return from + (dataStart ?? index);
    const [data] = word.split(/(?<=!)/, 1);
    const couldBeData: boolean = !isValue && /^[\d.boA-Xp-z$!]+$/.test(data);
    dataStart = couldBeData ? (dataStart ?? index) : undefined;
    if (dataStart !== undefined && /[$!]|\d[bo]/.test(data)) return from + dataStart;
    isValue = word.endsWith("=");
  }
  return line.length;
}

/**
 * The rule that a header's `rule` field starts with. Golly ends it at the first space, but people also type
 * "Day & Night" and "B3/S23:T20, 20". So it is the most words that make a rule, or else the first.
 */
export async function ruleAtStart(field: string): Promise<string> {
  const wordEnds = field.slice(0, 200).matchAll(/(?<![\s/:]),?\s+(?![\s,/:]|[BSC]?\d)/gi);
  const starts = [...wordEnds].map(({ index }) => field.slice(0, index));
  if (starts.length === 0) return field;
  const { spellingOfAlias } = await import("../../rules/aliases.js");
  const hasWordsAfterSuffix = (text: string) => /:.*\s[a-z]{2}/i.test(text);
  const isRule = (text: string) =>
    builtInRule(text) ?? findNamedRule(text.split(":")[0]) ?? spellingOfAlias(text.split(":")[0]);
  return [...starts, field].findLast((text) => !hasWordsAfterSuffix(text) && isRule(text)) ?? starts[0];
}
