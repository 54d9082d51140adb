import { required, type FigureKind } from '@fray/abi';
import { figureId } from '@fray/engine';
import {
  estimateOfFigure,
  figuresOf,
  type FigureTally,
  type Tally,
  type VariantResult,
  type WinCount,
} from '@fray/runner';
import { alphaPerLook, meanOf, rateEstimate, type Interval } from '@fray/stats';
import type { AttritionRow, BreakdownRow, ChoiceRow, Row } from '../columns/rows.ts';
import { teamsText } from './tabulated-scenario.ts';

function keyCell(text: string | undefined): number | string | undefined {
  return text !== undefined && String(Number(text)) === text && Number.isFinite(Number(text))
    ? Number(text)
    : text;
}

function finite(value: number): number | undefined {
  return Number.isFinite(value) ? value : undefined;
}

function winRateOf({ wins, battles }: WinCount, alpha: number): Interval | undefined {
  return battles > 0 ? rateEstimate(wins, battles, alpha) : undefined;
}

/** Gives a function for the mean of another kind of figure that is about the same thing. */
function meansBeside({ figures = [] }: Tally): (figure: FigureTally, kind: FigureKind) => number | undefined {
  const byId = new Map(figures.map((figure) => [figure.id, figure]));
  return ({ team, path }, kind) => {
    const other = byId.get(figureId(kind, team, path));
    return other && meanOf(other.samples);
  };
}

function totalOf({ samples }: FigureTally): number {
  return Math.round(required(meanOf(samples)) * samples.count);
}

export function breakdownRows(start: Row, { variant, tally, looks }: VariantResult): BreakdownRow[] {
  const alpha = alphaPerLook(looks);
  return figuresOf(tally, 'mean').map((figure) => {
    const { path, samples, zero, nonzero } = figure;
    const [measure = '', ...keys] = path;
    const mean = estimateOfFigure(figure, alpha);
    const battles = zero.battles + nonzero.battles;
    const wins = rateEstimate(zero.wins + nonzero.wins, battles, alpha);
    const apart = keys.length > 1 ? keys : [];
    return {
      ...start,
      teams: teamsText(variant),
      measure,
      key: required(keyCell(keys.join('; '))),
      samples: samples.count,
      mean: mean.value,
      mean_low: finite(mean.low),
      mean_high: finite(mean.high),
      battles,
      win_rate: wins.value,
      win_rate_low: wins.low,
      win_rate_high: wins.high,
      key_1: keyCell(apart[0]),
      key_2: keyCell(apart[1]),
      key_3: keyCell(apart[2]),
    };
  });
}

export function choiceRows(start: Row, { variant, tally, looks }: VariantResult): ChoiceRow[] {
  const [alpha, meanBeside] = [alphaPerLook(looks), meansBeside(tally)];
  return figuresOf(tally, 'take_rate').map((figure) => {
    const { team, path, samples, zero, nonzero } = figure;
    const [decision = '', option = ''] = path;
    const rate = estimateOfFigure(figure, alpha);
    const [taken, passed] = [winRateOf(nonzero, alpha), winRateOf(zero, alpha)];
    return {
      ...start,
      teams: teamsText(variant),
      team,
      decision,
      option,
      offered: samples.count,
      taken: totalOf(figure),
      take_rate: rate.value,
      take_rate_low: rate.low,
      take_rate_high: rate.high,
      battles_taken: nonzero.battles,
      win_rate_taken: taken?.value,
      win_rate_taken_low: taken?.low,
      win_rate_taken_high: taken?.high,
      battles_passed: zero.battles,
      win_rate_passed: passed?.value,
      win_rate_passed_low: passed?.low,
      win_rate_passed_high: passed?.high,
      damage_per_use: meanBeside(figure, 'damage_per_use'),
      healing_per_use: meanBeside(figure, 'healing_per_use'),
    };
  });
}

export function attritionRows(start: Row, { tally, looks }: VariantResult): AttritionRow[] {
  const meanBeside = meansBeside(tally);
  return figuresOf(tally, 'death_rate').map((figure) => {
    const [unit = '', stage = ''] = figure.path;
    const rate = estimateOfFigure(figure, alphaPerLook(looks));
    const mean = (kind: FigureKind): number => required(meanBeside(figure, kind));
    return {
      ...start,
      stage,
      team: figure.team,
      unit,
      battles: tally.battles,
      entered: figure.samples.count,
      died: totalOf(figure),
      death_rate: rate.value,
      death_rate_low: rate.low,
      death_rate_high: rate.high,
      life_on_entry: mean('life_on_entry'),
      life_lost: mean('life_lost'),
      damage_dealt: mean('damage_dealt'),
      damage_taken: mean('damage_taken'),
    };
  });
}
