/**
 * Each option and result of the library is declared once, here. Its type, its check, its flag, its HTTP parameter and
 * its place in the OpenAPI document all follow from that.
 */
export * from './answers.ts';
export * from './feeds.ts';
export * from './inbox.ts';
export * from './options.ts';
export * from './orders.ts';
export * from './products.ts';
export * from './reading.ts';
export * from './sources.ts';
export * from './tokens.ts';
export * from './upkeep.ts';
