import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, machine, totalmem, type } from 'node:os';
import type { Settings } from '../rig.ts';
import type { Suite } from '../suite.ts';
import { type Column, tableOf } from './table.ts';

const PAGE = 'docs/performance.md';
const README = 'README.md';

/** Fills the suite's region of the page, or adds one. Each names its own hardware, since it can be published alone. */
export function publish(name: string, suite: Suite, columns: Column[], settings: Settings): void {
  const { title, chart, headline, optionsOf = ({ runs }) => [`--runs ${runs}`] } = suite;
  const versions = [`Node ${process.versions.node}`, ...columns.map(({ store, version }) => `${store} ${version}`)];
  const stores = settings.stores ? [`--stores ${settings.stores}`] : [];
  const origin = `\`npm run bench -- ${[name, ...stores, ...optionsOf(settings)].join(' ')}\` on ${hardware()}; ${versions.join(', ')}.`;
  const blocks = [tableOf(columns), origin];
  if (chart) {
    writeFileSync(`docs/${chart.file}`, chart.draw(columns));
    blocks.unshift(`![${chart.description}](${chart.file})`);
  }

  const page = readFileSync(PAGE, 'utf8');
  const section = page.includes(`<!-- bench:${name} -->`) ? '' : `\n## ${title}\n\n${regionOf(name, [])}\n`;
  writeFileSync(PAGE, withRegion(page + section, name, blocks));
  if (headline) writeFileSync(README, withRegion(readFileSync(README, 'utf8'), name, [headline(columns)]));
}

function regionOf(name: string, blocks: readonly string[]): string {
  return [`<!-- bench:${name} -->`, ...blocks, `<!-- /bench:${name} -->`].join('\n\n');
}

function withRegion(page: string, name: string, blocks: readonly string[]): string {
  return page.replace(new RegExp(`<!-- bench:${name} -->.*<!-- /bench:${name} -->`, 's'), () => regionOf(name, blocks));
}

function hardware(): string {
  // Node cannot name ARM processors on Linux.
  const listed = spawnSync('lscpu', { encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } }).stdout ?? '';
  const processor = /^Model name:\s*(.+)/m.exec(listed)?.[1] ?? cpus()[0]?.model;
  const memory = Math.round(totalmem() / 2 ** 30);
  return `${availableParallelism()} cores (${processor}, ${machine()}), ${memory} GiB, ${type()}`;
}
