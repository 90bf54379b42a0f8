import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
/** The command, as `bundle-command.ts` makes it. */
export const bin = join(root, 'build/command/main.js');

type Environment = Record<string, string>;

/** A temporary folder in which programs run as real processes. */
export class Workspace {
  readonly folder = mkdtempSync(join(tmpdir(), 'partline-test-'));

  path(name: string) {
    return join(this.folder, name);
  }

  write(name: string, content: string | string[]) {
    writeFileSync(this.path(name), Array.isArray(content) ? `${content.join('\n')}\n` : content);
    return name;
  }

  /** Every file with its bytes, to show that a command changed nothing. */
  snapshot() {
    return Object.fromEntries(readdirSync(this.folder).map((name) => [name, readFileSync(this.path(name), 'base64')]));
  }

  start(command: string, args: string[], env: Environment = {}) {
    // Neither the developer's store nor the settings of a surrounding `npm test` may reach the program.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(PARTLINE_|INIT_CWD$|npm_(package|lifecycle|config_local_prefix))/.test(name),
    );
    const child = spawn(command, args, { cwd: this.folder, env: { ...Object.fromEntries(inherited), ...env } });
    const printed = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        printed[name] += text;
      });
    }
    const ended = new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve, reject) => {
      child.on('error', reject).on('close', (status) => resolve({ status, ...printed }));
    });
    return { child, ended };
  }

  run(command: string, args: string[], { input, env }: { input?: string; env?: Environment } = {}) {
    const { child, ended } = this.start(command, args, env);
    child.stdin.end(input);
    return ended;
  }

  partline(...args: string[]) {
    return this.run(process.execPath, [bin, ...args]);
  }

  /** Runs a command that must succeed, and gives its results. */
  async text(...args: string[]) {
    const { status, stdout, stderr } = await this.partline(...args);
    if (status !== 0) throw new Error(`partline ${args.join(' ')} ended with ${status}: ${stderr}`);
    return stdout;
  }

  async json(...args: string[]) {
    return jsonLines(await this.text(...args, '--json'));
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export function jsonLines(text: string) {
  const lines = text.split('\n').filter((line) => line !== '');
  return lines.map((line) => JSON.parse(line));
}
