import { inputError, unknownName } from '@fray/game';
import { writeText } from '@fray/parser';
import { rateEstimate } from '@fray/stats';
import type { Outcomes, ResultFolder, Row, RunManifest } from '@fray/tables';
import { basename } from 'pathe';
import type { Change, Difference } from '../answers.ts';
import { IMPLIED_RATES } from '../baselines/baseline.ts';
import { differenceBetween } from '../baselines/moves.ts';
import { nameOf, unitOf } from '../sampling/quantities.ts';
import { rankShifts, shiftBy } from './changes.ts';
import type { Edit } from './edits.ts';
import { variantOf } from './games.ts';
import { matchByName } from './matching.ts';
import { readFigures, type StoredOutcome } from './stored-figures.ts';

/** By scenario, then variant, then outcome. */
type Run = Map<string, Map<string, Map<string, StoredOutcome>>>;

async function readRun(folder: ResultFolder): Promise<Run> {
  const run: Run = new Map(folder.manifest.scenarios.map(({ name }) => [name, new Map()]));
  const leagues = new Set(
    folder.manifest.scenarios.flatMap(({ name, contest }) => (contest === 'league' ? [name] : [])),
  );
  const store = ({ scenario, variant }: Row, stored: StoredOutcome): void => {
    const outcomes = run.get(scenario)?.get(variant) ?? new Map<string, StoredOutcome>();
    run.get(scenario)?.set(variant, outcomes.set(nameOf(stored.quantity), stored));
  };
  const storeWins = (row: Row & Outcomes & { team: string }): void => {
    const { team, battles, win_rate: value, win_rate_low: low, win_rate_high: high } = row;
    store(row, { quantity: { kind: 'win_rate', team }, battles, value, low, high });
  };

  for await (const row of folder.rows('standings')) storeWins(row);
  for await (const row of folder.rows('summary')) {
    if (leagues.has(row.scenario)) continue;
    const { battles, draws, timeouts } = row;
    storeWins(row);
    store(row, { quantity: { kind: 'draw_rate' }, battles, ...rateEstimate(draws, battles) });
    store(row, { quantity: { kind: 'timeout_rate' }, battles, ...rateEstimate(timeouts, battles) });
  }
  for await (const row of folder.rows('measures')) {
    const { measure, samples, mean: value, mean_low: low = -Infinity, mean_high: high = Infinity } = row;
    if (leagues.has(row.scenario) || value === undefined) continue;
    store(row, { quantity: { kind: 'mean', measure }, battles: samples, value, low, high });
  }
  await readFigures(folder, store);
  return run;
}

/** Draws and timeouts are left out where neither side has any. */
function isWorthListing(was: StoredOutcome, is: StoredOutcome): boolean {
  return !IMPLIED_RATES.some((kind) => kind === is.quantity.kind) || was.value + is.value > 0;
}

/** A result folder keeps digests of its inputs, not their text, so files are as near as this can get. */
function editsOf(before: RunManifest, after: RunManifest): Edit[] {
  const onlyIn = (side: RunManifest, other: RunManifest): Map<string, string> => {
    const digests = new Set(other.inputs.map(({ sha256 }) => sha256));
    const changed = side.inputs.filter(({ sha256 }) => !digests.has(sha256));
    return new Map(
      changed.map(({ file, sha256 }) => [`file ${basename(file)}`, `contents ${sha256.slice(0, 8)}`]),
    );
  };
  const factsOf = (side: RunManifest, other: RunManifest): Map<string, string> =>
    new Map([
      ...onlyIn(side, other),
      ...side.overrides.set.map((line): [string, string] => {
        const at = line.indexOf('=');
        return [`--set ${line.slice(0, at).trim()}`, line.slice(at + 1).trim()];
      }),
      ['version of Fray', side.version],
    ]);
  const [old, current] = [factsOf(before, after), factsOf(after, before)];
  return [...new Set([...current.keys(), ...old.keys()])]
    .map((name): Edit => ({ name, kind: 'value', before: old.get(name), after: current.get(name) }))
    .filter((edit) => edit.before !== edit.after);
}

export async function diffFolders(
  before: ResultFolder,
  after: ResultFolder,
  wanted: readonly string[],
): Promise<Difference> {
  const runs = [await readRun(before), await readRun(after)] as const;
  const known = [...new Set(runs.flatMap((run) => [...run.keys()]))];
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw unknownName(`there is no scenario \`${unknown}\` in these results`, unknown, known);
  const named = <Item>(items: Map<string, Item>, only: readonly string[] = []): Map<string, [string, Item]> =>
    new Map(
      [...items]
        .filter(([name]) => only.length === 0 || only.includes(name))
        .map((entry) => [entry[0], entry]),
    );
  const { pairs, notes } = matchByName(
    named(runs[0], wanted),
    named(runs[1], wanted),
    (name) => `scenario ${writeText(name)}`,
  );
  if (pairs.length === 0) throw inputError(`${before.folder} and ${after.folder} have no scenario in common`);

  const changes: Omit<Change, 'distinguishable'>[] = [];
  const figures: typeof changes = [];
  for (const [[, oldVariants], [scenario, variants]] of pairs) {
    const matching = matchByName(named(oldVariants), named(variants), (title) => variantOf(scenario, title));
    const lone = new Set(matching.notes);
    for (const [[, oldOutcomes], [variant, outcomes]] of matching.pairs) {
      for (const outcome of new Set([...outcomes.keys(), ...oldOutcomes.keys()])) {
        const [was, is] = [oldOutcomes.get(outcome), outcomes.get(outcome)];
        const isFigure = (was ?? is)?.quantity.kind === 'figure';
        if (!was || !is) {
          // A figure may only have been too rare, or the folder too old to have it.
          if (!isFigure) lone.add(`${outcome} of scenario ${writeText(scenario)} is ${is ? 'new' : 'gone'}`);
        } else if (isWorthListing(was, is)) {
          const about = {
            scenario,
            variant,
            outcome,
            unit: unitOf(is.quantity),
            before: was.value,
            after: is.value,
          };
          (isFigure ? figures : changes).push({
            ...about,
            battles: is.battles,
            ...shiftBy(differenceBetween(was, is)),
          });
        }
      }
    }
    notes.push(...lone);
  }
  const edits = editsOf(before.manifest, after.manifest);
  return {
    paired: false,
    edits,
    changes: rankShifts(changes),
    figures: rankShifts(figures),
    flips: [],
    notes,
  };
}
