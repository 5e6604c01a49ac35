// Writes the library's declarations, and keeps only the public ones.
import { execSync } from "node:child_process";
import fs from "node:fs";

const PUBLIC = ["index.d.ts", "library/types.d.ts", "base/error.d.ts"];

execSync("tsc --noCheck --outDir dist/all-types", { stdio: "inherit" });
for (const file of PUBLIC) fs.cpSync(`dist/all-types/${file}`, `dist/types/${file}`);
fs.rmSync("dist/all-types", { recursive: true });
