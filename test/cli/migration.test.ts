import { expect, onTestFinished, test } from 'vitest';
import { oldStore } from '../migration/old-store.ts';
import { bin, jsonLines, Workspace } from '../support/cli.ts';
import { forEachStore } from '../support/stores.ts';

forEachStore((store) => {
  test('the first command on a store of format 1 says in one line that it migrates, apart from its results', async () => {
    const here = new Workspace();
    onTestFinished(() => here.remove());
    const { url, archive } = await oldStore(store);
    const env = { PARTLINE_STORE: url, PARTLINE_ARCHIVE: archive };
    const stats = () => here.run(process.execPath, [bin, 'stats', '--json'], { env });

    const first = await stats();
    expect(first).toMatchObject({ status: 0, stderr: expect.stringMatching(/^Migrating the store.*\n$/) });
    expect(jsonLines(first.stdout)).toHaveLength(1);
    expect(await stats()).toMatchObject({ status: 0, stderr: '' });
  });
});
