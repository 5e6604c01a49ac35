import { formatOfFile, STATS_EXTENSIONS } from "../export/names.js";
import { STATS_FORMATS } from "../export/stats-formats.js";
import { EACH_OF_A_HUNDRED, withRun } from "./job.js";
import type { Options } from "./options.js";
import { chooseFormat, hasColour, isForTerminal } from "./output.js";

export async function stats(name: string | undefined, options: Options): Promise<void> {
  const format =
    options.plot && !formatOfFile(options.output ?? "", { svg: STATS_EXTENSIONS.svg })
      ? "chart"
      : chooseFormat(options, STATS_EXTENSIONS);
  const write = await STATS_FORMATS[format]();
  const { columns, header = true } = options;
  const look = () => {
    const terminal = isForTerminal(options) ? process.stdout : undefined;
    return { columns: terminal?.columns || 80, rows: terminal?.rows || 24, hasColour: hasColour(options) };
  };
  await withRun(name, options, EACH_OF_A_HUNDRED, (run, courier) =>
    courier.send(write(run, { columns, header, look })),
  );
}
