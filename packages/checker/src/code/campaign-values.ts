import type * as S from '@fray/parser';
import { writeName } from '@fray/parser';
import { settle } from '../context/agenda.ts';
import { quote, report, type Context } from '../context/context.ts';
import type { Global } from '../context/globals.ts';
import { loneRoster, templateOf } from '../declarations/rosters.ts';
import type { Expression, Mission, Roster, Type } from '../program/index.ts';
import { listOf, ROSTER } from '../types/types.ts';
import { constant, mistake } from './nodes.ts';
import type { Scope } from './scope.ts';

/** A roster, level or mission as a value. Where a roster is expected, a unit will do. */
export function campaignValue(
  scope: Scope,
  global: Global,
  span: S.Span,
  expected: Type | undefined,
): Expression | undefined {
  const { context } = scope;
  const rosters = (all: Roster[]): Expression =>
    constant({ kind: 'list', value: all.map((value) => ({ kind: 'roster', value })) }, span, listOf(ROSTER));
  switch (global.kind) {
    case 'roster':
      return constant({ kind: 'roster', value: global.value }, span);
    case 'level':
      return constant({ kind: 'level', value: global.value }, span);
    case 'mission':
      return standsAlone(context, global.value, span)
        ? constant({ kind: 'mission', value: global.value }, span)
        : mistake(span);
    case 'levels':
      return constant(
        { kind: 'list', value: global.value.levels.map((value) => ({ kind: 'level', value })) },
        span,
      );
    case 'roster-set':
      return settle(context, global.value, span) ? rosters(global.value.rosters) : mistake(span);
    case 'template':
    case 'class': {
      if (expected?.kind !== 'roster') return undefined;
      const template = templateOf(context, global, span);
      return template ? constant({ kind: 'roster', value: loneRoster(template) }, span) : mistake(span);
    }
    default:
      return undefined;
  }
}

/** False, with an error, for a mission that needs arguments. */
export function standsAlone(context: Context, { name, parameters }: Mission, span: S.Span): boolean {
  if (parameters.length === 0) return true;
  report(context, span, `${quote(name)} takes arguments, so it can only be a step of another mission`, {
    hint: `Write \`do ${writeName(name)}(…)\` there.`,
  });
  return false;
}
