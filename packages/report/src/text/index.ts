export * from './numbers.ts';
export * from './text-table.ts';
