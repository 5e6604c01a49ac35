// What all charts share: the colours of their series, and text that is safe in SVG.
import asciichart from "asciichart";

export interface ChartOptions {
  /** The room for a terminal chart, in characters. */
  readonly columns: number;
  readonly rows: number;
  readonly hasColour: boolean;
}

interface SeriesColour {
  /** An escape code. */
  readonly terminal: string;
  readonly svg: string;
}

const NAMED_COLOURS = new Map<string, SeriesColour>([
  ["red", { terminal: asciichart.red, svg: "#d8382c" }],
  ["blue", { terminal: asciichart.lightblue, svg: "#2563c4" }],
]);
const OTHER_COLOURS: readonly SeriesColour[] = [
  { terminal: asciichart.green, svg: "#1b7f5c" },
  { terminal: asciichart.magenta, svg: "#a23ba8" },
  { terminal: asciichart.cyan, svg: "#c77700" },
  { terminal: asciichart.yellow, svg: "#555555" },
  { terminal: asciichart.darkgray, svg: "#0e8fa8" },
  { terminal: asciichart.lightgreen, svg: "#7d9a12" },
  { terminal: asciichart.lightmagenta, svg: "#e0609a" },
  { terminal: asciichart.lightcyan, svg: "#7a4a21" },
];

/** A series that is named after a colour is drawn in it. */
export function seriesColour(name: string, index: number): SeriesColour {
  return NAMED_COLOURS.get(name) ?? OTHER_COLOURS[index % OTHER_COLOURS.length];
}

export function escapeXml(text: string): string {
  return text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A picture on white, from its elements. */
export function svgDocument(width: number, height: number, elements: readonly string[]): string {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13">`,
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    ...elements,
    "</svg>\n",
  ].join("\n");
}
