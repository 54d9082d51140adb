import { entryOf, FIGURES, MAX_KEYS, required, type FigureKind } from '@fray/abi';
import {
  familyOf,
  RuleFailure,
  tooManyKeys,
  type Batch,
  type FigureName,
  type FigureSamples,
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
  /** The same, by the numbers that some samples give them. */
  private numbered: { samples: FigureSamples; figures: (Counting | undefined)[] } | undefined;

  add({ figures: samples, outcomes }: Batch): void {
    if (!samples) return;
    if (this.numbered?.samples !== samples) this.numbered = { samples, figures: [] };
    const { figures } = this.numbered;
    while (figures.length < samples.names.length) figures.push(undefined);
    for (let at = 0; at < samples.count; at++) {
      const counting = (figures[samples.figure(at)] ??= this.countingOf(samples.name(at)));
      const total = samples.total(at);
      const count = total === 0 ? counting.zero : counting.nonzero;
      count.battles++;
      if (outcomes[samples.battle(at)] === counting.name.seat) count.wins++;
      counting.samples.add(total, samples.size(at));
      counting.depth = Math.min(counting.depth, samples.depth(at));
    }
  }

  take(): FigureTally[] {
    const tallies = [...this.figures.values()].map(({ name, samples, ...rest }) => ({
      ...name,
      ...rest,
      samples: samples.take(),
    }));
    this.figures.clear();
    this.numbered = undefined;
    return tallies;
  }

  private countingOf(name: FigureName): Counting {
    return entryOf(this.figures, name.id, () => ({
      name,
      samples: new RatioCollector(),
      zero: { battles: 0, wins: 0 },
      nonzero: { battles: 0, wins: 0 },
      depth: Infinity,
    }));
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

  add(before: FigureSamples | undefined, after: FigureSamples | undefined): void {
    if (!before || !after) return;
    const earlier = new Map<string, number>();
    for (let at = 0, next = 0; at < after.count; at++) {
      const [{ id }, battle] = [after.name(at), after.battle(at)];
      for (; next < before.count && before.battle(next) <= battle; next++)
        earlier.set(before.name(next).id, next);
      const partner = earlier.get(id);
      if (partner === undefined || before.battle(partner) !== battle) continue;
      const sums = entryOf(this.sums, id, () => new CrossCollector());
      sums.add(before.total(partner), before.size(partner), after.total(at), after.size(at));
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
