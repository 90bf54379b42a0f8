import { buildIfStale, installIfStale } from './checkout.js';

installIfStale();
buildIfStale();
