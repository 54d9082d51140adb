import { entryOf, FIGURES, MAX_KEYS, required, type FigureKind } from '@fray/abi';
import {
  familyOf,
  RuleFailure,
  tooManyKeys,
  type Batch,
  type FigureName,
  type FigureSample,
} from '@fray/engine';
import {
  CrossCollector,
  meanEstimate,
  mergeDistributions,
  RatioCollector,
  shareEstimate,
  type CrossSums,
  type Distribution,
  type Estimate,
} from '@fray/stats';
import { mergeMatching, zip } from './pairwise.ts';
import type { Tally } from './tally.ts';

/** Battles, and those of them that the figure's team won. */
export interface WinCount {
  battles: number;
  wins: number;
}

export interface FigureTally extends FigureName {
  samples: Distribution;
  /** The battles that gave a sample, by whether all their samples were 0. */
  zero: WinCount;
  nonzero: WinCount;
  /** The fewest stages that came before it in any battle. */
  depth: number;
}

type Counting = Pick<FigureTally, 'zero' | 'nonzero' | 'depth'> & {
  name: FigureName;
  samples: RatioCollector;
};

/** It starts afresh after each `take`. */
export class FigureTallier {
  private readonly figures = new Map<string, Counting>();

  add({ figures, outcomes }: Batch): void {
    for (const { name, battle, total, size, depth } of figures) {
      let counting = this.figures.get(name.id);
      if (!counting) {
        counting = {
          name,
          samples: new RatioCollector(),
          zero: { battles: 0, wins: 0 },
          nonzero: { battles: 0, wins: 0 },
          depth,
        };
        this.figures.set(name.id, counting);
      }
      const count = total === 0 ? counting.zero : counting.nonzero;
      count.battles++;
      if (outcomes[battle] === name.seat) count.wins++;
      counting.samples.add(total, size);
      counting.depth = Math.min(counting.depth, depth);
    }
  }

  take(): FigureTally[] {
    const tallies = [...this.figures.values()].map(({ name, samples, ...rest }) => ({
      ...name,
      ...rest,
      samples: samples.take(),
    }));
    this.figures.clear();
    return tallies;
  }
}

function addWinCounts(a: WinCount, b: WinCount): WinCount {
  return { battles: a.battles + b.battles, wins: a.wins + b.wins };
}

export function mergeFigure(a: FigureTally, b: FigureTally): FigureTally {
  return {
    ...a,
    order: zip(a.order, b.order, (one, other) => Math.min(one, other)),
    samples: mergeDistributions(a.samples, b.samples),
    zero: addWinCounts(a.zero, b.zero),
    nonzero: addWinCounts(a.nonzero, b.nonzero),
    depth: Math.min(a.depth, b.depth),
  };
}

/** Undefined unless both were counted, since a part would pass for the whole. */
export function mergeFigures(
  earlier: FigureTally[] | undefined,
  later: FigureTally[] | undefined,
): FigureTally[] | undefined {
  if (!earlier || !later) return undefined;
  const merged = mergeMatching(earlier, later, ({ id }) => id, mergeFigure);
  if (merged.length > MAX_KEYS) requireFewKeys(merged);
  return merged;
}

function requireFewKeys(figures: FigureTally[]): void {
  const sizes = new Map<string, number>();
  for (const figure of figures.filter(({ kind }) => kind === 'mean')) {
    const size = (sizes.get(familyOf(figure)) ?? 0) + 1;
    if (size > MAX_KEYS)
      throw new RuleFailure({ diagnostic: tooManyKeys(figure.path), variant: 0, battle: undefined });
    sizes.set(familyOf(figure), size);
  }
}

function compareText(a = '', b = ''): number {
  return a < b ? -1 : Number(a > b);
}

function comparePaths(a: FigureTally, b: FigureTally): number {
  for (let at = 0; at < Math.max(a.path.length, b.path.length); at++) {
    const order =
      (a.order[at] ?? -Infinity) - (b.order[at] ?? -Infinity) || compareText(a.path[at], b.path[at]);
    if (order) return order;
  }
  return 0;
}

/** Those of one kind, in an order that does not depend on which was met first. */
export function figuresOf({ figures = [] }: Pick<Tally, 'figures'>, kind: FigureKind): FigureTally[] {
  const stageOf = ({ path }: FigureTally): string | undefined =>
    kind === 'clear_rate' ? path[0] : FIGURES[kind].group === 'attrition' ? path[1] : undefined;
  const chosen = figures.filter((figure) => figure.kind === kind);
  const depths = new Map<string | undefined, number>([[undefined, Infinity]]);
  for (const figure of chosen) {
    const stage = stageOf(figure);
    if (stage !== undefined) depths.set(stage, Math.min(depths.get(stage) ?? Infinity, figure.depth));
  }
  const byStage = (a: FigureTally, b: FigureTally): number =>
    required(depths.get(stageOf(a))) - required(depths.get(stageOf(b))) ||
    compareText(stageOf(a), stageOf(b));
  return chosen.sort(
    (a, b) => byStage(a, b) || a.seat - b.seat || comparePaths(a, b) || compareText(a.team, b.team),
  );
}

/** How the figures of two arms go together, battle by battle. It starts afresh after each `take`. */
export class FigurePairer {
  private readonly sums = new Map<string, CrossCollector>();

  add(before: FigureSample[], after: FigureSample[]): void {
    const earlier = new Map<string, FigureSample>();
    let next = 0;
    for (const { name, battle, total, size } of after) {
      for (let sample = before[next]; sample && sample.battle <= battle; sample = before[++next])
        earlier.set(sample.name.id, sample);
      const partner = earlier.get(name.id);
      if (partner?.battle === battle)
        entryOf(this.sums, name.id, () => new CrossCollector()).add(partner.total, partner.size, total, size);
    }
  }

  take(): FigureCross[] {
    const all = [...this.sums].map(([id, sums]) => ({ id, cross: sums.take() }));
    this.sums.clear();
    return all;
  }
}

export interface FigureCross {
  id: string;
  cross: CrossSums;
}

/** The mean of a figure's samples, with its interval. */
export function estimateOfFigure({ samples, isRate }: FigureTally, alpha: number): Estimate {
  return required((isRate ? shareEstimate : meanEstimate)(samples, alpha));
}
