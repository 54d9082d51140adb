import { required } from '@fray/abi';
import { sidesOf, type Scenario } from '@fray/checker';
import type { ScenarioRecord } from '../columns/manifest.ts';
import type { ChoiceRow } from '../columns/rows.ts';
import { percent } from '../text/numbers.ts';
import { leadOf, optionText } from './options.ts';
import { average, clearlyAbove, highestFirst, type Point, type Study, type Value } from './study.ts';
import { along, averagedTo, axesOf, seatPoints, type Axis } from './sweep.ts';
import { listed, pointsApart, valueText } from './wording.ts';

/** What `run.json` keeps of a scenario that is a skill ladder. */
export function ladderRecord({ contest, goals }: Scenario): Pick<ScenarioRecord, 'ladder'> {
  const choices = sidesOf(contest).map(({ tactics }) => tactics);
  const seat = choices.findIndex(
    (choice) =>
      choice.kind === 'tactics' &&
      choices.filter((other) => other === choice).length === 1 &&
      choice.values.some(({ kind }) => ['search', 'learned', 'optimal', 'sloppy'].includes(kind)),
  );
  const choice = choices[seat];
  return choice?.kind === 'tactics'
    ? { ladder: { swept: choice.name, seat, ...(goals.has(seat) && { hasGoal: true }) } }
    : {};
}

/** An option as the weakest and the strongest player treat it. */
export interface Contrast {
  weak: ChoiceRow;
  strong: ChoiceRow;
}

export interface Ladder {
  axis: Axis;
  team: string;
  /** From the weakest player up, averaged over whatever else is swept. */
  rungs: Point[];
  /** The options whose take rates clearly differ, from the one that gains most with skill. Only where nothing else is swept. */
  contrasts: Contrast[];
  /** Options that go with winning for the strongest player, and not for the weakest. */
  skilledOptions: string[];
  /** Swept values that fall behind another for the weakest player, and pass it for the strongest. */
  overtakings: { name: string; riser: Value; passed: Value }[];
}

/** A smaller difference between take rates is not worth a word. */
const NOTABLE = 0.1;

function contrastsOf(study: Study, axis: Axis, ends: Value[], team: string): Contrast[] {
  const [weak = [], strong = []] = ends.map((end) =>
    study.cases
      .find(({ values }) => values[axis.position] === end)
      ?.choices.filter((row) => row.team === team),
  );
  const keyOf = ({ decision, option }: ChoiceRow): string => JSON.stringify([decision, option]);
  const byKey = new Map(weak.map((row) => [keyOf(row), row]));
  return strong.flatMap((row) => {
    const other = byKey.get(keyOf(row));
    return other ? [{ weak: other, strong: row }] : [];
  });
}

export function optionOf({ strong }: Contrast): string {
  return `${optionText(strong)} (${strong.decision})`;
}

function isForTheSkilled({ weak, strong }: Contrast): boolean {
  const [before, after] = [leadOf(weak), leadOf(strong)];
  return (
    !!before &&
    !!after &&
    strong.option !== 'none' &&
    after.low > 0 &&
    before.value <= 0 &&
    clearlyAbove(after, before)
  );
}

/** For each value, the first that it passes. */
function overtakingsOf(
  axis: Axis,
  other: Axis,
  points: Point[],
  [weakest, strongest]: Value[],
): Ladder['overtakings'] {
  const [weak, strong] = [weakest, strongest].map(
    (end) =>
      new Map(
        points.filter((point) => along(axis, point) === end).map((point) => [along(other, point), point]),
      ),
  );
  const isAhead = (among: typeof weak, first: Value, second: Value): boolean => {
    const [one, two] = [among?.get(first), among?.get(second)];
    return !!one && !!two && clearlyAbove(one, two);
  };
  const values = other.continuous ? [] : other.values.slice(0, 100);
  return values.flatMap((riser) => {
    const passed = values.find((each) => isAhead(weak, each, riser) && isAhead(strong, riser, each));
    return passed === undefined ? [] : [{ name: other.name, riser, passed }];
  });
}

export function ladderOf(study: Study): Ladder | undefined {
  const { swept, seat = 0 } = study.scenario.ladder ?? {};
  const axes = axesOf(study);
  const axis = axes.find(({ name }) => name === swept);
  if (!axis) return undefined;
  const points = seatPoints(study, seat);
  const rungs = highestFirst(averagedTo([axis], points)).reverse();
  const ends = [required(rungs[0]), required(rungs.at(-1))].map((rung) => along(axis, rung));
  const team = required(points[0]).series;
  const [other, third] = axes.filter((each) => each !== axis);
  const all = other ? [] : contrastsOf(study, axis, ends, team);
  const gainOf = ({ weak, strong }: Contrast): number => strong.take_rate - weak.take_rate;
  const differs = ({ weak, strong }: Contrast): boolean =>
    Math.max(strong.take_rate_low - weak.take_rate_high, weak.take_rate_low - strong.take_rate_high) >=
    NOTABLE;
  return {
    axis,
    team,
    rungs,
    contrasts: all.filter(differs).sort((a, b) => gainOf(b) - gainOf(a)),
    skilledOptions: all.filter(isForTheSkilled).map(optionOf),
    overtakings: other && !third ? overtakingsOf(axis, other, points, ends) : [],
  };
}

/** How much skill matters, and to what. Nothing if the players cannot be told apart. */
export function ladderConclusions(study: Study): string[] {
  const ladder = ladderOf(study);
  if (!ladder) return [];
  const { axis, team, rungs, contrasts, skilledOptions, overtakings } = ladder;
  const [weakest, strongest] = [required(rungs[0]), required(rungs.at(-1))];
  const points = seatPoints(study, study.scenario.ladder?.seat ?? 0);
  // Variants share their dice, so their errors may not cancel: the bounds of an average are the averages of the bounds.
  const boundOf = (rung: Point, end: 'low' | 'high'): number =>
    average(points.filter((point) => along(axis, point) === along(axis, rung)).map((point) => point[end]));
  if (boundOf(strongest, 'low') <= boundOf(weakest, 'high')) return [];
  const [weak, strong] = [weakest, strongest].map((rung) => valueText(along(axis, rung)));
  const scope = axesOf(study).length > 1 ? ' on average' : '';
  const favoured = contrasts.filter((each) => each.strong.take_rate > each.weak.take_rate).map(optionOf);
  const shunned = contrasts
    .filter((each) => each.strong.take_rate < each.weak.take_rate)
    .map(optionOf)
    .reverse();
  const habits = [
    favoured.length > 0 && `more often takes ${listed(favoured)}`,
    shunned.length > 0 && `less often takes ${listed(shunned)}`,
  ].filter(Boolean);
  return [
    `Skill is worth ${pointsApart(strongest.value - weakest.value)} points to ${team}${scope}: from ${percent(weakest.value)} with ${weak} to ${percent(strongest.value)} with ${strong}.`,
    ...(study.scenario.ladder?.hasGoal
      ? [
          `That ranks the players by wins, though ${team} plays for its goal. A measure of the goal would rank them by that.`,
        ]
      : []),
    ...overtakings
      .slice(0, 3)
      .map(
        ({ name, riser, passed }) =>
          `As ${name}, ${valueText(riser)} needs skill: it is behind ${valueText(passed)} with ${weak}, and ahead with ${strong}.`,
      ),
    ...(skilledOptions.length > 0
      ? [`Only in skilled hands does taking ${listed(skilledOptions)} go with winning.`]
      : []),
    ...(habits.length > 0 ? [`Beside the weakest player, the strongest ${habits.join('; it ')}.`] : []),
  ];
}
