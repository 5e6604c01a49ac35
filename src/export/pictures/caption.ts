// The strip under a picture or an animation's frames, which gives the generation and says which colour is which state.
import type { Size } from "../../formats/format.js";
import { svgDocument, text, textWidth } from "../../render/chart/svg-elements.js";
import { shorten, spellGrouped } from "../../render/text.js";
import type { Rule } from "../../rules/rule.js";
import type { CaptionPart } from "../options.js";
import { loadRasteriser, type Rasteriser } from "../rasterise.js";

/** The entries of a picture's palette that text is drawn in, from the background to full ink. */
type Tones = readonly number[];

/** Lays a caption out under pictures of one rule and size. */
export type Captioner = (rule: Rule, picture: Size, tones: Tones) => Caption;

/** How much ink each pixel of some words has, from 0 to 1. */
interface Lettering {
  readonly width: number;
  readonly ink: Float32Array;
}

const [LINE_HEIGHT, MARGIN, SWATCH, GAP] = [20, 8, 12, 5];
/** A smaller picture is centred above a caption of this width. */
const LEAST_WIDTH = 224;
const LONGEST_GENERATION = 14;
const LONGEST_NAME = 20;
const MOST_NAMES = 32;

export async function loadCaptioner(parts: readonly CaptionPart[]): Promise<Captioner> {
  const rasterise = await loadRasteriser();
  return (rule, picture, tones) => new Caption(rule, picture, tones, parts, rasterise);
}

export class Caption {
  /** Of the picture and the caption together. */
  readonly size: Size;
  /** All that is the same in every frame. */
  private readonly blank: Uint8Array;
  private readonly letterings = new Map<string, Lettering>();

  constructor(
    rule: Rule,
    private readonly picture: Size,
    private readonly tones: Tones,
    private readonly parts: readonly CaptionPart[],
    private readonly rasterise: Rasteriser,
  ) {
    const width = Math.max(picture.width, LEAST_WIDTH);
    let [x, y] = [MARGIN, picture.height + GAP + (parts.includes("generation") ? LINE_HEIGHT : 0)];
    const entries = (parts.includes("legend") ? legendOf(rule) : []).map(([name, states]) => {
      const length = SWATCH + GAP + this.lettering(name).width;
      if (x > MARGIN && x + length > width - MARGIN) [x, y] = [MARGIN, y + LINE_HEIGHT];
      const entry = { name, states, x, y };
      x += length + MARGIN;
      return entry;
    });
    this.size = { width, height: y + (entries.length > 0 ? LINE_HEIGHT : 0) + GAP };
    this.blank = new Uint8Array(width * this.size.height);
    this.blank.fill(tones[1], width * picture.height, width * (picture.height + 1));
    for (const entry of entries) {
      this.swatch(entry.states, entry.x, entry.y + (LINE_HEIGHT - SWATCH) / 2);
      this.write(this.blank, entry.name, entry.x + SWATCH + GAP, entry.y);
    }
  }

  /** A picture with its caption. Both have a palette entry for each pixel, and a state's entry is its number. */
  under(pixels: Uint8Array, generation: bigint): Uint8Array {
    const { width, height } = this.picture;
    const whole = this.blank.slice();
    const left = (this.size.width - width) >> 1;
    for (let y = 0; y < height; y++) whole.set(pixels.subarray(y * width, (y + 1) * width), y * this.size.width + left);
    if (!this.parts.includes("generation")) return whole;
    // A character at a time, so that each is rasterised only once.
    let x = MARGIN;
    for (const piece of ["generation ", ...spellGrouped(generation, LONGEST_GENERATION)]) {
      x += this.write(whole, piece, x, height + GAP);
    }
    return whole;
  }

  /** States that share a name share a swatch, in stripes. */
  private swatch(states: readonly number[], left: number, top: number): void {
    for (let y = 0; y < SWATCH; y++) {
      for (let x = 0; x < SWATCH; x++) {
        this.blank[(top + y) * this.size.width + left + x] = states[Math.floor((x * states.length) / SWATCH)] ?? 0;
      }
    }
  }

  /** Returns the width of the words. */
  private write(pixels: Uint8Array, words: string, left: number, top: number): number {
    const { width, ink } = this.lettering(words);
    const { tones } = this;
    for (let y = 0; y < LINE_HEIGHT; y++) {
      for (let x = 0; x < Math.min(width, this.size.width - left); x++) {
        pixels[(top + y) * this.size.width + left + x] = tones[Math.round(ink[y * width + x] * (tones.length - 1))];
      }
    }
    return width;
  }

  private lettering(words: string): Lettering {
    let lettering = this.letterings.get(words);
    if (!lettering) {
      const svg = svgDocument(textWidth(words), LINE_HEIGHT, [text(words, 0, LINE_HEIGHT / 2, { fill: "black" })]);
      const { width, pixels } = this.rasterise(svg, 1);
      lettering = { width, ink: Float32Array.from({ length: pixels.length / 4 }, (_, at) => 1 - pixels[4 * at] / 255) };
      this.letterings.set(words, lettering);
    }
    return lettering;
  }
}

/** Each name, and the states that have it. */
function legendOf(rule: Rule): [name: string, states: number[]][] {
  const named = new Map<string, number[]>();
  for (const [state, { name }] of rule.states.entries()) {
    if (state > 0) named.set(name, [...(named.get(name) ?? []), state]);
  }
  const entries = [...named].map(([name, states]): [string, number[]] => [shorten(name, LONGEST_NAME), states]);
  const rest = entries.length - MOST_NAMES;
  return rest > 0 ? [...entries.slice(0, MOST_NAMES), [`and ${rest} more`, []]] : entries;
}
