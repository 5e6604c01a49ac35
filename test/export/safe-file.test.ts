import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeFile } from "../../src/export/safe-file.js";
import { folder } from "../support/cli.js";

test("a chain of links to a file that is not there yet is written through", async () => {
  const here = folder();
  fs.mkdirSync(path.join(here, "deep"));
  fs.symlinkSync("../real.rle", path.join(here, "deep/second"));
  fs.symlinkSync("deep/second", path.join(here, "first"));
  await writeFile(path.join(here, "first"), ["3o!"]);
  expect(fs.lstatSync(path.join(here, "first")).isSymbolicLink()).toBe(true);
  expect(fs.readFileSync(path.join(here, "real.rle"), "utf8")).toBe("3o!");
});

test("a loop of links is an error", async () => {
  const link = path.join(folder(), "loop");
  fs.symlinkSync("loop", link);
  await expect(writeFile(link, ["3o!"])).rejects.toMatchObject({ code: "system" });
});

test("a replaced file keeps its mode and its owner", async () => {
  const file = path.join(folder({ "a.rle": "old" }), "a.rle");
  fs.chmodSync(file, 0o640);
  if (process.getuid() === 0) fs.chownSync(file, 1234, 5678);
  const { uid, gid, mode } = fs.statSync(file);
  await writeFile(file, ["new"]);
  expect(fs.statSync(file)).toMatchObject({ uid, gid, mode, size: 3 });
});

test("while a short output is being made, no file exists and no signal is held back", async () => {
  const here = folder();
  const listeners = process.listenerCount("SIGTERM");
  async function* reports() {
    yield "first\n";
    expect([fs.readdirSync(here), process.listenerCount("SIGTERM")]).toEqual([[], listeners]);
    yield "second\n";
  }
  await writeFile(path.join(here, "out.txt"), reports());
  expect(fs.readFileSync(path.join(here, "out.txt"), "utf8")).toBe("first\nsecond\n");
});

test("a failure late in a long output leaves the old file, and no other", async () => {
  const here = folder({ "out.txt": "old" });
  function* failing() {
    yield new Uint8Array(2 ** 23);
    throw new Error("failed");
  }
  await expect(writeFile(path.join(here, "out.txt"), failing())).rejects.toThrow("failed");
  expect([fs.readdirSync(here), fs.readFileSync(path.join(here, "out.txt"), "utf8")]).toEqual([["out.txt"], "old"]);
});
