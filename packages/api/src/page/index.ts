export * from './write-report.ts';
