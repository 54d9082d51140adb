import type { Name } from '@fray/parser';
import type * as P from '../program/index.ts';
import { didYouMean, listed, quote, report, reportDuplicate, type Context } from './context.ts';
import { noteDeclaration, noteReference, offer, type SymbolKind } from './symbols.ts';

/** The levels of one folder, in natural order. */
export interface LevelGroup extends P.Named {
  levels: P.Level[];
}

interface GlobalValues {
  param: P.Param;
  enumeration: P.Enumeration;
  chart: P.Chart;
  class: P.Class;
  piece: P.Piece;
  template: P.Template;
  group: P.Group;
  roster: P.Roster;
  'roster-set': P.RosterSet;
  status: P.Status;
  item: P.Item;
  job: P.Job;
  fn: P.Fn;
  level: P.Level;
  levels: LevelGroup;
  task: P.Task;
  mission: P.Mission;
  tavern: P.Tavern;
  /** A `var` of the rules. */
  field: P.Field;
  /** A name for the team at a position. */
  side: P.Named & { position: number };
}

export type GlobalKind = keyof GlobalValues;

/** What a name at the top of a file stands for. Actions, events and policies have names of their own. */
export type Global<Kind extends GlobalKind = GlobalKind> = {
  [Each in Kind]: { kind: Each; value: GlobalValues[Each] };
}[Kind];

const kinds: Record<GlobalKind, { symbol: SymbolKind; phrase: string }> = {
  param: { symbol: 'param', phrase: 'a param' },
  enumeration: { symbol: 'enum', phrase: 'an enum or table' },
  chart: { symbol: 'chart', phrase: 'a chart' },
  class: { symbol: 'class', phrase: 'a class' },
  piece: { symbol: 'class', phrase: 'a piece' },
  side: { symbol: 'value', phrase: 'a side' },
  template: { symbol: 'unit', phrase: 'a unit' },
  group: { symbol: 'group', phrase: 'a group' },
  roster: { symbol: 'roster', phrase: 'a roster' },
  'roster-set': { symbol: 'rosters', phrase: 'a set of rosters' },
  status: { symbol: 'status', phrase: 'a status' },
  item: { symbol: 'item', phrase: 'an item' },
  job: { symbol: 'job', phrase: 'a job' },
  fn: { symbol: 'function', phrase: 'a function' },
  level: { symbol: 'level', phrase: 'a level' },
  levels: { symbol: 'levels', phrase: 'a folder of levels' },
  task: { symbol: 'task', phrase: 'a task' },
  mission: { symbol: 'mission', phrase: 'a mission' },
  tavern: { symbol: 'tavern', phrase: 'a tavern' },
  field: { symbol: 'var', phrase: 'a var of the rules' },
};

export function describeGlobal(global: Global): string {
  if (global.kind !== 'enumeration') return kinds[global.kind].phrase;
  return global.value.columns.length > 0 ? 'a table' : 'an enum';
}

/** False, with an error, if the name is taken. */
export function declare(context: Context, global: Global): boolean {
  const { name, span } = global.value;
  if (name === '') return false;
  noteDeclaration(context, global.value, kinds[global.kind].symbol);
  const earlier = context.globals.get(name);
  if (!earlier) context.globals.set(name, global);
  else {
    reportDuplicate(context, `${quote(name)} is declared twice`, span, earlier.value.span);
    context.broken.add(name);
  }
  return !earlier;
}

/** Takes back a declaration with a gap in it, so that its uses are not faulted for the gap. */
export function withdraw(context: Context, name: string): void {
  context.globals.delete(name);
  context.broken.add(name);
}

/** Whether the lack of a name follows from a mistake that has been reported already. */
export function isExcused(context: Context, name: Name): boolean {
  return (name.text === '' && !name.quoted) || context.incomplete || context.broken.has(name.text);
}

/** The declaration that a name stands for, if it is of one of the kinds. `what` reads like "a level". */
export function findGlobal<Kind extends GlobalKind>(
  context: Context,
  name: Name,
  wanted: readonly Kind[],
  what = listed(
    wanted.map((kind) => kinds[kind].phrase),
    'or',
  ),
): Global<Kind> | undefined {
  const isWanted = (global: Global): global is Global & Global<Kind> =>
    (wanted as readonly GlobalKind[]).includes(global.kind);
  const candidates = (): P.Named[] =>
    [...context.globals.values()].filter(isWanted).map(({ value }) => value);
  offer(context, name.span, candidates);

  const global = context.globals.get(name.text);
  if (global) noteReference(context, name.span, global.value);
  if (global && isWanted(global)) return global;
  if (isExcused(context, name)) return undefined;

  if (global) {
    report(context, name.span, `${quote(name.text)} is ${describeGlobal(global)}, not ${what}`, {
      related: [{ span: global.value.span, label: 'declared here' }],
    });
  } else {
    report(context, name.span, `there is no ${what.replace(/\ban? /g, '')} ${quote(name.text)}`, {
      label: didYouMean(context, name.text, () => candidates().map((each) => each.name)),
    });
  }
  return undefined;
}
