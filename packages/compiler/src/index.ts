export { CompileError } from './compile-error.ts';
export {
  compileLineups,
  compileRollCall,
  compileScenario,
  compileTest,
  compileTestsTogether,
  compileWorkbench,
  type CompileOptions,
} from './compile.ts';
export { NotLearnt, readPlayers, withPlayerText, writePlayers } from './players/player-file.ts';
export { printScenario } from './print-scenario.ts';
export { networkCode } from './players/network-code.ts';
export { groupsOfTests } from './test-groups.ts';
