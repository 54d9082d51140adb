export type {
  Attempt,
  Criterion,
  ForgeOptions,
  Hero,
  Stats,
  StatSources,
  Team,
  Training,
  Workbench,
  WorkbenchOptions,
} from './types.ts';
export { workbench } from './workbench.ts';
