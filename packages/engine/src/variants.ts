import type { Build } from '@fray/compiler';
import { distinctNames } from './names.ts';
import type { Variant } from './results.ts';

function pairingCount({ variants: { league } }: Build): number {
  return league ? league.rosters.length * (league.rosters.length - 1) : 1;
}

export function variantCount(build: Build): number {
  return build.variants.axes.reduce((count, { values }) => count * values.length, pairingCount(build));
}

interface Coordinates {
  combination: number;
  /** The position along each axis. */
  positions: number[];
  pairing: [number, number] | undefined;
}

function coordinatesOf(build: Build, index: number): Coordinates {
  const { axes, league } = build.variants;
  const pairings = pairingCount(build);
  const combination = Math.floor(index / pairings);
  const positions: number[] = [];
  let rest = combination;
  for (const { values } of axes.toReversed()) {
    positions.unshift(rest % values.length);
    rest = Math.floor(rest / values.length);
  }
  if (!league) return { combination, positions, pairing: undefined };
  const others = league.rosters.length - 1;
  const [first, second] = [Math.floor((index % pairings) / others), (index % pairings) % others];
  return { combination, positions, pairing: [first, second + Number(second >= first)] };
}

/** Variants are counted from 0, and worked out on demand, so a million of them take no memory. */
export function describeVariant(build: Build, index: number): Variant {
  const { axes, teams, contenders } = build.variants;
  const { combination, positions, pairing } = coordinatesOf(build, index);
  const values = axes.map(({ labels }, axis) => labels[positions[axis] ?? 0] ?? '');
  const names = teams.map((team) => {
    if ('name' in team) return team.name;
    return String('axis' in team ? values[team.axis] : build.catalogue.entrants[pairing?.[team.seat] ?? 0]);
  });
  const label = axes.map(({ name }, axis) => `${name}=${values[axis]}`).join('; ');
  return { index, combination, label, values, teams: distinctNames(names), contenders, pairing };
}

/** What each input holds in a variant, as pairs of input and value. */
export function inputsOf(build: Build, index: number, knobs: number[] = []): [number, number][] {
  const { axes, league } = build.variants;
  const { positions, pairing } = coordinatesOf(build, index);
  const inputs = axes.map(({ input, values }, axis): [number, number] => [
    input,
    values[positions[axis] ?? 0] ?? 0,
  ]);
  pairing?.forEach((entrant, seat) =>
    inputs.push([league?.inputs[seat] ?? 0, league?.rosters[entrant] ?? 0]),
  );
  build.variants.knobs.forEach((input, at) =>
    inputs.push([input, knobs[at] ?? build.inputs[input]?.low ?? 0]),
  );
  return inputs;
}
