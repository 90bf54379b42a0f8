// Brings a checkout up to date. It runs before anything is installed, so it uses only what Node has.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const bin = join(root, readJson('package.json').bin.partline);
const stamp = join(root, 'dist', '.built-from');

export function installIfStale() {
  const locked = Object.entries(readJson('package-lock.json').packages);
  // Optional packages are mostly those of other platforms.
  if (locked.every(([path, { version, optional }]) => path === '' || optional || isInstalled(path, version))) return;
  console.error('Installing dependencies…');
  // Through a shell, since npm is a batch file on Windows.
  run('npm ci --include=dev --no-audit --no-fund', [], { shell: true });
}

export function buildIfStale() {
  if (!existsSync(bin) || !existsSync(stamp) || readFileSync(stamp, 'utf8') !== digestOfSources()) build();
}

export function build() {
  console.error('Building…');
  const digest = digestOfSources();
  rmSync(stamp, { force: true });
  run(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), '-p', 'tsconfig.json']);
  for (const file of filesIn('dist')) {
    const source = join(root, 'src', file.replace(/\.(js|d\.ts)$/, '.ts'));
    if (!existsSync(source)) rmSync(join(root, 'dist', file));
  }
  run(process.execPath, [join(root, 'node_modules/vite/bin/vite.js'), 'build', 'web']);
  chmodSync(bin, 0o755);
  writeFileSync(stamp, digest);
}

function isInstalled(path, version) {
  const manifest = join(path, 'package.json');
  return existsSync(join(root, manifest)) && readJson(manifest).version === version;
}

/** By content, since a clone, a copy and a change of branch all leave misleading file times. */
function digestOfSources() {
  const hash = createHash('sha256');
  const sources = ['src', 'web'].flatMap((folder) => filesIn(folder).map((name) => join(folder, name)));
  for (const file of ['package.json', 'tsconfig.json', ...sources]) {
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest('hex');
}

function filesIn(folder) {
  const names = readdirSync(join(root, folder), { recursive: true });
  return names.filter((name) => statSync(join(root, folder, name)).isFile()).sort();
}

function readJson(path) {
  return JSON.parse(readFileSync(join(root, path), 'utf8'));
}

/** Standard input and output belong to the command that comes after. */
function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}
