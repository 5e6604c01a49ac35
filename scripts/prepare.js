// Builds the package when it is installed from a clone or a git URL.
//
// To install from a git URL, npm clones to a temporary folder and runs `npm install` there. Under --global
// that inner install is global too, so it fetches no dev dependencies, and it leaves a link to the
// temporary clone where the real package is about to be unpacked. Both are put right here.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const { npm_config_global, npm_config_location, npm_config_global_prefix, npm_package_name, _PACOTE_NO_PREPARE_ } =
  process.env;
const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, process.stderr] });

if (!fs.existsSync("node_modules/esbuild")) {
  run("npm ci --global=false --location=project --prefix=. --include=dev --ignore-scripts --dry-run=false");
}
run("npm run build --global=false --location=project");

if (_PACOTE_NO_PREPARE_ && (npm_config_global === "true" || npm_config_location === "global")) {
  const modules = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  const place = path.join(npm_config_global_prefix, modules, npm_package_name);
  const isLink = fs.lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && fs.realpathSync(place) === fs.realpathSync(".")) {
    fs.unlinkSync(place);
    fs.mkdirSync(place);
  }
}
