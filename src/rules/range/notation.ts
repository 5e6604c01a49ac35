// The three ways to write a Larger than Life rule:
//   MCell's   R5,C0,M1,S34..58,B34..45,NM
//   Evans's   5,34,45,34,58                  the range, then birth and survival, with the middle cell counted
//   HROT      R3,C2,S0,7-12,B8,12,N2         lists of counts, never with the middle cell
import { badRule } from "../lookup/from-table.js";
import { MAX_STATES } from "../rule.js";
import { type Counts, countsIn, type Span } from "./counts.js";
import { MAX_RANGE, NEIGHBOURHOODS } from "./neighbourhoods.js";

/** What a rule's string says. */
export interface Notation {
  readonly range: number;
  readonly states: number;
  /** M: whether a live cell adds 1 to its own count. HROT has no M. */
  readonly middle?: 0 | 1;
  readonly survival: Counts;
  readonly birth: Counts;
  /** A key of NEIGHBOURHOODS. */
  readonly symbol: string;
  /** What follows the symbol of a weighted or custom neighbourhood: its cells, its states' weights, and H or L. */
  readonly digits: string;
  readonly stateDigits: string;
  readonly gridLetter: string;
}

const EVANS = /^(\d+),(\d+),(\d+),(\d+),(\d+)$/;
const FIELDS = /^R(\d+),C(\d+)(?:,M([01]))?,S([^B]*),B([^N]*?)(?:,N(.*)|,)?$/;
const SPAN = /^(\d+)(?:(?:-|\.\.)(\d+))?$/;
const DETAILS = /^([\dA-F]*)(?:,([\dA-F]*))?([HL]?)$/;

/** Gives undefined for text that is not of this family, and throws for a broken member of it. */
export function readNotation(text: string): Notation | undefined {
  const compact = text.replace(/\s*,\s*/g, ",").toUpperCase();
  if (!/^R?\d+,/.test(compact)) return undefined;
  const fields = FIELDS.exec(compact.replace(EVANS, "R$1,C0,M1,S$4..$5,B$2..$3,NM"));
  if (!fields) {
    throw badRule(
      text,
      "write Larger than Life like R5,C0,M1,S34..58,B34..45,NM or R2,C0,S6-9,12,B7-8 or 5,34,45,34,58",
    );
  }
  const [range, states] = [Number(fields[1]), Math.max(2, Number(fields[2]))];
  if (states > MAX_STATES) throw badRule(text, `C, the number of states, is at most ${MAX_STATES}`);
  const [survival, birth] = [readCounts(text, "S", fields[4]), readCounts(text, "B", fields[5])];
  const notation = { range, states, survival, birth, ...readNeighbourhood(text, fields[6] ?? "M", range, states) };
  if (fields[3] === undefined) return notation;

  if (survival.length !== 1 || birth.length !== 1) {
    throw badRule(text, "with M, S and B are one span each, such as S34..58; to give lists, leave M out");
  }
  if (fields[3] === "0") return { ...notation, middle: 0 };
  // Golly refuses S0 with M1, where a live cell counts itself. MCell allows it.
  const [[least, most]] = survival;
  if (most === 0) throw badRule(text, "with M1 a live cell counts itself, so S starts at 1");
  return { ...notation, middle: 1, survival: [[Math.max(least, 1), most]] };
}

function readCounts(text: string, letter: string, list: string): Counts {
  const readSpan = (item: string): Span => {
    const [, least, most = least] = SPAN.exec(item) ?? [];
    if (least === undefined) throw badRule(text, `${letter} takes counts and spans of counts, such as ${letter}2,5-9`);
    if (Number(least) > Number(most)) throw badRule(text, `a span of ${letter} must go from low to high`);
    return [Number(least), Number(most)];
  };
  return list === "" ? [] : countsIn(list.split(",").map(readSpan));
}

function readNeighbourhood(text: string, field: string, range: number, states: number) {
  const symbol = field.slice(0, 1);
  if (!Object.hasOwn(NEIGHBOURHOODS, symbol)) {
    throw badRule(text, `after N comes a neighbourhood, one of ${Object.keys(NEIGHBOURHOODS).join(" ")}`);
  }
  const { name, maxRange = MAX_RANGE, digitCounts } = NEIGHBOURHOODS[symbol];
  if (range < 1 || range > maxRange) throw badRule(text, `the range of a ${name} neighbourhood is 1 to ${maxRange}`);
  if (!digitCounts && field !== symbol) throw badRule(text, `nothing may follow N${symbol}`);

  const [, digits = "", stateDigits = "", gridLetter = ""] = DETAILS.exec(field.slice(1)) ?? [];
  const lengths = digitCounts?.(range) ?? [0];
  if (!lengths.includes(digits.length)) {
    throw badRule(text, `at range ${range}, N${symbol} takes ${lengths.join(" or ")} hexadecimal digits`);
  }
  if (stateDigits && symbol !== "W") throw badRule(text, "only a weighted neighbourhood (NW) may weigh states");
  if (stateDigits && stateDigits.length !== states) {
    throw badRule(text, `the weights of its ${states} states take ${states} hexadecimal digits`);
  }
  return { symbol, digits, stateDigits, gridLetter };
}

/** As Golly writes it: HROT stays HROT, and the other two become MCell's. */
export function writeNotation(notation: Notation): string {
  const { range, states, middle, survival, birth, symbol, digits, stateDigits, gridLetter } = notation;
  const start = `R${range},C${states === 2 ? 0 : states}`;
  const end = `,N${symbol}${digits}${stateDigits && ","}${stateDigits}${gridLetter}`;
  if (middle !== undefined) return `${start},M${middle},S${survival[0].join("..")},B${birth[0].join("..")}${end}`;
  const list = (counts: Counts) => counts.map(([least, most]) => (least === most ? least : `${least}-${most}`));
  return `${start},S${list(survival)},B${list(birth)}${symbol === "M" ? "" : end}`;
}
