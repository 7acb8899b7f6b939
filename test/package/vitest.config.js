import { defineConfig } from "vitest/config";

// These tests check what `npm run build` wrote, and install it from scratch: `npm run test:package`.
export default defineConfig({
  test: { include: ["test/package/*.test.js"], testTimeout: 600_000, hookTimeout: 600_000, fileParallelism: false },
});
