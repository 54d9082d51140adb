export { stepAt } from '@fray/checker';
export type * from './build.ts';
export { CAUSE_TALLIES, CompileError, UNIT_TALLIES } from './build.ts';
export {
  compileLineups,
  compileRollCall,
  compileScenario,
  compileTest,
  compileWorkbench,
  type CompileOptions,
} from './compile.ts';
export { MAX_BATCH } from './limits.ts';
export type { Knob } from './plan.ts';
