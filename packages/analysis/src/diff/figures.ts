import { FIGURES, required, type FigureGroup, type FigureKind } from '@fray/abi';
import type { Program, Scenario } from '@fray/checker';
import type { Variant } from '@fray/engine';
import { figuresOf, NO_CROSS_SUMS, type Tally } from '@fray/runner';
import { fewestTrialsOf, meanOf, pairedMeanDifference } from '@fray/stats';
import { figureTables, hasTable, isJourney, variantsIn } from '@fray/tables';
import { entrantsOf } from '../sampling/entrants.ts';
import { sampledFigure, type SampledFigure } from '../sampling/figures.ts';
import { unitOf } from '../sampling/quantities.ts';
import { shareChange, shiftBy, type Match, type Shift } from './changes.ts';

/** With more variants, a change to each of their figures would be more than anyone can read or hold. */
export const MOST_VARIANTS = 100;

/** A figure that fewer battles give a sample of is not compared, since its error is not known well enough. */
export const FEWEST_BATTLES = 100;

/** What a comparison counts in a scenario. A league's pairings are only compared as a whole. */
export function comparedGroups(program: Program, scenario: Scenario): FigureGroup[] {
  if (scenario.contest.kind === 'league' || variantsIn(scenario) > MOST_VARIANTS) return [];
  const groups: FigureGroup[] = figureTables.filter((table) => hasTable(program, scenario, table));
  if (isJourney(scenario)) groups.push('stages');
  // Of a unit that is a team by itself, the win rate says as much.
  if (entrantsOf(scenario).some(({ roster }) => roster.entries.length > 1)) groups.push('units');
  return groups;
}

function namedFigures(tally: Tally, variant: Variant): Map<string, SampledFigure> {
  const ordered = (Object.keys(FIGURES) as FigureKind[]).flatMap((kind) => figuresOf(tally, kind));
  return new Map(
    ordered.map((each) => sampledFigure(each, variant)).map((figure) => [figure.quantity.name, figure]),
  );
}

function battlesOf({ tally: { zero, nonzero } }: SampledFigure): number {
  return zero.battles + nonzero.battles;
}

export interface FigureShifts {
  shifts: Shift[];
  /** What only one side has. */
  added: string[];
  gone: string[];
}

export function figureShifts({ before, after, tally }: Match, variant: string, alpha: number): FigureShifts {
  const [old, current] = [namedFigures(tally.before, before), namedFigures(tally.after, after)];
  const crosses = new Map(tally.figures.map(({ id, cross }) => [id, cross]));
  const shifts = [...current].flatMap(([outcome, is]): Shift[] => {
    const was = old.get(outcome);
    if (!was || Math.min(battlesOf(was), battlesOf(is)) < FEWEST_BATTLES) return [];
    const [from, to] = [was.tally.samples, is.tally.samples];
    const change = required(pairedMeanDifference(from, to, crosses.get(is.tally.id) ?? NO_CROSS_SUMS, alpha));
    const trials = Math.min(fewestTrialsOf(from), fewestTrialsOf(to));
    const interval = is.tally.isRate ? shareChange(change.value, change.error, trials, alpha) : change;
    const levels = { before: required(meanOf(from)), after: required(meanOf(to)) };
    return [
      {
        variant,
        outcome,
        unit: unitOf(is.quantity),
        ...levels,
        battles: battlesOf(is),
        ...shiftBy(interval),
      },
    ];
  });
  const onlyIn = (side: typeof old, other: typeof old): string[] =>
    [...side]
      .filter(([name, figure]) => !other.has(name) && battlesOf(figure) >= FEWEST_BATTLES)
      .filter(
        ([
          ,
          {
            tally: { kind },
          },
        ]) => ['mean', 'take_rate', 'clear_rate', 'survival_rate'].includes(kind),
      )
      .map(([name]) => name);
  return { shifts, added: onlyIn(current, old), gone: onlyIn(old, current) };
}
