import type { Rule } from "./rule.js";

export interface NamedRule {
  readonly name: string;
  readonly id: string;
  readonly aliases: readonly string[];
  readonly about: string;
}

function named(name: string, id: string, about: string, ...aliases: string[]): NamedRule {
  return { name, id, about, aliases };
}

/** The rules that `parseRule` reads by name. The build assembles their kernels ahead of time. */
export const NAMED_RULES: readonly NamedRule[] = [
  named(
    "conway",
    "B3/S23",
    "John Conway's Game of Life",
    "life",
    "conways-life",
    "game-of-life",
    "conways-game-of-life",
  ),
  named("invasion", "Invasion", "Red and blue fight for territory, around walls", "invasion2-3"),
  named("invasion2-4", "Invasion2-4", "Like invasion, but a colour also takes a cell with four neighbours"),
  named("immigration", "Immigration", "Life in two colours; a newborn takes after most of its parents"),
  named("highlife", "B36/S23", "Much like Life, with a small replicator"),
  named("day-and-night", "B3678/S34678", "Live and dead regions behave alike", "day-night"),
  named("seeds", "B2/S", "Every cell dies at once, yet most patterns explode"),
  named("life-without-death", "B3/S012345678", "Nothing dies; blots grow and send out ladders"),
  named("34-life", "B34/S34", "Small oscillators; larger patterns explode"),
  named("diamoeba", "B35678/S5678", "Solid diamonds with restless edges"),
  named("longlife", "B345/S5", "Oscillators of very long period"),
  named("serviettes", "B234/S", "Symmetric patterns grow into lace", "persian-rug"),
  named("replicator", "B1357/S1357", "Every pattern copies itself"),
  named("fredkin", "B1357/S02468", "Every pattern copies itself, and keeps the original"),
  named("morley", "B368/S245", "Slow ships and a common puffer", "move"),
  named("plow-world", "B378/S012345678", "Nothing dies; fronts plough through empty space"),
  named("antilife", "B0123478/S01234678", "Life with live and dead swapped"),
  named("2x2", "B36/S125", "Patterns of 2x2 blocks stay made of blocks"),
  named("coral", "B3/S45678", "Slow growth with a coral texture"),
  named("gnarl", "B1/S1", "One cell grows into a gnarled square"),
  named("maze", "B3/S12345", "Grows a maze"),
  named("mazectric", "B3/S1234", "Grows a maze of longer corridors"),
  named("anneal", "B4678/S35678", "Cells follow most of their neighbours, but lose close votes; blobs grow smooth"),
  named("drylife", "B37/S23", "Life with one more way to be born"),
  named("tlife", "B3/S2-i34q", "A cousin of Life in which a T of four cells flies"),
  named("just-friends", "B2-a/S12", "Two parents give birth, unless they touch"),
  named("leaplife", "B2n3/S23-q", "A cousin of Life with a small ship that moves like a knight"),
  named("brians-brain", "/2/3", "Cells fire and then rest; almost everything moves"),
  named("star-wars", "345/2/4", "Fixed structures that fire ships"),
  named("frogs", "12/34/3", "Small shapes that hop"),
  named("fireworks", "2/13/21", "Bursts with long, fading trails"),
  named(
    "bugs",
    "R5,C0,M1,S34..58,B34..45,NM",
    "Bosco's rule, which looks 5 cells away: hollow bugs glide and collide",
    "bosco",
    "boscos-rule",
  ),
  named("waffle", "R7,C0,M1,S100..200,B75..170,NM", "Cells look 7 cells away, and a disc sends out rings of lace"),
  named("life-history", "LifeHistory", "Life that keeps a trail of every cell that has lived", "historical-life"),
];

/** The built-in rules that only `findRule` gives. */
const NAMED_TABLES: readonly NamedRule[] = [
  named("wireworld", "WireWorld", "Electrons run along wires, through diodes and logic gates"),
  named("langtons-ant", "Langtons-Ant", "An ant wanders for 10,000 steps, then builds a highway"),
  named("langtons-loops", "Langtons-Loops", "Loops that build copies of themselves", "langtons-loop"),
  named("jvn29", "JvN29", "John von Neumann's rule, in which machines build machines"),
  named("nobili32", "Nobili32", "Von Neumann's rule, with wires that cross", "jvn32"),
  named("hutton32", "Hutton32", "Von Neumann's rule, with crossings and simpler building", "modjvn32"),
];

export const LISTED_RULES: readonly NamedRule[] = [...NAMED_RULES, ...NAMED_TABLES];

/**
 * What is left of a name without its letter case, and without the spaces and punctuation between its words:
 * "Brian's Brain" is brians-brain. A name is still matched whole, so "Conway--" is not "conway".
 */
export function keyOf(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/(?<=[a-z\d])(?:\s*&\s*|\s+|['’_-])(?=[a-z\d])/g, "");
}

export function findNamedRule(text: string): NamedRule | undefined {
  const key = keyOf(text);
  return LISTED_RULES.find(({ name, aliases }) => [name, ...aliases].some((each) => each.replaceAll("-", "") === key));
}

export function listingOf(rule: Rule): NamedRule | undefined {
  return LISTED_RULES.find(({ id }) => id === rule.id);
}

export function nameOf(rule: Rule): string | undefined {
  return listingOf(rule)?.name;
}
