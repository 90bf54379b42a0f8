import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { findProgram } from '../support/servers/software.ts';

const executablePath = process.env.PARTLINE_TEST_CHROMIUM ?? findProgram('chromium') ?? findProgram('chromium-browser');
const REMEDY = 'run `apt-get install chromium`, or set PARTLINE_TEST_CHROMIUM to its path';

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
  await expect.poll(text, { timeout: 30_000 }).toContain(expected);
}
