import type { Span } from '@fray/parser';
import type { Format } from './build.ts';

// A figure is a ratio of two sums over battles, such as taken to offered, for one path of names. Every table that
// goes by keys is made of figures, so whatever can be done with one can be done with all.

/** Each kind of figure, with the group that a build counts it in, and how many names its path has. */
export const FIGURES = {
  mean: { group: 'breakdowns', parts: undefined },
  take_rate: { group: 'choices', parts: 2 },
  damage_per_use: { group: 'choices', parts: 2 },
  healing_per_use: { group: 'choices', parts: 2 },
  clear_rate: { group: 'stages', parts: 1 },
  survival_rate: { group: 'units', parts: 1 },
  death_rate: { group: 'attrition', parts: 2 },
  life_on_entry: { group: 'attrition', parts: 2 },
  life_lost: { group: 'attrition', parts: 2 },
  damage_dealt: { group: 'attrition', parts: 2 },
  damage_taken: { group: 'attrition', parts: 2 },
} as const;

export type FigureKind = keyof typeof FIGURES;
export type FigureGroup = (typeof FIGURES)[FigureKind]['group'];

/** The figures that one place in the code adds to. */
export interface Series {
  kind: FigureKind;
  /** Each format takes the next of the numbers given. The engine knows which stage is being played. */
  path: (Format | 'stage')[];
  /** Its samples are 0 or 1. */
  isRate: boolean;
  span: Span | undefined;
}

/** An action or pick that chooses among things with names. */
export interface DecisionEntry {
  name: string;
  isPick: boolean;
  /** Whether it picks among fighters that are in play. */
  isOfUnits: boolean;
  /** What its options are: the name of a table, or such as `items`. */
  among: string;
  /** By their values, from 1. */
  options: string[];
}

/** What a build that can ban things takes as its knobs, in this order. Then comes one for each decision. */
export const BAN_KNOBS = ['team', 'cause', 'template'] as const;
