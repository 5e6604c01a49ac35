import { escapeXml, seriesColour, svgDocument } from "./series.js";
import { caption, label, rangeOf, type Trace, ticksBetween } from "./trace.js";

const [WIDTH, PLOT_HEIGHT] = [800, 340];
const LINE_HEIGHT = 20;
const DIGIT_WIDTH = 8;

/** A chart as a picture. */
export function drawSvgChart(traces: Trace[]): string {
  const [least, peak] = rangeOf(traces);
  const most = peak + (peak - least) / 25;
  const [first, last] = [traces[0].first.generation, traces[0].last.generation];
  const valueTicks = ticksBetween(BigInt(least), BigInt(Math.floor(most)), 8);
  const digits = label(last).length + 1;
  const left = 24 + DIGIT_WIDTH * Math.max(...valueTicks.map((tick) => label(tick).length));
  const [right, top] = [WIDTH - 16 - (DIGIT_WIDTH * digits) / 2, LINE_HEIGHT * (traces.length + 1)];
  const bottom = top + PLOT_HEIGHT;
  const height = bottom + 2.5 * LINE_HEIGHT;
  const xOf = (generation: bigint) => round(left + traces[0].fractionAt(generation) * (right - left));
  const yOf = (value: bigint) => round(bottom - ((Number(value) - least) / (most - least)) * PLOT_HEIGHT);

  const lines = traces.flatMap((trace, index) => {
    const colour = seriesColour(trace.name, index).svg;
    const points = trace.thinned(WIDTH).map(({ generation, value }) => `${xOf(generation)},${yOf(value)}`);
    return [
      `<text x="${left}" y="${LINE_HEIGHT * (index + 1)}" fill="${colour}">${escapeXml(caption(trace))}</text>`,
      `<polyline fill="none" stroke="${colour}" stroke-width="1.5" stroke-linejoin="round" points="${points.join(" ")}"/>`,
    ];
  });
  return svgDocument(WIDTH, height, [
    ...valueTicks.flatMap((tick) => [
      `<path d="M${left} ${yOf(tick)}H${right}" stroke="#e4e4e4"/>`,
      `<text x="${left - 8}" y="${round(yOf(tick) + 4)}" text-anchor="end">${label(tick)}</text>`,
    ]),
    ...ticksBetween(first, last, Math.ceil(60 / (digits + 4))).flatMap((tick) => [
      `<path d="M${xOf(tick)} ${bottom}v5" stroke="#333333"/>`,
      `<text x="${xOf(tick)}" y="${bottom + LINE_HEIGHT}" text-anchor="middle">${label(tick)}</text>`,
    ]),
    `<path d="M${left} ${top}V${bottom}H${right}" fill="none" stroke="#333333"/>`,
    `<text x="${(left + right) / 2}" y="${bottom + 2 * LINE_HEIGHT}" text-anchor="middle">generation</text>`,
    ...lines,
  ]);
}

function round(coordinate: number): number {
  return Math.round(coordinate * 10) / 10;
}
