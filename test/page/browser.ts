import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import axe from 'axe-core';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { bin, Workspace } from '../support/cli.ts';
import { findProgram } from '../support/servers/software.ts';

const executablePath = process.env.PARTLINE_TEST_CHROMIUM ?? findProgram('chromium') ?? findProgram('chromium-browser');
const REMEDY = 'run `apt-get install chromium`, or set PARTLINE_TEST_CHROMIUM to its path';

export const PHONE = { viewport: { width: 390, height: 800 } };
export const POLLING = { timeout: 30_000, interval: 20 };

/** Defines tests that get a page from `open`. Any error in it, or any request to another server, fails its test. */
export function inChromium(defineTests: (open) => void) {
  if (!executablePath && process.env.CI) throw new Error(`The page cannot be tested without Chromium: ${REMEDY}.`);
  if (!executablePath) console.error(`Skipping the tests of the page, which need Chromium: ${REMEDY}.`);
  let browser: Browser;

  async function open(url: string, options = {}) {
    const page = await browser.newPage(options);
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    page.on('request', (sent) => new URL(sent.url()).origin !== new URL(url).origin && faults.push(sent.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  describe.runIf(executablePath)('in Chromium', () => {
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
    });
    afterAll(() => browser?.close());
    defineTests(open);
  });
}

/** Waits until the element's text, with its white space evened out, has `expected` in it. */
export async function expectText(locator, expected: string) {
  const text = async () => (await locator.allInnerTexts()).join(' ').replace(/\s+/g, ' ');
  await expect.poll(text, POLLING).toContain(expected);
}

/** One server for all tests of a file, with the sample and these sources' feeds. */
export function sharedServer(feeds: Record<string, string>) {
  let workspace: Workspace;
  let running: ReturnType<Workspace['start']>;
  const server = {
    url: '',
    store: '',
    async post(path: string, body?: string) {
      const response = await fetch(server.url + path, { method: 'POST', body });
      expect(response.status, await response.text()).toBe(200);
    },
  };
  beforeAll(async () => {
    workspace = new Workspace();
    server.store = workspace.path('partline.db');
    running = workspace.start(process.execPath, [bin, 'serve', '--port', '0', '--json'], { TMPDIR: workspace.folder });
    server.url = JSON.parse((await once(createInterface(running.child.stdout), 'line'))[0]).url;
    await server.post('/api/sample');
    for (const [source, feed] of Object.entries(feeds)) await server.post(`/api/imports?wait&source=${source}`, feed);
  });
  afterAll(async () => {
    running.child.kill();
    await running.ended;
    workspace.remove();
  });
  return server;
}

/** The screen is no wider than the window, no cell prints over another, and axe finds no serious fault in it, light or dark. */
export async function expectSound(page) {
  await page.waitForFunction(
    () => !document.querySelector('.loading, [aria-busy=true]') && !document.getAnimations()[0],
  );
  const tooWide = () =>
    [...document.querySelectorAll('html, dialog, .scroller, [data-stacked] td')].filter(
      (one) => one.scrollWidth > one.clientWidth,
    ).length;
  expect(await page.evaluate(tooWide)).toBe(0);
  if (await page.evaluate('!window.axe')) await page.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    // Only the colours differ in the dark.
    const options = {
      resultTypes: ['violations'],
      runOnly: colorScheme === 'dark' ? ['color-contrast', 'link-in-text-block'] : undefined,
    };
    const violations = await page.evaluate(async (given) => (await globalThis.axe.run(given)).violations, options);
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`)).toEqual([]);
  }
}

export const button = (page, name) => page.getByRole('button', { name });
export const link = (page, name) => page.getByRole('link', { name, exact: true });
export const table = (page, name) => page.getByRole('table', { name });
export const answerOn = (page) => page.getByRole('region', { name: 'Answer' });
export const fileOf = (text, name = 'parts.csv') => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });

/** The error that stands beside a field. */
export function errorAt(field) {
  return field.and(field.page().locator('[aria-invalid=true]')).locator('..').getByRole('alert');
}

export async function downloaded(button) {
  const [download] = await Promise.all([button.page().waitForEvent('download'), button.click()]);
  return readFileSync(await download.path(), 'utf8');
}
