import type { Name, Node } from '../syntax/basics.ts';
import type { DataSource } from '../syntax/data.ts';
import type { Declaration, TableField } from '../syntax/declarations.ts';
import type * as Syntax from '../syntax/members.ts';
import { after, at, behind, peek, skip, take, takeEither } from './cursor.ts';
import { dataSource, ROW_CLAUSES } from './data-source.ts';
import { expression } from './expressions.ts';
import { form, only, type Form } from './forms.ts';
import { braced, endsItem } from './lists.ts';
import { attached, hiddenVariables, parameters, requirement, variable } from './members.ts';
import { name } from './names.ts';
import { field } from './tables.ts';
import { countedName } from './teams.ts';

export function forClass(): Name | undefined {
  return after('for', () => name('the name of a class'));
}

const statusForms: Form<Syntax.StatusMember>[] = [
  form<Syntax.LastsMember>('lasts', () => ({
    kind: 'lasts',
    length: expression(),
    unit: takeEither(['turns', 'turn', 'rounds', 'round'], '`turns` or `rounds`').startsWith('turn')
      ? 'turns'
      : 'rounds',
  })),
  form<Syntax.StacksMember>('stacks', () => {
    if (at('separately') && skip()) return { kind: 'stacks', limit: 'separately' };
    if (at('freely') && skip()) return { kind: 'stacks', limit: 'freely' };
    take('up', '`up to`, `freely` or `separately`');
    take('to');
    return { kind: 'stacks', limit: expression() };
  }),
  form<Syntax.SkipsMember>('skips', () => {
    takeEither(['turn', 'turns'], '`turn`');
    return { kind: 'skips' };
  }),
  variable,
  ...hiddenVariables,
  ...attached,
];

const itemForms: Form<Syntax.ItemMember>[] = [
  form<Syntax.TakesMember>('takes', () => {
    const { count, name: slot } = countedName('the name of a slot');
    return { kind: 'takes', count, slot };
  }),
  form<Syntax.WorthMember>('value', () => ({ kind: 'worth', value: expression() })),
  requirement,
  variable,
  ...hiddenVariables,
  ...attached,
];

const jobForms: Form<Syntax.JobDeclarationMember>[] = [
  form<Syntax.PrimaryMember>('primary', () => ({ kind: 'primary', stat: name('the name of a stat') })),
  ...attached,
];

const statusMember = only('a status', () => statusForms);
const itemMember = only('an item', () => itemForms);
const jobMember = only('a job', () => jobForms);

/** What follows `items`, `statuses` or `jobs`. Their block declares columns beside its members. */
function fromRows<Member extends Node & { kind: string }>(
  member: () => Member | undefined,
): { name: Name; source: DataSource; fields: TableField[]; members: Member[] } {
  const called = name('the name of the group');
  const source = behind('from', () => dataSource('the path of a data file', [...ROW_CLAUSES, 'for']));
  const line = (): TableField | Member | undefined => (peek(2).kind === ':' ? field() : member());
  const lines = endsItem(peek()) ? [] : braced(line);
  return {
    name: called,
    source,
    fields: lines.filter((each): each is TableField => !('kind' in each)),
    members: lines.filter((each): each is Member => 'kind' in each),
  };
}

export const attachmentDeclarations = [
  form<Declaration>('statuses', () => ({ kind: 'statuses', ...fromRows(statusMember) })),
  form<Declaration>('items', () => ({ kind: 'items', ...fromRows(itemMember) })),
  form<Declaration>('jobs', () => ({ kind: 'jobs', ...fromRows(jobMember) })),
  form<Declaration>('status', () => ({
    kind: 'status',
    name: name('the name of the status'),
    parameters: parameters(),
    forClass: forClass(),
    members: braced(statusMember),
  })),
  form<Declaration>('item', () => ({
    kind: 'item',
    name: name('the name of the item'),
    forClass: forClass(),
    members: braced(itemMember),
  })),
  form<Declaration>('job', () => ({
    kind: 'job',
    name: name('the name of the job'),
    forClass: forClass(),
    members: braced(jobMember),
  })),
];
