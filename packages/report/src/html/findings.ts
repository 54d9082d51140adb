import { counted, percent, rounded } from '../text/index.ts';
import { clearlyAbove, highestFirst, isFight, rateOf } from './study/study.ts';
import type { Case, Point, Result, Study } from './study/study.ts';
import { axesOf, effectOf, evenCrossing, seatPoints } from './study/sweep.ts';
import { rateWithRange, settingText, valueText } from './wording.ts';

/** What a scenario shows, in plain sentences, the most telling first. Nothing is called better unless the intervals part. */
export function findingsOf(study: Study): string[] {
  const [only, ...others] = study.cases;
  const result = only?.results[0];
  if (!only || !result) return [];
  if (study.scenario.contest === 'league') return others.length > 0 ? sweptLeague(study) : league(only);
  if (others.length > 0) return [...sweep(study), ...hardestStage(study)];
  return [...(isFight(study.scenario) ? fight(result) : venture(result)), ...hardestStage(study)];
}

function fight(result: Result): string[] {
  const [best, next, ...rest] = highestFirst(result.seats);
  if (!best || !next) return [];
  const length = `A battle lasts ${rounded(result.rounds)} rounds on average.`;
  if (best.value === 0) return ['Nobody ever wins.', length];
  const last = rest.at(-1);
  const verdict = clearlyAbove(best, next)
    ? `${best.team} comes out ahead, winning ${rateWithRange(best)} of battles to ${percent(next.value)} for ${next.team}.`
    : `${best.team} and ${next.team} are too close to tell apart, at ${rateWithRange(best)} and ${rateWithRange(next)}.`;
  return [verdict, ...(last ? [`${last.team} wins least, at ${percent(last.value)}.`] : []), length];
}

function venture({ seats: [seat], battles }: Result): string[] {
  if (seat.value === 0) return [`${seat.team} never succeeds in ${counted(battles, 'attempt')}.`];
  if (seat.value === 1) return [`${seat.team} succeeds every time in ${counted(battles, 'attempt')}.`];
  return [`${seat.team} succeeds in ${rateWithRange(seat)} of attempts.`];
}

function hardestStage({ cases, combinations, scenario }: Study): string[] {
  if (cases.length < combinations) return [];
  const stopped = new Map<string, number>();
  for (const { stages } of cases) {
    for (const { name, lost, timeouts, battles } of stages) {
      stopped.set(name, (stopped.get(name) ?? 0) + (lost + timeouts) / battles / cases.length);
    }
  }
  const [name, share = 0] = [...stopped].sort((a, b) => b[1] - a[1])[0] ?? [];
  if (share === 0 || stopped.size < 2) return [];
  const kind = scenario.contest === 'crawl' ? 'level' : 'step';
  return [`The ${kind} that stops most is “${name}”, where ${percent(share)} of all attempts end.`];
}

function league({ standings }: Case): string[] {
  const [first, second] = standings;
  const last = standings.at(-1);
  if (!first || !second || !last) return [];
  if (!clearlyAbove(rateOf(first), rateOf(last))) {
    return [
      `None of the ${standings.length} entrants stands out: all win from ${percent(last.win_rate)} to ${percent(first.win_rate)} of their battles.`,
    ];
  }
  const lead = clearlyAbove(rateOf(first), rateOf(second)) ? 'clearly ahead of' : 'too close to tell from';
  return [
    `${first.team} tops the ${counted(standings.length, 'entrant')} with ${rateWithRange(rateOf(first))}, ${lead} ${second.team} at ${percent(second.win_rate)}.`,
    ...(last === second ? [] : [`${last.team} comes last with ${percent(last.win_rate)}.`]),
  ];
}

function sweptLeague(study: Study): string[] {
  const tables = new Map<string, { top: Point; gap: number }>();
  for (const point of study.standings) {
    // Standings come best first.
    const setting = settingText(study.scenario.swept, point.values);
    const top = tables.get(setting)?.top ?? point;
    tables.set(setting, { top, gap: top.value - point.value });
  }
  const [closest] = [...tables].sort((a, b) => a[1].gap - b[1].gap);
  if (!closest) return [];
  const leaders = new Set([...tables.values()].map(({ top }) => top.series));
  return [
    leaders.size === 1
      ? `${closest[1].top.series} tops the league in every variant.`
      : `${leaders.size} different entrants top the league as the sweep goes on.`,
    `The league is closest at ${closest[0]}, with ${(100 * closest[1].gap).toFixed(1)} points from first to last.`,
  ];
}

function sweep(study: Study): string[] {
  const points = seatPoints(study, 0);
  const ranked = highestFirst(points);
  const [best, worst] = [ranked[0], ranked.at(-1)];
  if (!best || !worst) return [];
  const subject = `The ${sweptRateTitle(study).replace(/^./, (letter) => letter.toLowerCase())}`;
  const at = ({ values }: Point): string =>
    values.length === 1 && typeof values[0] === 'string' && !['true', 'false'].includes(values[0])
      ? `with ${values[0]}`
      : `(${settingText(study.scenario.swept, values)})`;
  if (!clearlyAbove(best, worst)) {
    const range =
      best.value === worst.value
        ? `at ${percent(best.value)}`
        : `between ${percent(worst.value)} and ${percent(best.value)}`;
    return [`${subject} stays ${range}: the sweep makes no clear difference.`];
  }
  const findings = [
    `${subject} runs from ${percent(worst.value)} ${at(worst)} to ${percent(best.value)} ${at(best)}.`,
  ];

  const [axis, ...otherAxes] = axesOf(study)
    .map((candidate) => ({ ...candidate, effect: effectOf(candidate, points) }))
    .sort((a, b) => b.effect - a.effect);
  if (axis && otherAxes.length > 0) {
    const others = otherAxes.map((other) => `${other.name} by ${(100 * other.effect).toFixed(1)}`).join(', ');
    findings.push(`On average ${axis.name} moves it by ${(100 * axis.effect).toFixed(1)} points, ${others}.`);
  } else if (axis?.continuous && study.scenario.seats === 2) {
    const crossing = evenCrossing(axis, points)?.map(valueText);
    if (crossing) findings.push(`It passes 50% between ${axis.name} = ${crossing[0]} and ${crossing[1]}.`);
  }
  return findings;
}

export function sweptRateTitle({ scenario, results }: Study): string {
  const [team, other] = new Set(results.map(({ seats }) => seats[0].team));
  if (!isFight(scenario)) return other === undefined ? `Success rate of ${team}` : 'Success rate';
  return `Win rate of ${other === undefined ? team : 'the first team'}`;
}
