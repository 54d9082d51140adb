export * from './failures.ts';
export * from './replay-command.ts';
