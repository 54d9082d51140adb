export { sheetOf } from './show.ts';
export { TeamSnapshot } from './team.ts';
export { workbench } from './workbench.ts';
