import { expect, onTestFinished, test } from 'vitest';
import type { OldFormat } from '../migration/dumps.ts';
import { oldStore } from '../migration/old-store.ts';
import { bin, jsonLines, Workspace } from '../support/cli.ts';
import { forEachStore } from '../support/stores.ts';

forEachStore((store) => {
  async function onOldStore(format: OldFormat = 1) {
    const here = new Workspace();
    onTestFinished(() => here.remove());
    const { url, archive } = await oldStore(store, format);
    const env = { PARTLINE_STORE: url, PARTLINE_ARCHIVE: archive };
    return (...args: string[]) => here.run(process.execPath, [bin, ...args], { env });
  }

  test.for([1, 2] as const)(
    'the first command on a store of format %i says in one line that it migrates, apart from its results',
    async (format) => {
      const partline = await onOldStore(format);
      const first = await partline('stats', '--json');
      expect(first).toMatchObject({ status: 0, stderr: expect.stringMatching(/^Migrating the store.*\n$/) });
      expect(jsonLines(first.stdout)).toHaveLength(1);
      expect(await partline('stats')).toMatchObject({ status: 0, stderr: '' });
    },
  );

  test('the advice on open feeds of format 1 promises nothing that needs a kept feed', async () => {
    const partline = await onOldStore();
    const feeds = jsonLines((await partline('feeds', '--json')).stdout);
    const adviceOn = async (state) =>
      (await partline('feed', String(feeds.find((feed) => feed.state === state).feed))).stdout;
    const [held, unfinished] = [await adviceOn('held'), await adviceOn('unfinished')];
    expect(held).toContain('Its rows went in');
    expect(unfinished).toContain('import its files again');
    expect(held + unfinished).not.toMatch(/changed nothing|--changes|takes it out/);
  });
});
