import { expect, test } from "vitest";
import { createUniverse, loadPattern, parsePattern, parseRule, writePattern } from "../../src/index.js";

const glider = () => loadPattern("glider");

test.each([
  ["no name", () => loadPattern()],
  ["no rule", async () => parseRule()],
  ["an ArrayBuffer", () => parsePattern(new ArrayBuffer(4))],
  ["a size that is one number", () => loadPattern("glider", { size: 20, edge: "wrap" })],
  ["a size that is not whole", () => loadPattern("glider", { size: { width: 1.5, height: 9 } })],
  ["a misspelt option", () => loadPattern("glider", { rules: "highlife" })],
  ["a parsed rule", () => loadPattern("glider", { rule: parseRule("highlife") })],
  ["a pattern that was not awaited", () => createUniverse(glider())],
  ["a rule for a universe", async () => createUniverse(await glider(), { rule: "highlife" })],
  ["no threads", async () => createUniverse(await glider(), { threads: 0 })],
  ["an unknown format", async () => writePattern(await glider(), "jpeg")],
])("%s is a usage error", async (_, attempt) => {
  await expect(attempt()).rejects.toMatchObject({ name: "LifeError", code: "usage" });
});
