import { counted, withCommas } from '@fray/abi';
import type { MetaEntrant, Metagame } from '@fray/analysis';
import { fixedBound, listed, percent, percentBound, pointsApart } from '@fray/tables';

/** An equilibrium, wherever it was worked out. */
export type Equilibrium = Omit<Metagame, 'scenario' | 'variant'>;

/** An entrant this near to 50% against the mix loses little by being played. */
const NEAR = 0.02;
/** A share whose range is wider than this is not to be relied on. */
const ROUGH = 0.2;
/** In each pairing. */
const FEW_BATTLES = 200;
/** A seat that takes this much more than half of the wins is worth a remark. */
const SEAT_EDGE = 0.05;

export function shareRange({ share_low, share_high }: MetaEntrant): string {
  if (share_high === 0) return '';
  return `${percentBound(share_low, 1, 'low')}–${percentBound(share_high, 1, 'high')}%`;
}

export function distanceText({ distance, share }: MetaEntrant): string {
  return share > 0 ? 'in the mix' : pointsApart(distance);
}

export function distanceRange({ distance_low, distance_high }: MetaEntrant): string {
  if (distance_high === 0) return '';
  const [low, high] = [fixedBound(distance_low, 3, 'low'), fixedBound(distance_high, 3, 'high')];
  return `${pointsApart(low)}–${pointsApart(high)}`;
}

export function counterText({ counter, counter_win_rate = 0 }: MetaEntrant): string {
  return counter === undefined ? '' : `${counter} (${percent(counter_win_rate, 0)})`;
}

function worthPlaying({ entrants, size, battles }: Equilibrium): string {
  const played = entrants.filter(({ share }) => share > 0);
  const [first] = played;
  if (first && played.length === 1) {
    const isSure = first.share_low === 1;
    return `Best play is always ${first.team}${isSure ? '' : ', though other dice might mix others in'}.`;
  }
  const count =
    played.length === size ? `all ${withCommas(size)}` : `${played.length} of the ${withCommas(size)}`;
  // Twins have wide ranges however many battles are played.
  const hasFewBattles = battles < FEW_BATTLES * entrants.length * (entrants.length - 1);
  const isRough = entrants.some(
    ({ share_low, share_high, same_as }) =>
      (hasFewBattles || same_as === undefined) && share_high - share_low > ROUGH,
  );
  const lead = isRough ? 'Roughly, since more battles may change it much, best play' : 'Best play';
  return `${lead} mixes ${count} entrants: ${listed(played.map(({ team, share }) => `${team} (${percent(share, 0)})`))}.`;
}

function leftOut({ entrants, kind }: Equilibrium): string[] {
  const others = entrants.filter(({ share }) => share === 0);
  const near = others.filter(({ distance }) => distance <= NEAR);
  const [next] = others;
  if (!next) return [];
  if (near.length === 0) {
    const doubt = next.distance_low === 0 ? ', which may be chance' : '';
    return [
      `The nearest ${kind === 'full' ? 'of the others' : 'other that was found'} is ${next.team}, ${pointsApart(next.distance)} points short of 50% against that${doubt}.`,
    ];
  }
  const verb = near.length === 1 ? 'is' : 'are';
  return [
    `${listed(near.map(({ team }) => team))} ${verb} nearly as good, within 2 points of 50% against that.`,
  ];
}

function twins({ entrants }: Equilibrium): string[] {
  const groups: string[][] = [];
  const names = new Map<string, string[]>();
  for (const { team, share, same_as } of entrants) {
    if (same_as === undefined || share === 0) continue;
    const group = names.get(team) ?? names.get(same_as) ?? [];
    if (group.length === 0) groups.push(group);
    group.push(team);
    names.set(team, group).set(same_as, group);
  }
  const said = groups
    .slice(0, 2)
    .map(
      (group) =>
        `${listed(group)} cannot be told apart in these battles, and count as one with an even split.`,
    );
  return groups.length > 2
    ? [...said, `The same goes for ${counted(groups.length - 2, 'more group')}.`]
    : said;
}

function flattered({ entrants, kind }: Equilibrium): string[] {
  const top = entrants.reduce((best, each) => (each.win_rate > best.win_rate ? each : best));
  if (kind !== 'full' || top.distance_low === 0 || top.distance <= NEAR) return [];
  return [
    `${top.team} has the highest win rate, ${percent(top.win_rate)}, but scores only ${percent(top.win_rate_vs_mix)} against best play.`,
  ];
}

function dominated({ entrants, kind }: Equilibrium): string[] {
  const beaten = entrants.filter(({ dominated_by }) => dominated_by !== undefined);
  const [first] = beaten;
  if (!first || kind !== 'full') return [];
  return beaten.length === 1
    ? [`${first.team} is never the better choice: ${first.dominated_by} does as well against everyone.`]
    : [
        `${counted(beaten.length, 'entrant')} are never the better choice: another does as well against everyone.`,
      ];
}

/** What the equilibrium shows, the most telling first. */
export function metaFindings(found: Equilibrium): string[] {
  return [worthPlaying(found), ...leftOut(found), ...twins(found), ...flattered(found), ...dominated(found)];
}

/** What a reader must know of how the figures came about. */
export function metaCaveats(found: Equilibrium): string[] {
  const { kind, entrants, size, draw_rate, timeout_rate, first_seat_share = 0.5 } = found;
  const taken = `${withCommas(entrants.length)} of the ${withCommas(size)} entrants`;
  const seatLuck = 1.5 / Math.sqrt(found.battles / entrants.length);
  const undecided = [
    ...(draw_rate > 0 ? [`draws (${percent(draw_rate)})`] : []),
    ...(timeout_rate > 0 ? [`timeouts (${percent(timeout_rate)})`] : []),
  ];
  return [
    kind === 'grown' &&
      `The league was grown to ${taken}. A search of the rest found none that clearly beats the mix, though it can miss one. Counters and dominance are among those taken in.`,
    kind === 'unfinished' &&
      `The league stopped growing at ${taken} while better teams were still turning up, so some may beat this mix.`,
    undecided.length > 0 && `Except in the plain win rate, ${undecided.join(' and ')} count as half a win.`,
    Math.abs(first_seat_share - 0.5) >= Math.max(SEAT_EDGE, seatLuck) &&
      `The first seat takes ${percent(first_seat_share, 0)} of the wins. Every figure is over both seats, as if a coin chose.`,
  ].filter((caveat) => caveat !== false);
}
