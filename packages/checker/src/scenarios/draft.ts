import type { Name, Span } from '@fray/parser';
import { trialScope, type Scope } from '../code/scope.ts';
import { quote, report, reportDuplicate, type Context } from '../context/context.ts';
import { noteReference } from '../context/symbols.ts';
import type * as P from '../program/index.ts';
import { ERROR } from '../types/types.ts';

export const ROUND_LIMIT = 'max_rounds';
export const MAX_VARIANTS = 1_000_000;

/** What a name that `set` or `sweep` brings in stands for. */
export type StandIn = P.Named &
  (
    | { role: 'value'; param: P.Param }
    | { role: 'team'; choice: P.Fixed<P.Roster> | P.RosterSweep }
    | { role: 'policy'; choice: P.Fixed<P.Tactics> | P.TacticsSweep }
    | { role: 'level'; choice: P.Fixed<P.Level> | P.LevelSweep }
    | { role: 'mission'; choice: P.Fixed<P.Mission> | P.MissionSweep }
    | { role: 'broken' }
  );

export type Role = StandIn['role'];

/** A scenario or test while its lines are being checked. */
export interface Draft {
  context: Context;
  standIns: Map<string, StandIn>;
  sweeps: P.Sweep[];
  settings: P.Setting[];
  /** Whether it sets or sweeps `max_rounds` itself, and not a name of its own that is spelt so. */
  limitsRounds?: boolean;
  /** By the set as declared. */
  sets: Map<P.RosterSet, P.SetInUse>;
}

export function fixed<Value>(value: Value): P.Fixed<Value> {
  return { kind: 'fixed', value };
}

/** Everything that a part of a contest is in one variant or another. */
export function optionsOf<Value>(choice: P.Fixed<Value> | { values: Value[] }): Value[] {
  return 'values' in choice ? choice.values : [choice.value];
}

export function findStandIn(draft: Draft, name: Name): StandIn | undefined {
  const standIn = draft.standIns.get(name.text);
  if (standIn) noteReference(draft.context, name.span, standIn);
  return standIn;
}

export function reportRole(draft: Draft, name: Name, standIn: StandIn, wanted: string): void {
  if (standIn.role === 'broken') return;
  report(draft.context, name.span, `${quote(name.text)} stands for a ${standIn.role}, not ${wanted}`, {
    related: [{ span: standIn.span, label: 'brought in here' }],
  });
}

export function standInValue(draft: Draft, name: Name): P.Expression | undefined {
  const standIn = findStandIn(draft, name);
  if (!standIn) return undefined;
  if (standIn.role === 'value') {
    return { kind: 'param', param: standIn.param, type: standIn.param.type, span: name.span };
  }
  reportRole(draft, name, standIn, 'a value');
  return mistake(name.span);
}

/** For what is worked out before any unit enters. */
export function settingScope(draft: Draft): Scope {
  return trialScope(draft.context, {
    inTest: false,
    names: () => draft.standIns.keys(),
    resolve: (name) => standInValue(draft, name),
  });
}

export function mistake(span: Span): P.Expression {
  return { kind: 'constant', value: { kind: 'none' }, type: ERROR, span };
}

export function linesOf<Line extends { kind: string }, Kind extends Line['kind']>(
  lines: Line[],
  ...kinds: Kind[]
): (Line & { kind: Kind })[] {
  return lines.filter((line): line is Line & { kind: Kind } => kinds.some((kind) => kind === line.kind));
}

/** The first of the lines. Any other is an error. */
export function onlyOne<Line extends { span: Span }>(
  context: Context,
  lines: Line[],
  message: string,
): Line | undefined {
  const [first, ...others] = lines;
  if (first) for (const other of others) reportDuplicate(context, message, other.span, first.span);
  return first;
}
