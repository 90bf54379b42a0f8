import './ready.js';
import { pathToFileURL } from 'node:url';
import { bin } from './checkout.js';

if (process.argv.length > 2) {
  // npm runs scripts in the package's folder; the caller's paths are relative to where they were.
  process.chdir(process.env.INIT_CWD ?? '.');
  await import(pathToFileURL(bin).href);
} else {
  await import('./tour.js');
}
