export * from './game.ts';
export * from './load.ts';
export * from './select.ts';
