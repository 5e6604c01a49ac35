// Runs each `console` block of the manual, in a folder for its section. A block whose fence names a file,
// as ```js race.mjs does, is saved there first.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { BIN, ENV, folder, ROOT, shell } from "./support/cli.js";

const SLOWEST_RECIPE_MS = 600_000;

const pages = ["README.md", ...fs.readdirSync(path.join(ROOT, "docs")).map((name) => `docs/${name}`)]
  .filter((name) => name.endsWith(".md"))
  .map((name) => ({ name, text: fs.readFileSync(path.join(ROOT, name), "utf8") }));

const sections = pages.flatMap(({ name, text }) =>
  text
    .split(/^(?=## )/m)
    .filter((section) => section.includes("```console"))
    .map((section) => [`${name} ${section.split("\n")[0]}`, section]),
);

test.each(sections)(
  "%s",
  (_, section) => {
    const cwd = folder();
    fs.mkdirSync(path.join(cwd, "node_modules/.bin"), { recursive: true });
    fs.symlinkSync(ROOT, path.join(cwd, "node_modules/life"));
    fs.symlinkSync(BIN, path.join(cwd, "node_modules/.bin/life"));
    const options = { cwd, env: { PATH: `${cwd}/node_modules/.bin:${ENV.PATH}` }, timeout: SLOWEST_RECIPE_MS };
    const tidied = (text) => text.replace(/ +$/gm, "").trimEnd();

    for (const [, language, file, content] of section.matchAll(/^```(\w+) ?(.*)\n([\s\S]*?)^```/gm)) {
      if (file) fs.writeFileSync(path.join(cwd, file), content);
      if (language !== "console") continue;
      for (const [, command, shown] of content.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
        const { status, stdout } = shell(`set +o pipefail; exec 2>&1; ${command}`, options);
        expect([status, tidied(stdout)], command).toEqual([0, tidied(shown)]);
      }
    }
  },
  SLOWEST_RECIPE_MS,
);

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

test("every link between pages leads to a file, and to a heading in it", () => {
  for (const { name, text } of pages) {
    for (const [, file, anchor] of text.matchAll(/\]\(([^)#:]+)(?:#([^)]+))?\)/g)) {
      const target = fs.readFileSync(path.join(ROOT, path.dirname(name), file), "utf8");
      const anchors = [...target.matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));
      if (anchor) expect(anchors, `${name}: ${file}`).toContain(anchor);
    }
  }
});
