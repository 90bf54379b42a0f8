import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Processes and threads run `dist`, so it is built first.
    globalSetup: ['test/package/build-first.ts', 'test/support/servers/start-servers.ts'],
    // The default leaves one core free, which on two cores is half the machine.
    maxWorkers: Math.min(availableParallelism(), 8),
    // Only there to end a test that hangs: speed is the benchmarks' business.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
