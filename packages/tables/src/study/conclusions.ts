import { counted, plural, withCommas } from '@fray/abi';
import type { Finding } from '../columns/manifest.ts';
import { isFight, stageNoun } from '../text/nouns.ts';
import { percent, rounded } from '../text/numbers.ts';
import { ladderConclusions } from './ladder.ts';
import {
  clearlyAbove,
  groupsOf,
  highestFirst,
  rateOf,
  type Case,
  type Point,
  type Result,
  type Study,
} from './study.ts';
import { axesByEffect, axesOf, evenCrossing, seatPoints } from './sweep.ts';
import { pointsApart, rateWithRange, settingText, valueText } from './wording.ts';

/** What a scenario shows, in plain sentences, the most telling first. Nothing is called better unless the intervals part. */
export function conclusionsOf(study: Study): string[] {
  const picks = study.scenario.findings.filter(isConclusion).map(({ text }) => text);
  // Where teams are drawn at random, the question is about the units and not about the sides.
  const isAboutPicks =
    study.scenario.contest === 'battle' &&
    study.picks.length === 0 &&
    study.cases.some((shown) => shown.picks.length > 0);
  if (!isAboutPicks) return [...outcomes(study), ...picks];
  return [...(picks.length > 0 ? picks : ['No unit stands out as a pick.']), ...outcomes(study)];
}

/** Of what a run found, a pick is worded among the conclusions. The rest are remarks beside them. */
export function isConclusion({ kind }: Finding): boolean {
  return kind === 'pick';
}

function outcomes(study: Study): string[] {
  const [only, ...others] = study.cases;
  const result = only?.results[0];
  if (!only || !result) return [];
  const { results, scenario } = study;
  if (scenario.contest === 'league') return others.length > 0 ? sweptLeague(study) : league(only);
  const cut =
    results.length < scenario.variants
      ? [`That is over the first ${withCommas(results.length)} of ${counted(scenario.variants, 'variant')}.`]
      : [];
  if (others.length > 0) {
    const skill = ladderConclusions(study);
    const isAllSaid = skill.length > 0 && axesOf(study).length === 1;
    return [...skill, ...(isAllSaid ? [] : sweep(study)), ...cut, ...hardestStage(study)];
  }
  return [...(isFight(study.scenario.contest) ? fight(result) : venture(result)), ...hardestStage(study)];
}

