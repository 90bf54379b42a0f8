import { build, buildIfStale } from './checkout.js';

if (process.argv.includes('--if-stale')) buildIfStale();
else build();
