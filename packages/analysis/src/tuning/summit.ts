import { required } from '@fray/abi';
import type { Interval } from '@fray/stats';
import { changeAt, moved, nearestPoint, originOf, type Axis, type Point } from './axes.ts';
import { isClearlyAbove } from './heights.ts';

/** Plays a point up to this share of the most battles. Undefined if it gives no sample. */
export type Survey = (point: Point, share: number) => Promise<Interval | undefined>;

/** Each heat takes four times the battles of the one before, and so has fewer places. */
const HEATS = [
  { share: 1 / 64, places: Infinity },
  { share: 1 / 16, places: 48 },
  { share: 1 / 4, places: 20 },
  { share: 1, places: 8 },
];
/** The first scan has at most so many points, for one `tune` line and for several. */
const SCAN = { one: 65, several: 256 };
/** With more axes, diagonal neighbours are too many to try. */
const MOST_DIAGONAL_AXES = 3;
const MOST_MOVES = 60;

/** The winner. It is undefined if no entrant gives a sample. */
async function race(axes: Axis[], entrants: Point[], survey: Survey): Promise<Point | undefined> {
  let field = [...new Map(entrants.map((point) => [point.join(), point])).values()];
  for (const { share, places } of HEATS) {
    const results = [];
    for (const point of field.slice(0, places)) {
      const height = await survey(point, share);
      if (height) results.push({ point, height });
    }
    results.sort(
      (a, b) => b.height.value - a.height.value || changeAt(axes, a.point) - changeAt(axes, b.point),
    );
    const [leader] = results;
    field = results
      .filter(({ height }) => leader && !isClearlyAbove(leader.height, height, results.length))
      .map(({ point }) => point);
    if (field.length < 2) break;
  }
  return field[0];
}

function combinations(choices: number[][]): Point[] {
  return choices.reduce<Point[]>(
    (points, each) => points.flatMap((point) => each.map((at) => [...point, at])),
    [[]],
  );
}

/** Evenly spaced positions on each axis, with both ends. Where even the corners are too many, it has only the middle. */
function lattice(axes: Axis[]): { points: Point[]; strides: number[] } {
  const most = axes.length === 1 ? SCAN.one : SCAN.several;
  const sizeAt = (marks: number): number =>
    axes.reduce((size, { last }) => size * Math.min(marks, last + 1), 1);
  let marks = 1;
  while (marks < most && sizeAt(marks + 1) <= most) marks++;
  const positions = axes.map(({ last }) => {
    const count = Math.min(marks, last + 1);
    return Array.from({ length: count }, (_, at) =>
      Math.round(last * (count === 1 ? 0.5 : at / (count - 1))),
    );
  });
  const strides = axes.map(({ last }) => Math.max(1, Math.ceil(last / Math.max(marks - 1, 1) / 2)));
  return { points: combinations(positions), strides };
}

function neighboursOf(axes: Axis[], here: Point, strides: number[]): Point[] {
  const choices = here.map((position, axis) =>
    [-1, 0, 1].map((way) => position + way * required(strides[axis])),
  );
  const places =
    axes.length <= MOST_DIAGONAL_AXES
      ? combinations(choices)
      : choices.flatMap((positions, axis) => positions.map((position) => moved(here, axis, position)));
  return places.map((place) => nearestPoint(axes, place));
}

/** Scans all the ranges, and then climbs from the best point in ever shorter strides. */
export async function findSummit(axes: Axis[], survey: Survey): Promise<Point | undefined> {
  const scan = lattice(axes);
  let { strides } = scan;
  let best = await race(axes, [originOf(axes), ...scan.points], survey);
  const seen = new Set<string>();
  for (let move = 0; best && move < MOST_MOVES; move++) {
    seen.add(best.join());
    best = await race(axes, [best, ...neighboursOf(axes, best, strides)], survey);
    if (best && !seen.has(best.join())) continue;
    if (strides.every((stride) => stride === 1)) break;
    strides = strides.map((stride) => Math.ceil(stride / 2));
  }
  return best;
}
