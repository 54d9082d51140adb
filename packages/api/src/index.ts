// The public library. Everything exported here is a promise; the command imports the folders' own indexes.
export type { Finding, Rows, TableName } from '@fray/report';
export { EnvironmentError, InputError, type Problem } from './errors/index.ts';
export { load, type Game, type LoadOptions, type Source } from './game/index.ts';
export { run, type RunOptions, type RunProgress, type RunResults } from './run/index.ts';

export * from './analysis/public.ts';
export * from './page/public.ts';
export * from './play/public.ts';
export * from './workbench/public.ts';
