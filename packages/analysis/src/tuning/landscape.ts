import { changeAt, type Axis, type Point } from './axes.ts';

/** How one point fares. Misses are signed and count in tolerances, so that 1 is the edge of meeting an aim. */
export interface Assessment {
  point: Point;
  misses: number[];
  /** The misses on a scale that stays straight as a rate nears 0% or 100%, for Newton's method to follow. */
  pulls: number[];
}

/** Plays a point until its misses are known well enough, and at least well enough for a slope if asked. */
export type Assess = (point: Point, purpose: 'miss' | 'slope') => Promise<Assessment>;

/** Well inside the tolerance, so that what the search accepts also holds on fresh dice. Several aims need more room. */
export function comfortableMiss({ misses }: Assessment): number {
  return misses.length === 1 ? 0.2 : 0.4;
}

export function worstMiss({ misses }: Assessment): number {
  return misses.reduce((worst, miss) => Math.max(worst, Math.abs(miss)), 0);
}

export function isComfortable(assessment: Assessment): boolean {
  return worstMiss(assessment) <= comfortableMiss(assessment);
}

export function sumOfSquares(values: number[]): number {
  return values.reduce((sum, value) => sum + value * value, 0);
}

/** The points that have been tried. */
export class Landscape {
  readonly axes: Axis[];
  private readonly assess: Assess;
  private readonly tried = new Map<string, Assessment>();

  constructor(axes: Axis[], assess: Assess) {
    this.axes = axes;
    this.assess = assess;
  }

  async at(point: Point, purpose: 'miss' | 'slope' = 'miss'): Promise<Assessment> {
    const assessment = await this.assess(point, purpose);
    this.tried.set(point.join(), assessment);
    return assessment;
  }

  has(point: Point): boolean {
    return this.tried.has(point.join());
  }

  /** Those that meet the aims, the smallest change first; then the others, the smallest miss first. */
  ranked(): Assessment[] {
    const missOf = (each: Assessment): number => Math.max(worstMiss(each), comfortableMiss(each));
    const changeOf = ({ point }: Assessment): number => changeAt(this.axes, point);
    return [...this.tried.values()].sort((a, b) => missOf(a) - missOf(b) || changeOf(a) - changeOf(b));
  }

  best(): Assessment {
    const [best] = this.ranked();
    if (!best) throw new RangeError('No point has been tried.');
    return best;
  }
}
