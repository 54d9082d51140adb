export * from './errors.ts';
export * from './file-errors.ts';
export * from './interruption.ts';
export * from './unknown-name.ts';
