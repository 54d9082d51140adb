export type * from './manifest.ts';
export type * from './rows.ts';
