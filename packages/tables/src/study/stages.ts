import type { NamedCount } from '../columns/manifest.ts';
import type { StageRow } from '../columns/rows.ts';
import { TIMEOUT_CAUSE } from '../tabulate/stage-rows.ts';
import type { Study } from './study.ts';

const shareStopped = ({ lost, timeouts, battles }: StageRow): number => (lost + timeouts) / battles;

/** Gives a key by which a stage is known in every variant, for rows that come in order. */
export function stageKeys(): (row: StageRow) => string {
  const namesakes = new Map<string, number>();
  return ({ stage, mission, name }) => {
    if (stage === 1) namesakes.clear();
    const key = JSON.stringify([mission, name]);
    namesakes.set(key, (namesakes.get(key) ?? 0) + 1);
    // A step whose name is worked out has no row where nobody reaches it, which renumbers those after it.
    return key + (mission === '' ? stage : namesakes.get(key));
  };
}

export function addStage(study: Study, row: StageRow): void {
  const { stage, mission, name, battles, reached } = row;
  // A folder from before `run.json` said so shows it only in its counts.
  study.repeatsStages ||= reached > battles;
  const before = study.lastStage?.variant === row.variant ? study.lastStage.cleared : battles;
  study.skipsStages ||= reached !== before;
  study.lastStage = row;
  const key = study.keyOfStage(row);
  const stop = study.stops.get(key) ?? { stage, mission, name, shares: 0, variants: 0 };
  stop.shares += shareStopped(row);
  stop.variants++;
  study.stops.set(key, stop);
}

/**
 * What can be charted of each stage. Clearing one that repeats or is skipped says little of the attempts, but ending
 * there happens once at most. With retries the counts do not even say where attempts end.
 */
export function stageShareOf({ scenario, repeatsStages, skipsStages }: Study): 'passed' | 'ended' | 'lost' {
  return scenario.retriesStages ? 'lost' : repeatsStages || skipsStages ? 'ended' : 'passed';
}

/** Undefined for the losses of a stage that nobody reached. */
export function shareAt(study: Study, row: StageRow): number | undefined {
  const share = stageShareOf(study);
  if (share === 'lost') return row.reached > 0 ? (row.lost + row.timeouts) / row.reached : undefined;
  return share === 'passed' ? row.cleared / row.battles : shareStopped(row);
}

/** The causes in an older folder leave the timeouts out. */
export function causesWithTimeouts({ timeouts }: StageRow, causes: readonly NamedCount[]): NamedCount[] {
  return [...causes.filter(({ name }) => name !== TIMEOUT_CAUSE), { name: TIMEOUT_CAUSE, count: timeouts }]
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
}

/** The same for a variant that `run.json` has no details of. */
export function causesTextWithTimeouts({ causes, timeouts }: StageRow): string {
  const lacksTimeouts = timeouts > 0 && !causes.includes(TIMEOUT_CAUSE);
  return [causes, lacksTimeouts && `${TIMEOUT_CAUSE}: ${timeouts}`].filter(Boolean).join('; ');
}
