import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root, Workspace } from '../support/cli.ts';

test('the walk-through for several sources prints what its page says', async () => {
  const page = readFileSync(join(root, 'docs/sources.md'), 'utf8');
  const here = new Workspace();
  onTestFinished(() => here.remove());
  for (const [, name, content] of page.matchAll(/^`(\S+)`\n\n```csv\n(.*?)```/gms)) here.write(name, content);

  const sessions = [...page.matchAll(/```console\n(.*?)```/gs)].map(([, session]) => session).join('');
  const steps = sessions.split(/^\$ partline /m).slice(1);
  expect(steps.length).toBeGreaterThan(10);
  for (const step of steps) {
    const [command, ...shown] = step.trimEnd().split('\n');
    const printed = await here.text(...[...command.matchAll(/"(.*?)"|\S+/g)].map(([word, quoted]) => quoted ?? word));
    for (const line of shown) expect(printed, command).toContain(line);
  }
});
