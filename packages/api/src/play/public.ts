export { findBattle, type FindOptions, type FoundBattle } from './find-battle.ts';
export { replay } from './replay.ts';
export type { Replay, ReplayEvent, ReplayOptions } from './replay-types.ts';
