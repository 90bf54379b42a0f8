import { afterEach, expect, test, vi } from 'vitest';
import { failureOf } from './read-feed.ts';
import { writtenWorkbook } from './workbooks.ts';

afterEach(() => void vi.unstubAllEnvs());

test.for([
  ['is killed', "process.kill(process.pid, 'SIGKILL')", 'FILE_UNREADABLE', /was ended by SIGKILL/],
  ['fails', 'process.exit(7)', 'FILE_UNREADABLE', /ended with status 7/],
  ['fills its heap', 'for (const all = []; ; ) all.push(Array(1e6).fill(0))', 'LIMIT_EXCEEDED', /296 MB of memory;/],
] as const)('a process that reads a workbook and %s is reported as that', async ([, script, code, message]) => {
  vi.stubEnv('NODE_OPTIONS', `--import=data:text/javascript,${encodeURIComponent(script)}`);
  const failure = await failureOf(writtenWorkbook('xls', { Parts: [['sku'], ['A']] }));
  expect(failure).toMatchObject({ code, message: expect.stringMatching(message) });
});
