import { FIGURES, required, type FigureGroup, type FigureKind } from '@fray/abi';
import type { FigurePattern, Statistic } from '@fray/checker';
import type { Variant } from '@fray/engine';
import { suggest, writeName } from '@fray/parser';
import { figuresOf, type FigureTally } from '@fray/runner';
import type { Sample } from './sample.ts';

/** One figure, as a line of a scenario would name it. */
export interface FigureQuantity {
  kind: 'figure';
  of: FigureKind;
  name: string;
}

export interface SampledFigure {
  quantity: FigureQuantity;
  tally: FigureTally;
  /** Whether it is about those whom a crawl or mission sets in the way. */
  isFoes: boolean;
}

function writeKey(key: string): string {
  return ['true', 'false', 'none'].includes(key) || /^-?\d+(\.\d+)?$/.test(key) ? key : writeName(key);
}

function startOf(of: FigureKind, [head, ...keys]: readonly string[]): string {
  return `${of}(${head === undefined ? '' : writeName(head)}${keys.map((key) => `[${writeKey(key)}]`).join('')}`;
}

/** `take_rate(reward[Jab], Team)`. */
export function figureQuantity({
  of,
  path,
  team,
}: {
  of: FigureKind;
  path: readonly string[];
  team: string | undefined;
}): FigureQuantity {
  return {
    kind: 'figure',
    of,
    name: `${startOf(of, path)}${team === undefined ? '' : `, ${writeName(team)}`})`,
  };
}

/** The kind of figure that a saved name is of, if it is of one. A mean has keys. */
export function kindOfFigure(name: string): FigureKind | undefined {
  const of = name.slice(0, name.indexOf('('));
  const isFigure = of === 'mean' ? name.endsWith('])') : Object.hasOwn(FIGURES, of);
  return isFigure ? (of as FigureKind) : undefined;
}

/** Whether the name may be of a figure that the pattern stands for. Only battles can tell whose it is. */
export function mayStandFor({ of, path }: FigurePattern, name: string): boolean {
  const start = startOf(of, path);
  return name.startsWith(start) && (path.length === 0 || '[,)'.includes(name.charAt(start.length)));
}

/** A side that plays alone needs no name, and a measure belongs to no team. */
export function sampledFigure(tally: FigureTally, { contenders }: Variant): SampledFigure {
  const { kind: of, path, seat } = tally;
  const isAlone = contenders === 1;
  const team = of === 'mean' || (isAlone && seat === 0) ? undefined : tally.team;
  return { quantity: figureQuantity({ of, path, team }), tally, isFoes: isAlone && seat > 0 };
}

/** Passing a pick, and foes in general, are meant only where they are named. */
function standsFor({ of, path, team }: FigurePattern, { tally, isFoes }: SampledFigure): boolean {
  if (of !== tally.kind || !path.every((part, at) => part === tally.path[at])) return false;
  if (of === 'take_rate' && path.length < 2 && tally.path[1] === 'none') return false;
  return team === undefined ? path.length > 0 || !isFoes : team === tally.team;
}

/** In the order of the tables, whichever was met first. */
export function figuresMatching({ figures }: Sample, pattern: FigurePattern): FigureQuantity[] {
  const matching = new Map(
    [...figures.values()]
      .filter((each) => standsFor(pattern, each))
      .map((each) => [each.tally, each.quantity]),
  );
  return figuresOf({ figures: [...matching.keys()] }, pattern.of).map((tally) =>
    required(matching.get(tally)),
  );
}

/** Words for a pattern that stands for nothing. */
export function lackOf({ figures }: Sample, pattern: FigurePattern): string {
  const names = [...figures.values()].flatMap(({ tally: { kind: of, path, team } }) =>
    of === pattern.of
      ? figureQuantity({ of, path: path.slice(0, pattern.path.length), team: pattern.team && team }).name
      : [],
  );
  const nearest = suggest(figureQuantity(pattern).name, names.sort());
  return nearest === undefined ? '' : `; did you mean ${nearest}?`;
}

export function patternsIn(lines: readonly { statistic: Statistic }[]): FigurePattern[] {
  return lines.flatMap(({ statistic }) => (statistic.kind === 'figure' ? [statistic] : []));
}

/** What a build must count to give them. */
export function groupsFor(patterns: readonly FigurePattern[]): FigureGroup[] {
  return [...new Set(patterns.map(({ of }) => FIGURES[of].group))];
}
