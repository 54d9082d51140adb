import { isName } from '../lexer/tokens.ts';
import type { Name } from '../syntax/basics.ts';
import type { Declaration, RosterEntry } from '../syntax/declarations.ts';
import type { Expression } from '../syntax/expressions.ts';
import type { ValueMember } from '../syntax/members.ts';
import { after, at, behind, expected, has, peek, report, skip, spanFrom, take } from './cursor.ts';
import { dataSource, ROW_CLAUSES } from './data-source.ts';
import { continued, expression } from './expressions.ts';
import { form } from './forms.ts';
import { braced, bracketed, endsItem } from './lists.ts';
import { startsValueMember, unitMember, valueMember } from './members.ts';
import { hyphenatedName } from './mistakes.ts';
import { name } from './names.ts';
import { isInfix } from './precedence.ts';

/** `Name` or `count x Name`. */
export function countedName(wanted: string): { count?: Expression; name: Name } {
  const next = peek(2);
  const isPlain =
    isName(peek()) && next.kind !== 'x' && next.kind !== '(' && next.kind !== '.' && !isInfix(next);
  if (isPlain || endsItem(peek())) return { name: name(wanted) };
  const hyphenated = hyphenatedName(peek, 1);
  const count = expression();
  if (!at('x') && hyphenated?.place.end === peek(0).end) report(hyphenated.place, hyphenated.problem);
  if (!at('x')) expected('`x`', { hint: 'a count is written `3 x Name`' });
  take('x');
  return { count, name: name(wanted) };
}

function rosterLine(): RosterEntry | ValueMember {
  const first = peek();
  return startsValueMember() ? valueMember() : { ...countedName('a unit'), span: spanFrom(first) };
}

const roster = form<Declaration>('roster', () => {
  const called = name('the name of the roster');
  const lines = braced(rosterLine, { commas: true });
  const entries = lines.filter((line): line is RosterEntry => !('kind' in line));
  return { kind: 'roster', name: called, entries, values: lines.filter((line) => 'kind' in line) };
});

const unit = form<Declaration>('unit', () => {
  const called = name('the name of the unit');
  if (!at(':')) {
    const hint = isName(peek()) ? 'a name with a space needs quotes: `unit "Two Words": Class`' : undefined;
    expected("`:` and the unit's class", { hint });
  }
  const parent =
    at(':') && skip() ? name('the name of a class') : { text: '', quoted: false, span: called.span };
  return { kind: 'unit', name: called, parent, members: endsItem(peek()) ? [] : braced(unitMember) };
});

const units = form<Declaration>('units', () => ({
  kind: 'units',
  name: name('the name of the group'),
  source: behind('from', () => dataSource('the path of a data file', [...ROW_CLAUSES, 'as', 'columns'])),
}));

const rosters = form<Declaration>('rosters', () => {
  const called = name('the name of the rosters');
  if (at('{')) return { kind: 'roster-list', name: called, members: braced(name, { commas: true }) };
  const head = {
    kind: 'rosters',
    name: called,
    size: behind('=', continued),
    pool: behind('of', () =>
      has('[') ? bracketed(']', () => name('a unit')) : name('a group or a list of units'),
    ),
  } as const;
  if (at('line break') && peek(2).kind === 'with') skip();
  const repeats = after('with', () => behind('repeats', () => true)) ?? false;
  if (at('line break') && peek(2).kind === 'where') skip();
  return { ...head, repeats, where: after('where', continued) };
});

const group = form<Declaration>('group', () => ({
  kind: 'group',
  name: name('the name of the group'),
  members: braced(name, { commas: true }),
}));

export const teamDeclarations = [unit, units, roster, rosters, group];
