// Builds the package when it is installed from a clone or a git URL.
//
// To install from a git URL, npm clones into its cache and runs `npm install` there. Under --global that inner
// install is global too. It fetches no dev dependencies, and it replaces the folder where the real package is
// about to be unpacked by a link to the clone. Both are put right here. The dependencies that npm had already
// put in that folder are lost, which is why package.json bundles them.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const output = (command) => execSync(command, { encoding: "utf8" }).trim();
const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, process.stderr] });

if (!fs.existsSync("node_modules/esbuild")) {
  run("npm ci --global=false --location=project --prefix=. --include=dev --ignore-scripts --dry-run=false");
}
run(`"${process.execPath}" scripts/build.js`);

const here = fs.realpathSync(".");
const cache = output("npm config get cache");
if (fs.existsSync(cache) && here.startsWith(fs.realpathSync(cache) + path.sep)) {
  const place = path.join(output("npm root --global"), JSON.parse(fs.readFileSync("package.json", "utf8")).name);
  const isLink = fs.lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && fs.existsSync(place) && fs.realpathSync(place) === here) {
    fs.unlinkSync(place);
    fs.mkdirSync(place);
  }
}
