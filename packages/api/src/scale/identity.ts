import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { frayVersion } from '@fray/home';
import { contentsOf, programOf } from '../game/index.ts';
import type { Planned } from '../run/plan.ts';

/** Everything that the results depend on. Paths are no part of it, since checkouts lie in different places. */
export interface RunIdentity {
  version: string;
  inputs: { name: string; sha256: string }[];
  scenarios: { name: string; seed: number; amount: string; set: string }[];
  battles: boolean;
}

export function identityOf(plan: readonly Planned[], battles: boolean): RunIdentity {
  const games = [...new Set(plan.map(({ game }) => game))];
  const inputs = games
    .flatMap((game) => [...programOf(game).sources])
    .filter(([file]) => !file.startsWith('--set'))
    .map(([file, text]) => ({
      name: basename(file),
      sha256: createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex'),
    }));
  const scenarios = plan.map(({ game, scenario, seed, amount }) => ({
    name: scenario.name,
    seed,
    amount:
      'runs' in amount
        ? `runs ${amount.runs}`
        : `precision ${amount.precision} with --max-runs ${amount.maxRuns}`,
    set:
      contentsOf(game)
        .overrides.map((override) => `--set ${override}`)
        .join(' ') || 'the values in the files',
  }));
  return { version: frayVersion, inputs, scenarios, battles };
}

/** The first way in which one run differs from another, as in "it has seed 2, not seed 1". */
export function differenceOf(found: RunIdentity, wanted: RunIdentity): string | undefined {
  const contrast = (describe: (identity: RunIdentity) => string | undefined): string | undefined =>
    describe(found) === describe(wanted) ? undefined : `it has ${describe(found)}, not ${describe(wanted)}`;
  const names = ({ scenarios }: RunIdentity): string =>
    `${scenarios.length === 1 ? 'the scenario' : 'the scenarios'} ${scenarios.map(({ name }) => `"${name}"`).join(', ')}`;
  const changedInput =
    wanted.inputs.find(({ sha256 }, index) => found.inputs[index]?.sha256 !== sha256) ??
    found.inputs[wanted.inputs.length];
  return [
    contrast(({ version }) => `Fray ${version}`),
    contrast(names),
    changedInput && `its ${changedInput.name} is different`,
    ...wanted.scenarios.flatMap((_scenario, index) => [
      contrast(({ scenarios }) => `seed ${scenarios[index]?.seed}`),
      contrast(({ scenarios }) => scenarios[index]?.amount),
      contrast(({ scenarios }) => scenarios[index]?.set),
    ]),
    found.battles === wanted.battles
      ? undefined
      : `it was run ${found.battles ? 'with' : 'without'} the battles table`,
  ].find((difference) => difference !== undefined);
}
