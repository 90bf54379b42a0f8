import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from '../support/cli.ts';

export default function buildFirst() {
  execFileSync(process.execPath, [join(root, 'scripts/build.js'), '--if-stale'], { stdio: 'inherit' });
}
