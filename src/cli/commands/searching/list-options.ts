// The options of `life odds` and `life sweep` that take lists. They share one value, which keeps their order.
import type { Option } from "commander";
import { demand } from "../../../base/error.js";
import { quote } from "../../../base/text.js";
import type { List } from "../../../search/lists.js";
import { nonEmpty, suggesting, valued } from "../../options/declare.js";
import { rulePath } from "../../options/patterns.js";
import { parseDensity, parseMix, parseNumber } from "../../options/values.js";

/** No job takes nearly so many. It only keeps a mistyped step from filling the memory. */
const MOST_STEPS = 1e6;

/** An option that adds to `lists`. Given twice, it makes its own list longer. */
function listing(option: Option): Option {
  const parse = option.parseArg as (text: string, earlier: unknown) => List;
  const keyOf = (list: List) => (list.option === "set" ? `set ${list.name.toLowerCase()}` : list.option);
  option.argParser((text, earlier: readonly List[] = []) => {
    const list = parse(text, undefined);
    const same = earlier.find((other) => keyOf(other) === keyOf(list));
    if (!same) return [...earlier, list];
    return earlier.map((other) =>
      other === same ? ({ ...same, values: [...same.values, ...list.values] } as List) : other,
    );
  });
  return Object.assign(option, { attributeName: () => "lists" });
}

/** Items with commas between. `parse` may make several values of one item. */
function parseList<Value>(text: string, parse: (item: string) => readonly (Value | undefined)[]): Value[] | undefined {
  const values = text.split(",").flatMap((item) => parse(item.trim()));
  return values.includes(undefined) ? undefined : (values as Value[]);
}

/** Each item is a number, or FROM:TO:STEP. */
function parseNumbers(text: string, parse: (text: string) => number | undefined): number[] | undefined {
  return parseList(text, (item) => {
    const parts = item.split(":").map((part) => parse(part.trim()));
    const [from, to, step] = parts;
    if (parts.length === 1) return parts;
    return parts.length === 3 && from !== undefined && to !== undefined && step
      ? stepsOf(item, from, to, Math.abs(step))
      : [undefined];
  });
}

/** Upwards or downwards. Each is rounded to the decimals that were typed, so that 0.1 + 0.2 is 0.3. */
function stepsOf(text: string, from: number, to: number, step: number): number[] {
  const decimalsOf = (value: number) => {
    const [digits, exponent] = value.toExponential().split("e");
    return digits.replace(/\D/g, "").length - 1 - Number(exponent);
  };
  const decimals = Math.max(0, ...[from, to, step].map(decimalsOf));
  const scaled = (value: number) =>
    Math.round(Number(value.toExponential().replace(/e(.*)/, (_, exponent) => `e${Number(exponent) + decimals}`)));
  const [first, span, stride] = [scaled(from), scaled(to) - scaled(from), scaled(step)];
  const count = Math.floor(Math.abs(span) / stride) + 1;
  demand(count <= MOST_STEPS, `${quote(text)} has over ${MOST_STEPS} values; take a larger step`);
  demand(count > 1 || span === 0, `the step of ${quote(text)} is past its end; a list is FROM:TO:STEP, like 0:1:0.1`);
  return Array.from({ length: count }, (_, index) =>
    Number(`${BigInt(first + Math.sign(span) * index * stride)}e-${decimals}`),
  );
}

export const listOptions = (): Option[] => [
  listing(
    valued(
      "--set <name=list>",
      "values for a model's parameter, as 0.1,0.2 or FROM:TO:STEP; may be repeated",
      (text) => {
        const [, name, list = ""] = /^\s*([^=\s]+)\s*=(.*)$/.exec(text) ?? [];
        const values = parseNumbers(list, parseNumber);
        return values && { option: "set", name, values };
      },
      "a name and its values, like infection=0.1,0.2, or infection=0:0.2:0.05 for 0 to 0.2 in steps of 0.05",
    ),
  ),
  listing(
    valued(
      "--density <list>",
      "shares of a soup's cells that are alive (default: 0.5)",
      (text) => {
        const values = parseNumbers(text, parseDensity);
        return values && { option: "density", values };
      },
      "one or more values from 0 to 1, like 0.2,0.5 or 0:1:0.1",
    ),
  ),
  listing(
    valued(
      "--mix <A:B,…>",
      "shares of a soup's species (default: equal)",
      (text) => {
        const values = parseList(text, (item) => [parseMix(item)]);
        return values && { option: "mix", values };
      },
      "one or more values like 1:1,3:2",
    ),
  ),
];

export function ruleListOptions(): Option[] {
  const parse = (text: string) => nonEmpty(text) && { option: "rule", values: [text] };
  const help = "a name, a rule string, a file, or a range such as B3/S23..B38/S238; may be repeated";
  return [
    suggesting("rules", listing(valued("-r, --rules <rule>", help, parse, "a rule"))),
    listing(valued("--rule <rule>", "", parse, "a rule")).hideHelp(),
    rulePath(),
  ];
}