function fight(result: Result): string[] {
  const [best, next, ...rest] = highestFirst(result.seats);
  if (!best) return [];
  const length = `A battle lasts ${rounded(result.rounds)} ${plural(result.rounds, 'round')} on average.`;
  if (!next) return [`${best.team} plays alone, and wins ${rateWithRange(best)} of battles.`, length];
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

/** In a sweep, a stage is judged over the variants that have it. */
function hardestStage({ stops, scenario }: Study): string[] {
  const all = [...stops.values()];
  const [worst] = all.toSorted((a, b) => b.shares / b.variants - a.shares / a.variants);
  if (!worst || worst.shares === 0 || all.length < 2) return [];
  const kind = stageNoun(scenario.contest);
  const mission = all.some((stop) => stop.mission !== worst.mission) ? ` in ${worst.mission}` : '';
  const hasNamesake = all.some(
    (stop) => stop !== worst && stop.name === worst.name && stop.mission === worst.mission,
  );
  const name = `“${worst.name}”${hasNamesake ? ` (${kind} ${worst.stage})` : ''}${mission}`;
  if (scenario.retriesStages) {
    const over =
      scenario.variants === 1
        ? ''
        : ` on average over the ${counted(worst.variants, 'variant')} that ${worst.variants === 1 ? 'has' : 'have'} it`;
    return [
      `The ${kind} that is lost most is ${name}, with ${rounded(worst.shares / worst.variants)} losses per attempt${over}, retries included.`,
    ];
  }
  const stage = `${kind} that stops most is ${name}`;
  const share = percent(worst.shares / worst.variants);
  if (scenario.variants === 1) return [`The ${stage}, where ${share} of all attempts end.`];
  if (worst.variants === 1)
    return [`The ${stage}, where ${share} of attempts end in the one variant that has it.`];
  const variants = `the ${counted(worst.variants, 'variant')}${worst.variants < scenario.variants ? ' that have it' : ''}`;
  return [`The ${stage}, where ${share} of attempts end on average over ${variants}.`];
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

function sweptLeague({ scenario, standings }: Study): string[] {
  const settings = groupsOf(standings, (point) => settingText(scenario.swept, point.values));
  // Standings come best first.
  const tables = [...settings].map(([setting, [first, second, ...rest]]) => ({
    setting,
    leader: first && second && clearlyAbove(first, second) ? first.series : undefined,
    gap: (first?.value ?? 0) - ((rest.at(-1) ?? second)?.value ?? 0),
  }));
  const [closest] = tables.toSorted((a, b) => a.gap - b.gap);
  if (!closest) return [];
  const leaders = [...groupsOf(tables, (table) => table.leader)]
    .filter(([leader]) => leader !== undefined)
    .sort((a, b) => b[1].length - a[1].length);
  const ledByOthers = leaders.slice(3).reduce((sum, [, led]) => sum + led.length, 0);
  const leads = leaders
    .slice(0, 3)
    .map(
      ([leader, led], index) => `${leader} ${index === 0 ? 'clearly tops the league ' : ''}in ${led.length}`,
    );
  return [
    leads.length > 0
      ? `Of ${counted(tables.length, 'variant')}, ${leads.join(', ')}${ledByOthers > 0 ? `, others in ${ledByOthers}` : ''}.`
      : 'No entrant clearly tops the league in any variant.',
    `The league is closest at ${closest.setting}, with ${pointsApart(closest.gap)} points from first to last.`,
  ];
}

function sweep(study: Study): string[] {
  const points = seatPoints(study, 0);
  const ranked = highestFirst(points);
  const [best, worst] = [ranked[0], ranked.at(-1)];
  if (!best || !worst) return [];
  const rate = `The ${sweptRateTitle(study).replace(/^./, (letter) => letter.toLowerCase())}`;
  const at = ({ values }: Point): string =>
    values.length === 1 && typeof values[0] === 'string' && !['true', 'false'].includes(values[0])
      ? `with ${values[0]}`
      : `(${settingText(study.scenario.swept, values)})`;
  if (!clearlyAbove(best, worst)) {
    const range =
      best.value === worst.value
        ? `at ${percent(best.value)}`
        : `between ${percent(worst.value)} and ${percent(best.value)}`;
    return [`${rate} stays ${range}: the sweep makes no clear difference.`];
  }
  const sentences = [
    `${rate} runs from ${percent(worst.value)} ${at(worst)} to ${percent(best.value)} ${at(best)}.`,
  ];

  const [main, ...others] = axesByEffect(axesOf(study), points);
  if (main && others.length > 0) {
    const rest = others.map(({ axis, effect }) => `${axis.name} by ${pointsApart(effect)}`).join(', ');
    sentences.push(`On average ${main.axis.name} moves it by ${pointsApart(main.effect)} points, ${rest}.`);
  } else if (main?.axis.continuous && study.scenario.seats === 2) {
    const crossing = evenCrossing(main.axis, points)?.map(valueText);
    if (crossing)
      sentences.push(`It passes 50% between ${main.axis.name} = ${crossing[0]} and ${crossing[1]}.`);
  }
  return sentences;
}

export function sweptRateTitle({ scenario, results }: Study): string {
  const [team, other] = new Set(results.map(({ seats }) => seats[0].team));
  if (!isFight(scenario.contest)) return other === undefined ? `Success rate of ${team}` : 'Success rate';
  return `Win rate of ${other === undefined ? team : 'the first team'}`;
}
