export { variantTitle } from '@fray/report';
export * from './failures.ts';
export * from './replay-command.ts';
export * from './verify.ts';
