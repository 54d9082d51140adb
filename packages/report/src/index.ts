export * from './answers/index.ts';
export { variantTitle } from './findings/index.ts';
export * from './html/index.ts';
export * from './log/index.ts';
export * from './overview/index.ts';
export * from './tables/index.ts';
export * from './tabulate/index.ts';
export * from './text/index.ts';
export * from './verdicts/index.ts';
