// Turns SVG into pixels with resvg, in a bundled font, so that text looks the same on every machine.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

export interface Raster {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and opacity, row by row. */
  readonly pixels: Uint8Array;
  asPng(): Uint8Array;
}

export type Rasteriser = (svg: string, zoom: number) => Raster;

const FONTS = ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf"];

let loading: Promise<Rasteriser> | undefined;

/** resvg may be set up only once. */
export function loadRasteriser(): Promise<Rasteriser> {
  loading ??= load();
  return loading;
}

async function load(): Promise<Rasteriser> {
  const read = (name: string) => readFile(createRequire(import.meta.url).resolve(name));
  await initWasm(read("@resvg/resvg-wasm/index_bg.wasm"));
  const fontBuffers = await Promise.all(FONTS.map((name) => read(`dejavu-fonts-ttf/ttf/${name}`)));
  return (svg, zoom) => new Resvg(svg, { font: { fontBuffers }, fitTo: { mode: "zoom", value: zoom } }).render();
}
