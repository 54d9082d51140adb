export { baselinePath, orphanedBaselines } from './baseline-files.ts';
export * from './public.ts';
export { solveScenario } from './solve.ts';
