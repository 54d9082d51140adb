import { serveFleet } from '@fray/api/scale';
import { Option } from 'commander';
import { sharedOptions, type SharedOptions } from '../options.ts';
import type { Subcommand } from '../subcommand.ts';

export const command: Subcommand<Pick<SharedOptions, 'workers' | 'quiet'> & { redis: string }> = {
  arguments: [],
  options: () => [
    new Option('--redis <url>', 'the Redis that `fray run --redis` uses').makeOptionMandatory(),
    ...sharedOptions('workers', 'quiet'),
  ],
  examples: ['fray worker --redis redis://build-host:6379'],
  run: (_arguments, { redis, workers }, { signal, note }) =>
    serveFleet(redis, workers, { signal, onNote: note }),
};
