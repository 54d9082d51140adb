export { differenceRecords, differenceText } from './difference.ts';
export { exactRecords, exactText } from './exact-odds.ts';
export type { Records } from './records.ts';
export { tuningText } from './tuning.ts';
export { weightRecords, weightsText } from './weights.ts';
