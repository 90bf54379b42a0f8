import type { TestProject } from 'vitest/node';
import { chosenKinds, type StoreKind } from '../store-kinds.ts';
import { ThrowawayServer } from './throwaway-server.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** By the id of the store's kind. One that is missing here is skipped. */
    serverUrls: Record<string, string>;
  }
}

/** Vitest's global setup: one server of each kind, which all test files share. */
export default async function startServers(project: TestProject) {
  const urls: Record<string, string> = {};
  const started: ThrowawayServer[] = [];
  const removeAll = async () => void (await Promise.all(started.map((server) => server.remove())));

  async function provide({ id, name, software }: StoreKind) {
    if (!software) return;
    let url = process.env[software.variable];
    if (!url && software.isInstalled()) {
      const server = await ThrowawayServer.start(software);
      started.push(server);
      url = server.url;
    }
    if (url) {
      console.error(`Testing on ${name}: ${await software.version(url)}`);
      urls[id] = url;
      return;
    }
    const remedy = `run \`apt-get install ${software.debianPackage}\`, or set ${software.variable} to a server's URL`;
    if (process.env.CI) throw new Error(`The suites "on ${name}" have no server: ${remedy}.`);
    console.error(`Skipping the suites "on ${name}", which have no server: ${remedy}.`);
  }

  const failure = (await Promise.allSettled(chosenKinds().map(provide))).find((result) => result.status === 'rejected');
  if (failure) {
    await removeAll();
    throw failure.reason;
  }
  project.provide('serverUrls', urls);
  return removeAll;
}
