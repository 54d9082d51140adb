export type { Share } from '@fray/runner';
export { openMerge } from './merge.ts';
export { defaultWaitSeconds, serveFleet, type RedisServer } from './redis.ts';
export { checkShardable, writeShard } from './shard.ts';
export { withRunner } from './with-runner.ts';
