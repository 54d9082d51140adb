import type { Name } from '@fray/parser';
import type { Context } from '../context/context.ts';
import { findGlobal } from '../context/globals.ts';
import { loneRoster, templateOf } from '../declarations/rosters.ts';
import type { Level, Roster } from '../program/index.ts';

/** The teams that a name lists: one, or one for each member of a group or set. */
export function findTeams(context: Context, name: Name): Roster[] | undefined {
  const kinds = ['roster', 'template', 'class', 'group', 'roster-set'] as const;
  const global = findGlobal(context, name, kinds, 'a unit, roster or group');
  if (!global) return undefined;
  if (global.kind === 'roster') return [global.value];
  if (global.kind === 'roster-set') return global.value.rosters;
  if (global.kind === 'group') {
    const { members } = global.value;
    // A group read from a broken file lacks members for a reason that is already reported.
    return context.broken.has(name.text) ? undefined : members.map((member) => loneRoster(member));
  }
  const template = templateOf(context, global, name.span);
  return template && [loneRoster(template)];
}

export function findLevels(context: Context, name: Name): Level[] | undefined {
  const global = findGlobal(context, name, ['level', 'levels'], 'a level');
  return global?.kind === 'levels' ? global.value.levels : global && [global.value];
}
