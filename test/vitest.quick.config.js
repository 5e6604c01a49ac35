// The quick tier: tests that need no fresh build and start few processes. `npm test` runs these and all the rest.
import { mergeConfig } from "vitest/config";
import everything from "../vitest.config.js";

const SLOW = [
  "{analysis,cli,library,package,saved,search,solve}/**",
  "docs.test.ts",
  "engine/{range,threads}/**",
  "engine/{auto/auto,bytes/bytes,compile/models,grid/chance,tiles/tiles}.test.ts",
  "export/pictures.test.ts",
  "formats/{png,properties,readers,screenshot}.test.ts",
  "load/{catalogue,models}.test.ts",
  "player/{models,saving,time}.test.ts",
  "player/terminal/{recovery,terminal}.test.ts",
  "rules/{golly/table,model/engines}.test.ts",
];

export default mergeConfig(everything, { test: { exclude: SLOW.map((files) => `test/${files}`) } });
