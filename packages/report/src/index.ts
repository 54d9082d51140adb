export * from './html/index.ts';
export * from './log/index.ts';
export * from './tables/index.ts';
export * from './text/index.ts';
