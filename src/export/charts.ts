// Writes a chart in any of its formats. It is light to import: what draws is loaded when a chart is written.
import type { Axis, Chart, ChartOptions } from "../render/chart/chart.js";

export type ChartFormat = "chart" | "svg" | "png";

/** A PNG has this many pixels to each of the SVG's, which is enough for print. */
const PNG_ZOOM = 2;

export function isChartFormat(format: string): format is ChartFormat {
  return format === "chart" || format === "svg" || format === "png";
}

export async function chartWriter(
  format: ChartFormat,
  options: ChartOptions,
): Promise<(chart: Chart) => string | Uint8Array> {
  if (format === "chart") {
    const { chartText } = await import("../render/chart/terminal.js");
    return (chart) => chartText(asAsked(chart, options), options);
  }
  const { chartSvg } = await import("../render/chart/svg.js");
  if (format === "svg") return (chart) => chartSvg(asAsked(chart, options));
  const rasterise = await (await import("./rasterise.js")).loadRasteriser();
  return (chart) => rasterise(chartSvg(asAsked(chart, options)), PNG_ZOOM).asPng();
}

/** The user's title replaces the chart's own, and an empty one removes it. */
function asAsked(chart: Chart, { title = chart.title, log, logX }: ChartOptions): Chart {
  const scaled = (axis: Axis, isLog = axis.isLog): Axis => ({ ...axis, isLog });
  if (chart.kind === "lines") return { ...chart, title, x: scaled(chart.x, logX), y: scaled(chart.y, log) };
  return chart.kind === "heat" ? { ...chart, title, z: scaled(chart.z, log) } : { ...chart, title };
}
