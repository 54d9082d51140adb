import { required, stepAt, type Axis, type Build, type Variants } from '@fray/abi';
import { distinctNames } from './names.ts';
import type { Variant } from './results.ts';

function pairingCount({ variants: { league } }: Build): number {
  return league ? league.rosters.length * (league.rosters.length - 1) : 1;
}

export function variantCount(build: Build): number {
  return build.variants.axes.reduce((count, { values }) => count * values.length, pairingCount(build));
}

/** How far along an axis a variant is. The last axis turns fastest, and a league's pairings faster still. */
function positionOn(build: Build, axis: number, index: number): number {
  const { axes } = build.variants;
  let stride = pairingCount(build);
  for (let later = axis + 1; later < axes.length; later++) stride *= axes[later]?.values.length ?? 1;
  return Math.floor(index / stride) % (axes[axis]?.values.length ?? 1);
}

function valueAt(values: Axis['values'], position: number): number {
  return Array.isArray(values) ? required(values[position]) : stepAt(values, position);
}

/** What an axis's input holds in a variant. */
export function axisValue(build: Build, axis: number, index: number): number {
  return valueAt(build.variants.axes[axis]?.values ?? [], positionOn(build, axis, index));
}

/** What an input that follows from some axes holds in a variant. */
export function derivedValue(
  build: Build,
  { axes, values }: Variants['derived'][number],
  index: number,
): number {
  const sizeOf = (axis: number): number => build.variants.axes[axis]?.values.length ?? 1;
  return required(values[axes.reduce((at, axis) => at * sizeOf(axis) + positionOn(build, axis, index), 0)]);
}

/** In a league, the positions of a variant's two entrants. */
export function pairingOf(build: Build, index: number): [number, number] | undefined {
  const { league } = build.variants;
  if (!league) return undefined;
  const [pairing, others] = [index % pairingCount(build), league.rosters.length - 1];
  const [first, second] = [Math.floor(pairing / others), pairing % others];
  return [first, second + Number(second >= first)];
}

/** The variant of a league in which two entrants have these seats, under one combination of swept values. */
export function pairingVariant(build: Build, combination: number, first: number, second: number): number {
  const others = required(build.variants.league).rosters.length - 1;
  return combination * pairingCount(build) + first * others + second - Number(second > first);
}

function sweptValue(build: Build, axis: number, index: number): number | string {
  return build.variants.axes[axis]?.labels?.[positionOn(build, axis, index)] ?? axisValue(build, axis, index);
}

export function teamsOf(build: Build, index: number): string[] {
  const names = build.variants.teams.map((team) => {
    if ('name' in team) return team.name;
    if ('axis' in team) return String(sweptValue(build, team.axis, index));
    return String(build.catalogue.entrants[required(pairingOf(build, index)?.[team.seat])]);
  });
  return distinctNames(names);
}

/** Variants are counted from 0, and worked out on demand, so a million of them take no memory. */
export function describeVariant(build: Build, index: number): Variant {
  const { axes, contenders } = build.variants;
  const values = axes.map((_, axis) => sweptValue(build, axis, index));
  const label = axes.map(({ name }, axis) => `${name}=${values[axis]}`).join('; ');
  const combination = Math.floor(index / pairingCount(build));
  return {
    index,
    combination,
    label,
    values,
    teams: teamsOf(build, index),
    contenders,
    pairing: pairingOf(build, index),
  };
}
