import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root, Workspace } from '../support/cli.ts';

test.each(['sources.md', 'finding.md'])('the commands in %s print what the page says', async (name) => {
  const page = readFileSync(join(root, 'docs', name), 'utf8');
  const here = new Workspace();
  onTestFinished(() => here.remove());
  cpSync(join(root, 'sample'), here.path('sample'), { recursive: true });
  for (const [, name, content] of page.matchAll(/^`(\S+)`\n\n```csv\n(.*?)```/gms)) here.write(name, content);

  const sessions = [...page.matchAll(/```console\n(.*?)```/gs)].map(([, session]) => session).join('');
  const steps = sessions.split(/^\$ partline /m).slice(1);
  expect(steps.length).toBeGreaterThan(4);
  for (const step of steps) {
    const [command, ...shown] = step.trimEnd().split('\n');
    const printed = await here.text(...[...command.matchAll(/"(.*?)"|\S+/g)].map(([word, quoted]) => quoted ?? word));
    for (const line of shown) expect(printed, command).toContain(line);
  }
});
