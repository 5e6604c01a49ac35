// The player's speed, measured from outside, through a pseudo-terminal.
import fs from "node:fs";
import os from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import pty from "@lydell/node-pty";
import { gollyFile } from "./measure.js";

const BIN = fileURLToPath(new URL("../bin/life.js", import.meta.url));
const SIZE = { cols: 200, rows: 50 };
const WARM_UP_MS = 1000;
const MEASURE_MS = 3000;
const TIMEOUT_MS = 60_000;

/** Every frame ends by resetting the style, and nothing else in the frames of these runs does. */
const FRAME_END = "\x1b[0m";
/** A large frame also lies between two marks, of which this is the second. */
const LARGE_FRAME_END = "\x1b[?2026l";
const REDRAW = "\x0c";
const ASK_STATUS = "\x1b[5n";
const ANSWER = "\x1b[0n";

const count = (text, mark) => text.split(mark).length - 1;

/** Runs the player, and gives `measure` its output as a terminal that shows `bytesPerSecond` would have it. */
async function withPlayer(args, measure, bytesPerSecond = Infinity) {
  const { NO_COLOR: _no, FORCE_COLOR: _force, CI: _ci, ...inherited } = process.env;
  const env = { ...inherited, COLORTERM: "truecolor", XDG_STATE_HOME: os.devNull };
  const child = pty.spawn(process.execPath, [BIN, ...(Array.isArray(args) ? args : args.split(" "))], {
    ...SIZE,
    name: "xterm-256color",
    env,
  });
  const exited = new Promise((resolve) => child.onExit(resolve));
  const session = { child, output: "", isOver: false, onOutput() {} };

  let tail = "";
  const show = (data) => {
    if (session.isOver) return;
    session.output += data;
    const questions = count(tail + data, ASK_STATUS);
    if (questions > 0) child.write(ANSWER.repeat(questions));
    tail = (tail + data).slice(1 - ASK_STATUS.length);
    session.onOutput();
  };
  // Like an SSH connection, a slow terminal here takes all that is written, and holds it in a buffer of its own.
  let busyUntil = 0;
  let shown = Promise.resolve();
  child.onData((data) => {
    if (bytesPerSecond === Infinity) return show(data);
    busyUntil = Math.max(busyUntil, performance.now()) + (1000 * Buffer.byteLength(data)) / bytesPerSecond;
    const due = busyUntil;
    shown = shown.then(() => sleep(due - performance.now())).then(() => show(data));
  });

  try {
    await waitFor(session, "generation");
    await sleep(WARM_UP_MS);
    return await measure(session);
  } finally {
    session.isOver = true;
    child.kill("SIGKILL");
    await exited;
  }
}

function waitFor(session, text) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`the player never showed "${text}"`)), TIMEOUT_MS);
    session.onOutput = () => {
      if (!session.output.includes(text)) return;
      clearTimeout(timer);
      session.onOutput = () => {};
      resolve();
    };
  });
}

async function record(session) {
  session.output = "";
  const start = performance.now();
  await sleep(MEASURE_MS);
  return { output: session.output, seconds: (performance.now() - start) / 1000 };
}

/** From a key to the frame that answers it. Redo, with nothing to redo, says so; a redraw then clears that. */
async function keyDelay(session) {
  session.output = "";
  const start = performance.now();
  session.child.write("U");
  await waitFor(session, "Nothing");
  const delay = performance.now() - start;
  session.output = "";
  session.child.write(REDRAW);
  await waitFor(session, "population");
  return delay;
}

/** Clock ticks of CPU time, where the system tells. */
function cpuTicks(pid) {
  if (!fs.existsSync(`/proc/${pid}/stat`)) return undefined;
  const fields = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return Number(fields[11]) + Number(fields[12]);
}

// Seeds keeps a soup busy for ever; Conway's thins out within the warm-up.
const BUSY_SOUP = "run --random --rules B2/S --density 0.2 --speed 60";

async function frameRate() {
  const { output, seconds } = await withPlayer(BUSY_SOUP, record);
  const rate = Math.round(count(output, LARGE_FRAME_END) / seconds);
  return { work: "a full-screen soup at 200x50", measured: `${rate} frames/s`, target: "60 frames/s", met: rate >= 60 };
}

