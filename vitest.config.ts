import { defineConfig } from 'vitest/config';

/** These run `dist` in real processes, so it is built first. */
const BUILT = ['test/cli/**/*.test.ts', 'test/package/**/*.test.ts'];

export default defineConfig({
  test: {
    // Only there to end a test that hangs: speed is the benchmarks' business.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      { extends: true, test: { name: 'source', include: ['test/**/*.test.ts'], exclude: BUILT } },
      { extends: true, test: { name: 'built', include: BUILT, globalSetup: 'test/package/build-first.ts' } },
    ],
  },
});
