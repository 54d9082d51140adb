import type { Name } from '../syntax/basics.ts';
import type { Declaration } from '../syntax/declarations.ts';
import type * as Syntax from '../syntax/members.ts';
import { after, at, skip, take, takeEither } from './cursor.ts';
import { expression } from './expressions.ts';
import { form, only, type Form } from './forms.ts';
import { braced } from './lists.ts';
import { attached, hiddenVariables, parameters, requirement, variable } from './members.ts';
import { name } from './names.ts';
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

export const attachmentDeclarations = [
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
