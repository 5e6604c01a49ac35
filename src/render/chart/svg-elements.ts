// The text and shapes that pictures of charts are made of. Lengths are in pixels.
import { printable } from "../../base/text.js";
import { widthOf } from "../screen.js";

export const FONT_SIZE = 13;
export const INK = "#222222";

type Attributes = Record<string, string | number | undefined>;

export const rounded = (length: number): number => Math.round(length * 100) / 100;

/** `content` is markup already. */
export function element(name: string, attributes: Attributes, content?: string): string {
  const spelt = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${typeof value === "number" ? rounded(value) : value}"`);
  return `<${name}${spelt.join("")}${content === undefined ? "/>" : `>${content}</${name}>`}`;
}

export const moved = (x: number, y: number, content: string): string =>
  element("g", { transform: `translate(${x} ${y})` }, content);

/** `y` is the middle of the letters. The words stay text, whatever characters they hold. */
export function text(words: string, x: number, y: number, attributes: Attributes = {}): string {
  const escaped = printable(words).replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
  return element("text", { x, y, dy: "0.35em", ...attributes }, escaped.replace(/[\ufffe\uffff]/g, "\ufffd"));
}

/** An estimate for DejaVu Sans, which is as wide as any font that may stand in for it. */
export function textWidth(words: string, size = FONT_SIZE): number {
  const emsOf = (character: string) => {
    if (/[fijlrtI .,:;'/()|-]/.test(character)) return 0.37;
    return /[mwMW%=+]/.test(character) ? 0.93 : widthOf(character) * (/\p{Lu}/u.test(character) ? 0.72 : 0.63);
  };
  return size * [...printable(words)].reduce((sum, character) => sum + emsOf(character), 0);
}

export function widestOf(texts: readonly string[]): number {
  return texts.reduce((width, words) => Math.max(width, textWidth(words)), 0);
}

/** A picture on white. */
export function svgDocument(width: number, height: number, elements: readonly string[]): string {
  const size = { width: Math.ceil(width), height: Math.ceil(height) };
  const font = { "font-family": "DejaVu Sans, Verdana, sans-serif", "font-size": FONT_SIZE, fill: INK };
  const content = ["", element("rect", { ...size, fill: "#ffffff" }), ...elements, ""].join("\n");
  const viewBox = `0 0 ${size.width} ${size.height}`;
  return `${element("svg", { xmlns: "http://www.w3.org/2000/svg", ...size, viewBox, ...font }, content)}\n`;
}
