// The field's words, each with a meaning that a newcomer can follow. A help page explains those that it uses.

/** A word, its meaning, and how to spot it in a text where that is not by the word itself or its plural. */
type Word = readonly [word: string, meaning: string, forms?: RegExp];

const WORDS: readonly Word[] = [
  ["pattern", "some cells on a grid: a drawing, a file, or a name from life patterns"],
  ["generation", "one step of time, in which every cell follows the rule once"],
  ["population", "the number of live cells"],
  ["rule", "what decides a cell's next state from its neighbours"],
  ["rule string", "such as B3/S23: born with 3 live neighbours, survives with 2 or 3", /rule string|\bB\d+\/S/],
  ["model", "a rule written in plain words, with its own start, such as epidemic"],
  ["parameter", "a number in a model that can be changed, such as a chance of infection"],
  ["state", "what a cell holds, such as empty, alive, sick or burning"],
  ["species", "states that compete for the grid, such as red and blue"],
  ["soup", "a start made of random cells"],
  ["seed", "a number that fixes the random choices, so that a run can be repeated", /--seed\b/],
  ["RLE", "the usual text format for Life patterns; bo$2bo$3o! is a glider"],
  ["apgcode", "a short code that spells out a shape; xq4_153 is a glider"],
  ["Golly", "a widely used Life program, whose pattern and .rule files life reads"],
  ["Catagolue", "the Life community's online count of what soups leave behind"],
  ["torus", "a grid whose opposite edges are joined, as with --edge wrap"],
  ["period", "the number of generations after which a pattern repeats"],
  ["phase", "one of the shapes that a pattern takes in its period"],
  ["c", "a speed of one cell a generation, so c/4 is one cell in four", /\bc\/\d/],
  ["census", "a count of the separate objects in a pattern, by kind"],
  ["still life", "a pattern that never changes"],
  ["oscillator", "a pattern that repeats in one place"],
  ["spaceship", "a pattern that repeats in a new place, and so travels; ship for short", /\b(space)?ships?\b/],
  ["gun", "a pattern that stays in place and fires spaceships", /(?<!-)\bguns?\b/],
  ["puffer", "a pattern that travels and leaves a trail"],
  ["rake", "a pattern that travels and fires spaceships"],
  ["reflector", "a pattern that turns a spaceship aside"],
  ["quadratic growth", "growth that keeps getting faster, as an area's does"],
  ["methuselah", "a small pattern that takes a long time to settle"],
  ["orphan", "a pattern that no other turns into"],
  ["rule demo", "a pattern that shows off a rule other than Conway's"],
  ["scenario", "a battle between red and blue, under the rule invasion"],
  ["replicator", "a pattern that makes copies of itself"],
  ["SAT solver", "a program that finds a way to meet many logical conditions at once"],
];

export function meaningOf(word: string): string | undefined {
  return WORDS.find(([each]) => each === word)?.[1];
}

/** The words that a text uses, each with its meaning. */
export function wordsIn(text: string): [word: string, meaning: string][] {
  const unwrapped = text.replace(/\s+/g, " ");
  const isUsed = ([word, , forms]: Word) => (forms ?? new RegExp(`\\b${word}s?\\b`, "i")).test(unwrapped);
  return WORDS.filter(isUsed).map(([word, meaning]) => [word, meaning]);
}
