import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["test/golly/*.test.ts"], testTimeout: 300_000 } });
