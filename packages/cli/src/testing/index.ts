export * from './folders.ts';
export * from './fray.ts';
