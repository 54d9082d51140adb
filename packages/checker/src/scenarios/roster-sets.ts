import { MAX_UNITS, required, withCommas } from '@fray/abi';
import type { Expression as Syntax, Name, RostersDeclaration } from '@fray/parser';
import { checkAs } from '../code/expressions.ts';
import { topScope, withLocal } from '../code/scope.ts';
import { settle } from '../context/agenda.ts';
import { quote, report, type Context } from '../context/context.ts';
import { declare, findGlobal } from '../context/globals.ts';
import { templateOf } from '../declarations/rosters.ts';
import type { Local, Roster, RosterSet, TeamCondition, Template } from '../program/index.ts';
import { BOOL, commonAncestor, listOf, unitOf } from '../types/types.ts';
import { MAX_VARIANTS } from './draft.ts';
import { checkWhole } from './numbers.ts';
import { allowedTeams } from './team-condition.ts';
import { valuesUnder } from './trial-values.ts';

/** Teams and their members, counted together, so that a few huge teams cannot fill the memory either. */
const MAX_PLACES = 10 * MAX_VARIANTS;

export function declareRosterSets(context: Context, declarations: RostersDeclaration[]): void {
  for (const declaration of declarations) {
    const { text: name, span } = declaration.name;
    const pool = checkPool(context, declaration.pool);
    const size = checkWhole(context, declaration.size, 'the size of a team', 1, MAX_UNITS);
    const formed = pool && size ? formRosters(context, declaration, pool, size) : undefined;
    const set = pool && formed && { name, span, pool, ...formed };
    if (!set) context.broken.add(name);
    else if (declare(context, { kind: 'roster-set', value: set })) context.program.rosterSets.push(set);
  }
}

function checkPool(context: Context, names: Name | Name[]): Template[] | undefined {
  const pool = new Set<Template>();
  let isWhole = true;
  for (const name of [names].flat()) {
    const global = findGlobal(context, name, ['group', 'template', 'class'], 'a group or unit');
    if (global?.kind === 'group') settle(context, global.value, name.span);
    const members =
      global?.kind === 'group' ? global.value.members : [global && templateOf(context, global, name.span)];
    isWhole &&= !context.broken.has(name.text);
    for (const member of members) {
      if (member && pool.has(member))
        report(context, name.span, `${quote(member.name)} is in this pool twice`);
      if (member && !pool.has(member)) pool.add(member);
      else isWhole = false;
    }
  }
  return isWhole ? [...pool] : undefined;
}

function formRosters(
  context: Context,
  declaration: RostersDeclaration,
  pool: Template[],
  size: number,
): Pick<RosterSet, 'rosters' | 'condition'> | undefined {
  const { name, repeats, where } = declaration;
  const count = choose(repeats ? pool.length + size - 1 : pool.length, size);
  if (count === 0) {
    report(context, declaration.size.span, `a team of ${size} cannot be formed from ${pool.length}`, {
      hint: 'Add `with repeats` to let a unit be picked more than once.',
    });
    return undefined;
  }
  if (count > MAX_VARIANTS || count * size > MAX_PLACES) {
    report(context, name.span, `there are ${withCommas(count)} teams of ${size} to form`, {
      label: `the limit is ${withCommas(Math.min(MAX_VARIANTS, Math.floor(MAX_PLACES / size)))}`,
    });
    return undefined;
  }

  const entries = pool.map((template) => ({ template, count: undefined }));
  const shared = { span: name.span, given: new Map() };
  const candidates = Array.from(combinations(entries, size, repeats), (picked): Roster => {
    return { name: picked.map(({ template }) => template.name).join(' + '), entries: picked, ...shared };
  });
  if (!where) return { rosters: candidates };

  const condition = checkCondition(context, where, pool, candidates);
  const allowed =
    condition &&
    allowedTeams(
      condition,
      valuesUnder({ settings: [] }, () => undefined),
    );
  if (!allowed) return undefined;
  if (!Array.isArray(allowed)) {
    report(context, where.span, `this condition cannot be worked out for ${allowed.name}`, {
      hint: 'Teams are formed before any battle, so it may read only stats that are given as constants.',
    });
    return undefined;
  }
  if (allowed.length > 0) return { rosters: allowed.flatMap((at) => candidates[at] ?? []), condition };
  report(context, where.span, `none of the ${withCommas(count)} teams meets this condition`);
  return undefined;
}

/** Undefined after a mistake. */
function checkCondition(
  context: Context,
  where: Syntax,
  pool: Template[],
  candidates: Roster[],
): TeamCondition | undefined {
  const classes = pool.map((template): Template['class'] | undefined => template.class);
  const units: Local = {
    name: 'units',
    span: where.span,
    type: listOf(unitOf(classes.reduce(commonAncestor))),
    mutable: false,
  };
  const known = context.diagnostics.length;
  const test = checkAs(withLocal(topScope(context), units), where, BOOL);
  return context.diagnostics.length > known ? undefined : { test, units, candidates };
}

function choose(from: number, size: number): number {
  if (size > from) return 0;
  let count = 1;
  for (let picked = 1; picked <= size; picked++)
    count = Math.round((count * (from - size + picked)) / picked);
  return count;
}

/** In the order of the pool, the last place changing fastest. */
function* combinations<Thing>(things: Thing[], size: number, repeats: boolean): Generator<Thing[]> {
  const gap = repeats ? 0 : 1;
  const picks = Array.from({ length: size }, (_, place) => place * gap);
  for (;;) {
    yield picks.flatMap((pick) => things[pick] ?? []);
    const place = picks.findLastIndex((pick, at) => pick < things.length - 1 - (size - 1 - at) * gap);
    if (place < 0) return;
    const next = required(picks[place]) + 1;
    for (let at = place; at < size; at++) picks[at] = next + (at - place) * gap;
  }
}
