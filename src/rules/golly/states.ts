// A table's `@NAMES` and `@COLORS`. As in Golly, lines that say nothing valid are skipped.
import { printable } from "../../base/text.js";
import { nthHue } from "../colours.js";
import { ALIVE, EMPTY, type Rgb, type State } from "../rule.js";
import type { Section } from "./sections.js";

const LONGEST_NAME = 80;

export function statesOf(count: number, nameSection?: Section, colourSection?: Section): State[] {
  const names = readNames(nameSection?.lines ?? []);
  const colours = readColours(colourSection?.lines ?? [], count);
  return Array.from({ length: count }, (_, state) => {
    const plain = plainState(state, count);
    return { ...plain, name: names.get(state) ?? plain.name, colour: colours.get(state) ?? plain.colour };
  });
}

function plainState(state: number, count: number): State {
  if (state === 0) return EMPTY;
  if (count === 2) return ALIVE;
  return { name: `state ${state}`, colour: nthHue(state - 1), isPopulation: true };
}

function readNames(lines: readonly string[]): Map<number, string> {
  const names = new Map<number, string>();
  for (const line of lines) {
    const [, state, name] = /^\s*(\d+)\s+(\S.*)/s.exec(line) ?? [];
    if (name) names.set(Number(state), printable(name.slice(0, LONGEST_NAME).trim()));
  }
  return names;
}

/** A line is a state and its colour, or two colours between which all the live states are spread. */
function readColours(lines: readonly string[], count: number): Map<number, Rgb> {
  const colours = new Map<number, Rgb>();
  for (const line of lines) {
    const numbers = (/^[\d\s,]*/.exec(line)?.[0].match(/\d+/g) ?? []).map((word) => Math.min(Number(word), 256));
    const rgb = (channel: (index: number) => number): Rgb => {
      const [red, green, blue] = [0, 1, 2].map((index) => Math.min(Math.round(channel(index)), 255));
      return [red, green, blue];
    };
    if (numbers.length >= 6) {
      for (let state = 1; state < count; state++) {
        const share = (state - 1) / Math.max(count - 2, 1);
        colours.set(
          state,
          rgb((index) => numbers[index] + share * (numbers[index + 3] - numbers[index])),
        );
      }
    } else if (numbers.length >= 4) {
      colours.set(
        numbers[0],
        rgb((index) => numbers[index + 1]),
      );
    }
  }
  return colours;
}
