// `npm test` has the main flows of the page, in page.test.ts and import.test.ts.
// @module-tag slow

/** The counter's views share one browser and one server, since starting those takes longer than most tests. */
import { inChromium, sharedServer } from './browser.ts';
import { testBuying } from './counter/buying.ts';
import { FEEDS } from './counter/catalog.ts';
import { testFinding, testRealParts } from './counter/finding.ts';
import { testLists } from './counter/lists.ts';
import { testShell } from './counter/shell.ts';

inChromium((open) => {
  const server = sharedServer(FEEDS);
  testShell(open);
  testLists(open, server);
  testFinding(open, server);
  testBuying(open, server);
  // Last, since it fills the catalog.
  testRealParts(open, server);
});
