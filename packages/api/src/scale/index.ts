export type { Share } from '@fray/runner';
export { openMerge } from './merge.ts';
export { defaultWaitSeconds, serveFleet } from './redis.ts';
export { checkShardable, writeShard } from './shard.ts';
export { withRunner } from './with-runner.ts';
