import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root, Workspace } from '../support/cli.ts';

/** The commands of a page's console blocks. Each ends with 0, unless an `echo $?` after it shows another status. */
function stepsOf(page: string) {
  const sessions = [...page.matchAll(/```console\n(.*?)```/gs)].map(([, session]) => session).join('');
  const steps = sessions.split(/^\$ partline /m).slice(1);
  return steps.map((step) => {
    const [session, status = '0'] = step.trimEnd().split('\n$ echo $?\n');
    const [command, ...shown] = session.split('\n');
    const words = [...command.matchAll(/(["'])(.*?)\1|\S+/g)].map(([word, , quoted]) => quoted ?? word);
    return { command, words, shown, status: Number(status) };
  });
}

/** A page may leave out whole lines, the end of a line, and whatever `…` stands for. */
function expectInOrder(printed: string, shown: string[], command: string) {
  let rest = printed;
  for (const piece of shown.flatMap((line) => line.split('…'))) {
    expect(rest, command).toContain(piece);
    rest = rest.slice(rest.indexOf(piece) + piece.length);
  }
}

test.each(['guide.md', 'finding.md'])('the commands in %s print what the page says', async (name) => {
  const page = readFileSync(join(root, 'docs', name), 'utf8');
  const here = new Workspace();
  onTestFinished(() => here.remove());
  cpSync(join(root, 'sample'), here.path('sample'), { recursive: true });
  for (const [, file, content] of page.matchAll(/^`(\S+)`\n\n```(?:csv|text)\n(.*?)```/gms)) {
    mkdirSync(dirname(here.path(file)), { recursive: true });
    here.write(file, content);
  }

  const steps = stepsOf(page);
  expect(steps.length).toBeGreaterThan(3);
  for (const { command, words, shown, status } of steps) {
    const ended = await here.partline(...words);
    expect(ended.status, `${command}\n${ended.stderr}`).toBe(status);
    expectInOrder(ended.stderr + ended.stdout, shown, command);
  }
});
