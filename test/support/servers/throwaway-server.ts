import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, closeSync, mkdtempSync, openSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command, Runnable, Site } from './software.ts';

/**
 * Is told the id of each process that the server runs as, and cleans up when its input ends. That happens however
 * the tests end, even by SIGKILL, which no exit handler would see.
 */
const JANITOR = `
  while read -r next; do pid=$next; done
  if [ -n "$pid" ]; then
    kill -s "$1" "$pid"
    for _ in $(seq 50); do kill -0 "$pid" && sleep 0.1; done
  fi
  rm -rf "$2"`;

const STARTUP_MS = 120_000;

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

/** Database servers refuse to run as root. */
function account(): { uid: number; gid: number } | undefined {
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : undefined;
}

/** A server on a free loopback port, whose files last as long as it does. */
export class ThrowawayServer {
  readonly url: string;
  readonly site: Site;
  readonly #software: Runnable;
  readonly #account: ReturnType<typeof account>;
  readonly #janitor: ChildProcess;
  #process: ChildProcess | undefined;

  /**
   * With `tls` it also offers TLS, under a self-signed certificate for `localhost`. With `durable` it keeps its stock
   * settings, where tests trade safety for speed.
   */
  static async start(software: Runnable, { tls = false, durable = false } = {}): Promise<ThrowawayServer> {
    const server = new ThrowawayServer(software, await freePort(), durable);
    try {
      if (tls) await server.#certify();
      if (software.prepare) await server.#run(software.prepare(server.site));
      await server.resume();
      return server;
    } catch (error) {
      await server.remove();
      throw error;
    }
  }

  private constructor(software: Runnable, port: number, durable: boolean) {
    // Another account may be unable to read the project's own dependencies.
    this.#account = software.debianPackage ? account() : undefined;
    const folder = mkdtempSync(join(tmpdir(), 'partline-server-'));
    if (this.#account) chownSync(folder, this.#account.uid, this.#account.gid);
    this.site = { folder, port, password: randomBytes(12).toString('hex'), durable };
    this.url = software.url(this.site);
    this.#software = software;
    this.#janitor = spawn('sh', ['-c', JANITOR, 'janitor', software.crashSignal, folder], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
  }

  async crash(): Promise<void> {
    if (!this.#process) return;
    const ended = once(this.#process, 'exit');
    this.#process.kill(`SIG${this.#software.crashSignal}`);
    await ended;
  }

  /** Starts it on the same files and port, and waits until it answers. */
  async resume(): Promise<void> {
    this.#spawn(this.#software.serve(this.site));
    const deadline = Date.now() + STARTUP_MS;
    while (!(await this.#software.version(this.url).catch(() => null))) {
      if (!this.#process || Date.now() > deadline) throw this.#failure('The server did not start');
      await sleep(50);
    }
  }

  async remove(): Promise<void> {
    await this.crash();
    this.#janitor.stdin?.end();
    await once(this.#janitor, 'exit');
  }

  async #certify(): Promise<void> {
    const tls = { certificate: join(this.site.folder, 'server.crt'), key: join(this.site.folder, 'server.key') };
    const request =
      'req -x509 -nodes -days 2 -newkey rsa:2048 -subj /CN=localhost -addext subjectAltName=DNS:localhost';
    await this.#run(['openssl', ...request.split(' '), '-out', tls.certificate, '-keyout', tls.key]);
    this.site.tls = tls;
  }

  async #run(command: Command): Promise<void> {
    const [status] = await once(this.#spawn(command), 'exit');
    if (status !== 0) throw this.#failure(`${command[0]} failed`);
  }

  #spawn([program, ...args]: Command): ChildProcess {
    const { folder } = this.site;
    const log = openSync(join(folder, 'log'), 'a');
    const env = {
      PATH: process.env.PATH,
      HOME: folder,
      TMPDIR: folder,
      LC_ALL: 'C',
      ...this.#software.environment?.(this.site),
    };
    const child = spawn(program, args, { ...this.#account, cwd: folder, env, stdio: ['ignore', log, log] });
    closeSync(log);
    const track = (running: ChildProcess | undefined) => {
      this.#process = running?.pid ? running : undefined;
      this.#janitor.stdin?.write(`${running?.pid ?? ''}\n`);
    };
    track(child);
    return child.once('exit', () => track(undefined));
  }

  #failure(what: string): Error {
    return new Error(`${what}:\n${readFileSync(join(this.site.folder, 'log'), 'utf8').slice(-2000)}`);
  }
}
