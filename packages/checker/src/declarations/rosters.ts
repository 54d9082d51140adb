import { decimal } from '@fray/abi';
import type * as S from '@fray/parser';
import { topScope } from '../code/scope.ts';
import { checkFixed, declaredValue } from '../constants/check.ts';
import { defer, schedule, settle } from '../context/agenda.ts';
import { listed, quote, report, reportDuplicate, type Context } from '../context/context.ts';
import { declare, findGlobal, withdraw, type Global } from '../context/globals.ts';
import { isDamaged } from '../context/syntax-errors.ts';
import type { RosterSet } from '../program/declarations.ts';
import type { Expression, Group, Roster, Template } from '../program/index.ts';
import { describeConstant } from '../types/describe.ts';
import { NUMBER } from '../types/types.ts';
import { classTemplate } from './class-template.ts';
import { named } from './clauses.ts';
import { isOrphan, ungivenFields } from './fields.ts';
import { giveValues } from './values.ts';

export function declareGroup(context: Context, syntax: S.GroupDeclaration): void {
  const group: Group = { ...named(syntax.name), members: [] };
  if (declare(context, { kind: 'group', value: group })) context.program.groups.push(group);
  const work = (): void => {
    const places = new Map<Template, S.Span>();
    for (const name of syntax.members) {
      for (const member of findMembers(context, name) ?? []) {
        const earlier = places.get(member);
        if (earlier)
          reportDuplicate(
            context,
            `${quote(member.name)} is in ${quote(group.name)} twice`,
            name.span,
            earlier,
          );
        else places.set(member, name.span);
      }
    }
    group.members = [...places.keys()];
  };
  defer(context, group, { name: group.name, work });
}

/** `rosters Easy { A, B }`. */
export function declareRosterList(context: Context, { name, members }: S.RosterListDeclaration): void {
  const set: RosterSet = { ...named(name), pool: [], rosters: [] };
  if (declare(context, { kind: 'roster-set', value: set })) context.program.rosterSets.push(set);
  if (members.length === 0) report(context, set.span, `${quote(set.name)} needs at least one roster or unit`);
  const work = (): void => {
    const places = new Map<Roster, S.Span>();
    for (const member of members) {
      const roster = findRoster(context, member);
      const earlier = roster && places.get(roster);
      if (earlier)
        reportDuplicate(
          context,
          `${quote(member.text)} is in ${quote(set.name)} twice`,
          member.span,
          earlier,
        );
      else if (roster) places.set(roster, member.span);
    }
    set.rosters = [...places.keys()];
  };
  defer(context, set, { name: set.name, work });
  schedule(context, 'team-policies', () => {
    set.pool = [...new Set(set.rosters.flatMap(({ entries }) => entries.map(({ template }) => template)))];
  });
}

export function declareRoster(context: Context, syntax: S.RosterDeclaration): void {
  const roster: Roster = { ...named(syntax.name), entries: [], given: new Map() };
  const isDeclared = declare(context, { kind: 'roster', value: roster });
  if (isDeclared) context.program.rosters.push(roster);
  schedule(context, 'bodies', () => {
    giveValues(topScope(context), roster, context.program.team, syntax.values);
    let isWhole = !isDamaged(context, syntax.span);
    for (const entry of syntax.entries) {
      const count = entry.count && checkCopies(context, entry.count);
      const members = findMembers(context, entry.name);
      for (const template of members ?? []) roster.entries.push({ template, count });
      isWhole &&= members !== undefined;
    }
    if (isDeclared && !isWhole) withdraw(context, roster.name);
  });
}

function checkCopies(context: Context, syntax: S.Expression): Expression {
  const count = checkFixed(topScope(context), syntax, NUMBER, 'a number of units');
  const value = declaredValue(context, count);
  if (value?.kind === 'number' && (!decimal.isWhole(value.value) || decimal.less(value.value, 0))) {
    report(context, syntax.span, 'a number of units must be a whole number, 0 or more', {
      label: `this is ${describeConstant(value)}`,
    });
  }
  return count;
}

/** The units that a unit, class or group stands for. */
function findMembers(context: Context, name: S.Name): Template[] | undefined {
  const found = findGlobal(context, name, ['template', 'class', 'group'], 'a unit');
  if (found?.kind === 'group')
    return settle(context, found.value, name.span) ? found.value.members : undefined;
  const template = found && templateOf(context, found, name.span);
  return template && [template];
}

/** A class stands for a freshly rolled unit, if all its stats have defaults. */
export function templateOf(
  context: Context,
  global: Global<'template' | 'class'>,
  span: S.Span,
): Template | undefined {
  if (global.kind === 'template') return global.value;
  if (isOrphan(context, global.value)) return undefined;
  const { name } = global.value;
  const missing = ungivenFields(context, global.value).map((field) => field.name);
  if (missing.length === 0) return classTemplate(global.value);
  report(context, span, `the class ${quote(name)} cannot stand for a unit`, {
    label: `it has no default for ${listed(missing.map(quote))}`,
    hint: `Declare a unit of it: \`unit Name: ${name} { ${missing[0]} = … }\`.`,
  });
  return undefined;
}

const loneRosters = new WeakMap<Template, Roster>();

/** A unit as a team of one under its own name. */
export function loneRoster(template: Template): Roster {
  const { name, span } = template;
  const roster = loneRosters.get(template) ?? {
    name,
    span,
    entries: [{ template, count: undefined }],
    given: new Map(),
  };
  loneRosters.set(template, roster);
  return roster;
}

/** A roster, or a unit or class as a roster of one. */
export function findRoster(context: Context, name: S.Name): Roster | undefined {
  const found = findGlobal(context, name, ['roster', 'template', 'class'], 'a roster or unit');
  if (found?.kind === 'roster') return found.value;
  const template = found && templateOf(context, found, name.span);
  return template && loneRoster(template);
}