/** `keys` are pressed first, to start the work. */
async function keysDuring(work, args, keys = "") {
  const delays = await withPlayer(args, async (session) => {
    session.child.write(keys);
    await sleep(100);
    const all = [];
    for (let press = 0; press < 30; press++) {
      all.push(await keyDelay(session));
      await sleep(100 + 7 * (press % 5));
    }
    return all.sort((a, b) => a - b);
  });
  const [median, worst] = [delays[delays.length >> 1], delays.at(-1)].map(Math.round);
  const measured = `${median} ms median, ${worst} ms worst`;
  return { work: `a key, ${work}`, measured, target: "50 ms", met: worst <= 50 };
}

async function paused() {
  const { bytes, ticks } = await withPlayer("edit glider-gun", async (session) => {
    const before = cpuTicks(session.child.pid);
    const { output } = await record(session);
    return { bytes: output.length, ticks: before === undefined ? undefined : cpuTicks(session.child.pid) - before };
  });
  const measured = `${bytes} bytes, ${ticks === undefined ? "CPU not measured" : `${ticks} CPU ticks`}`;
  return { work: "paused for 3 s", measured, target: "no bytes, no CPU", met: bytes === 0 && !ticks };
}

async function blinker(command) {
  const { output } = await withPlayer(`${command} blinker`, async (session) => {
    if (command === "edit") session.child.write(" ");
    await sleep(WARM_UP_MS);
    return record(session);
  });
  const bytes = Math.round(Buffer.byteLength(output) / count(output, FRAME_END));
  return {
    work: `a lone blinker in ${command}`,
    measured: `${bytes} bytes/frame`,
    target: "under 200",
    met: bytes < 200,
  };
}

async function slowTerminal() {
  const bytesPerSecond = 200_000;
  const measure = async (session) => {
    const { output } = await record(session);
    return { frameBytes: Buffer.byteLength(output) / count(output, LARGE_FRAME_END), delay: await keyDelay(session) };
  };
  const { frameBytes, delay } = await withPlayer(BUSY_SOUP, measure, bytesPerSecond);
  const frames = ((delay / 1000) * bytesPerSecond) / frameBytes;
  const measured = `${Math.round(delay)} ms, the time of ${frames.toFixed(1)} frames`;
  return { work: "a key, on a 200 kB/s terminal", measured, target: "no queue: under 4 frames", met: frames < 4 };
}

/** From the space bar to the last generation, at top speed. */
async function choiceOfEngine() {
  const file = gollyFile("Patterns/HashLife/Constructions/demonoid-c512-hashlife-friendly.mc.gz");
  const secondsWith = (engine) =>
    withPlayer(["edit", file, "--speed", "1e9", "--gens", "2^20", "--engine", engine], async (session) => {
      const start = performance.now();
      session.child.write(" ");
      await waitFor(session, "Paused");
      return (performance.now() - start) / 1000;
    });
  const [auto, hashlife] = [await secondsWith("auto"), await secondsWith("hashlife")];
  return {
    work: "the demonoid to 2^20 in the player",
    measured: `auto ${auto.toFixed(1)} s, hashlife ${hashlife.toFixed(1)} s`,
    target: "within 2x",
    met: auto <= 2 * hashlife,
  };
}

const MEASURES = [
  frameRate,
  () => keysDuring("with a 4096² soup at top speed", "run --seed 1 --size 4096 --speed 1000000000"),
  () => keysDuring("with the same on the plane", "run --seed 1 --size 4096 --edge infinite --speed 1000000000"),
  () => keysDuring("while a 1024² soup is analysed", "edit --seed 1 --size 1024 --edge infinite", "i"),
  () => keysDuring("during :goto on a 4096² soup", "edit --seed 1 --size 4096", ":goto 1e9\r"),
  () => keysDuring("with a 4096² soup in hand", "edit --seed 1 --size 4096 --zoom fit", "Vm"),
  paused,
  () => blinker("run"),
  () => blinker("edit"),
  slowTerminal,
  choiceOfEngine,
];

export async function* playerRows() {
  for (const measure of MEASURES) yield await measure();
}
