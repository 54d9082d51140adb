import type { Subcommand } from './subcommand.ts';

export interface Listing {
  readonly name: string;
  readonly summary: string;
  /** Only the command that was asked for is loaded, which keeps start-up short. */
  readonly load: () => Promise<{ command: Subcommand }>;
}

const listing = (name: string, summary: string, load: Listing['load']): Listing => ({ name, summary, load });

export const commandList: readonly Listing[] = [
  listing('init', 'Start a small working project.', () => import('./commands/init.ts')),
  listing('studio', 'Open a project in the browser.', () => import('./commands/studio.ts')),
  listing('import', 'Print the lines that load a data file.', () => import('./commands/import.ts')),
  listing('check', 'Report every error and warning without running.', () => import('./commands/check.ts')),
  listing('run', 'Run scenarios and show who wins, and how often.', () => import('./commands/run.ts')),
  listing('replay', 'Show the full log of one battle of a run.', () => import('./commands/replay.ts')),
  listing('play', 'Make characters and play battles by hand.', () => import('./commands/play.ts')),
  listing('show', 'Show a unit, team, table or level as it was read.', () => import('./commands/show.ts')),
  listing('test', 'Check tests, expectations and saved baselines.', () => import('./commands/test.ts')),
  listing(
    'diff',
    'Say what changed between two files or two result folders.',
    () => import('./commands/diff.ts'),
  ),
  listing('learn', 'Train the player that `using learned` stands for.', () => import('./commands/learn.ts')),
  listing('solve', 'Work out exact odds, without sampling.', () => import('./commands/solve.ts')),
  listing('tune', 'Find values that meet the aims of a scenario.', () => import('./commands/tune.ts')),
  listing('weights', 'Measure what each stat or option is worth.', () => import('./commands/weights.ts')),
  listing('meta', 'Find what is worth playing in a league.', () => import('./commands/meta.ts')),
  listing('report', 'Turn a result folder into one HTML page.', () => import('./commands/report.ts')),
  listing('merge', 'Join the shards of a run.', () => import('./commands/merge.ts')),
  listing('worker', 'Play battles for runs that are queued in Redis.', () => import('./commands/worker.ts')),
  listing('fmt', 'Format .fray files.', () => import('./commands/fmt.ts')),
  listing('lsp', 'Serve an editor over standard input and output.', () => import('./commands/lsp.ts')),
];
