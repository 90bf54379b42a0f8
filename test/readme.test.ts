import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const root = join(import.meta.dirname, '..');

test("the README's example prints what its comments say", () => {
  const example = /```js\n(.*?)```/s.exec(readFileSync(join(root, 'README.md'), 'utf8'))[1];
  const folder = mkdtempSync(join(tmpdir(), 'partline-readme-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(root, join(folder, 'node_modules', 'partline'), 'junction');
  writeFileSync(join(folder, 'example.mjs'), example);

  const env = { ...process.env, FORCE_COLOR: '0' };
  const printed = execFileSync(process.execPath, ['example.mjs'], { cwd: folder, encoding: 'utf8', env });

  expect(printed.trim().split('\n')).toEqual([...example.matchAll(/; \/\/ (.*)/g)].map((match) => match[1]));
});

test('every relative link in the docs leads to a file', () => {
  const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => join('docs', name))];
  const links = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...readFileSync(join(root, page), 'utf8').matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, to]) =>
        join(dirname(page), to),
      ),
    );
  expect(links.length).toBeGreaterThan(10);
  expect(links.filter((link) => !existsSync(join(root, link)))).toEqual([]);
});
