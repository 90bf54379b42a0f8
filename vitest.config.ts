import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { LongFilesFirst } from './test/support/long-files-first.ts';

/** They replace a module, or the clock, and so each needs a process of its own. */
const ISOLATED = [
  'test/simulation/*.test.ts',
  'test/azure-table/logins.test.ts',
  'test/stores/create.test.ts',
  'test/inbox/interrupted.test.ts',
];

const common = {
  // Only there to end a test that hangs: speed is the benchmarks' business.
  testTimeout: 120_000,
  hookTimeout: 300_000,
  unstubEnvs: true,
  tags: [{ name: 'slow', description: 'left out by `npm test`; see test/support/slow.ts' }],
};

export default defineConfig({
  test: {
    // Processes and threads run `dist`, so it is built first.
    globalSetup: [
      'test/package/build-first.ts',
      'test/support/bundle-command.ts',
      'test/support/servers/start-servers.ts',
    ],
    // One more than there are cores, since tests often wait for a server, a process or a disk.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    sequence: { sequencer: LongFilesFirst },
    projects: [
      // Loading the library once, and running it warm, saves minutes.
      { test: { ...common, name: 'shared', include: ['test/**/*.test.ts'], exclude: ISOLATED, isolate: false } },
      { test: { ...common, name: 'isolated', include: ISOLATED } },
    ],
  },
});
