import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export interface Site {
  /** Holds all the server's files. */
  folder: string;
  port: number;
  password: string;
  /** Paths, where the server is to offer TLS. */
  tls?: { certificate: string; key: string } | undefined;
  /** Stock settings, under which every commit waits for the disk. */
  durable: boolean;
}

/** A program and its arguments. */
export type Command = [program: string, ...args: string[]];

export interface Namespace {
  url: string;
  remove(): Promise<void>;
}

/** How to run one make of server. */
export interface Runnable {
  /** The Debian package that has it. A server without one comes with the development dependencies. */
  debianPackage?: string;
  /** Ends it at once, as a crash would. */
  crashSignal: 'QUIT' | 'KILL';
  /** Writes what the returned command needs to make an empty data folder. */
  prepare?(site: Site): Command;
  serve(site: Site): Command;
  environment?(site: Site): Record<string, string>;
  url(site: Site): string;
  /** Fails until the server is ready. */
  version(url: string): Promise<string>;
}

/** A store's server, and how to share it between tests. */
export interface ServerSoftware extends Runnable {
  /** The environment variable that names a server to use instead. */
  variable: string;
  isInstalled(): boolean;
  createNamespace(url: string, name: string): Promise<Namespace>;
}

export function findProgram(name: string, otherFolders: string[] = []): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...otherFolders];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}
