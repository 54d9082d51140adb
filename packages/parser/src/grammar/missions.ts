import type { Declaration } from '../syntax/declarations.ts';
import type * as Syntax from '../syntax/members.ts';
import type { Block, Statement } from '../syntax/statements.ts';
import { forClass } from './attachments.ts';
import { at, peek, report, separated, skip, spanFrom, takeEither } from './cursor.ts';
import { expression } from './expressions.ts';
import { form, only, type Form } from './forms.ts';
import { braced } from './lists.ts';
import { parameters, requirement } from './members.ts';
import { name, names } from './names.ts';
import { block, statement } from './statements.ts';

const taskForms: Form<Syntax.TaskMember>[] = [
  requirement,
  form<Syntax.EaseMember>('ease', () => ({ kind: 'ease', value: expression() })),
  form<Syntax.EffectMember>('effect', () => ({ kind: 'effect', body: block() })),
];
const taskMember = only('a task', () => taskForms);

const task = form<Declaration>('task', () => ({
  kind: 'task',
  name: name('the name of the task'),
  parameters: parameters(),
  forClass: forClass(),
  members: braced(taskMember),
}));

const mission = form<Declaration>('mission', () => {
  const called = name('the name of the mission');
  const taken = parameters();
  const first = peek();
  let reward: Block | undefined;
  const step = (): Statement | undefined => {
    if (!at('reward') || peek(2).kind !== '{') return statement(['reward']);
    const keyword = skip();
    if (reward) report(keyword, { message: 'this mission already has a `reward`' });
    reward = block();
    return undefined;
  };
  return {
    kind: 'mission',
    name: called,
    parameters: taken,
    body: { statements: braced(step), span: spanFrom(first) },
    reward,
  };
});

function preference(): Syntax.Preference {
  if (at('then')) skip();
  const first = peek();
  return {
    order: takeEither(['highest', 'lowest'], '`highest` or `lowest`'),
    value: expression(),
    span: spanFrom(first),
  };
}

const tavernForms: Form<Syntax.TavernMember>[] = [
  form<Syntax.MissionsMember>('missions', () => ({
    kind: 'missions',
    missions: names('the name of a mission'),
  })),
  form<Syntax.PreferMember>('prefer', () => ({ kind: 'prefer', preferences: separated(',', preference) })),
];
const tavernMember = only('a tavern', () => tavernForms);

const tavern = form<Declaration>('tavern', () => ({
  kind: 'tavern',
  name: name('the name of the tavern'),
  members: braced(tavernMember),
}));

export const missionDeclarations = [task, mission, tavern];
