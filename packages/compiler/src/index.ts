export type * from './build.ts';
export { CompileError } from './build.ts';
export {
  compileLineups,
  compileRollCall,
  compileScenario,
  compileTest,
  compileWorkbench,
  type CompileOptions,
} from './compile.ts';
export type { Knob } from './plan.ts';
