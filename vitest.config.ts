import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** These run `dist` in real processes, so it is built first. */
const BUILT = ['test/cli/**/*.test.ts', 'test/package/**/*.test.ts', 'test/processes/**/*.test.ts'];

/** Only there to end a test that hangs: speed is the benchmarks' business. */
const TIMEOUTS = { testTimeout: 120_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    // The projects do not extend this, or each would start servers of its own.
    globalSetup: 'test/support/servers/start-servers.ts',
    // The default leaves one core free, which on two cores is half the machine.
    maxWorkers: Math.min(availableParallelism(), 8),
    projects: [
      { test: { ...TIMEOUTS, name: 'source', include: ['test/**/*.test.ts'], exclude: BUILT } },
      { test: { ...TIMEOUTS, name: 'built', include: BUILT, globalSetup: 'test/package/build-first.ts' } },
    ],
  },
});
