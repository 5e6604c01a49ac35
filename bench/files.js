// Reading large files.
import path from "node:path";
import {
  atLeast,
  bgolly,
  duration,
  life,
  peakMegabytes,
  runOnce,
  scratch,
  soupFile,
  time,
  timeInTurns,
} from "./measure.js";

const reading = (file, ...options) => life("stats", file, "--gens", 0, "--quiet", ...options);

function within(work, command, target) {
  const { seconds } = time(command);
  const measured = `${duration(seconds)}, ${Math.round(peakMegabytes(command))} MB`;
  return { work, measured, target: `under ${target} s`, met: seconds < target };
}

function pictureFile(name, ...options) {
  const file = path.join(scratch, name);
  runOnce(life("dump", "--seed", 1, ...options, "-o", file));
  return file;
}

export function* readingRows() {
  yield within("reading a 16384² soup from a PNG", reading(pictureFile("soup.png", "--size", 16384)), 5);

  const screenshot = pictureFile("screenshot.png", "--size", "320x180", "--scale", 8, "--grid");
  yield within("finding the cells of a 2560x1440 screenshot", reading(screenshot, "--cell-size", "auto"), 1);

  const soup = soupFile(4096, { edge: "infinite" });
  const [ours, golly] = timeInTurns([reading(soup), bgolly("-m", 0, soup)]).map(({ seconds }) => seconds);
  yield atLeast("reading a 4096² soup from RLE", golly / ours, 1, `${duration(ours)} to ${duration(golly)}`);
}
