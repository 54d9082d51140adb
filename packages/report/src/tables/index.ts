export * from './columns.ts';
export * from './csv.ts';
export * from './json.ts';
export * from './layout.ts';
export type * from './manifest.ts';
export type * from './rows.ts';
