import type * as S from '@fray/parser';
import { requirePure } from '../analysis/purity.ts';
import { standsAlone } from '../code/campaign-values.ts';
import { checkAs } from '../code/expressions.ts';
import { topScope, unitScope, withLocals, type Scope } from '../code/scope.ts';
import { checkBlock, checkScore } from '../code/statements.ts';
import { schedule, settle } from '../context/agenda.ts';
import { quote, reportDuplicate, type Context } from '../context/context.ts';
import { declare, findGlobal } from '../context/globals.ts';
import type { Mission, Task, Tavern } from '../program/index.ts';
import { NUMBER } from '../types/types.ts';
import { checkRequirements, findBearer, named, ofKind, single } from './clauses.ts';
import { declareParameters } from './parameters.ts';

function teamScope(context: Context): Scope {
  return { ...topScope(context), ownTeam: true };
}

export function declareTask(
  context: Context,
  { name, parameters, forClass, members }: S.TaskDeclaration,
): void {
  const task: Task = {
    ...named(name),
    bearer: undefined,
    parameters: [],
    requirements: [],
    ease: undefined,
    effect: [],
  };
  if (declare(context, { kind: 'task', value: task })) context.program.tasks.push(task);
  schedule(context, 'members', () => {
    task.bearer = findBearer(context, forClass);
    task.parameters = declareParameters(context, task.name, parameters);
  });
  schedule(context, 'bodies', () => {
    settle(context, task.parameters, task.span);
    const scope = withLocals(unitScope(context, task.bearer), task.parameters);
    const [ease, effect] = [single(context, members, 'ease'), single(context, members, 'effect')];
    task.requirements = checkRequirements(scope, members);
    task.ease = ease && checkAs(scope, ease.value, NUMBER);
    if (task.ease) requirePure(context, task.ease, '`ease`');
    if (effect) task.effect = checkBlock({ ...scope, body: 'effect' }, effect.body);
  });
}

export function declareMission(
  context: Context,
  { name, parameters, body, reward }: S.MissionDeclaration,
): void {
  const mission: Mission = { ...named(name), parameters: [], body: [], reward: [] };
  if (declare(context, { kind: 'mission', value: mission })) context.program.missions.push(mission);
  schedule(
    context,
    'members',
    () => (mission.parameters = declareParameters(context, mission.name, parameters)),
  );
  schedule(context, 'bodies', () => {
    settle(context, mission.parameters, mission.span);
    const scope = withLocals(teamScope(context), mission.parameters);
    mission.body = checkBlock({ ...scope, body: 'mission' }, body);
    if (reward) mission.reward = checkBlock({ ...scope, body: 'reward' }, reward);
  });
}

export function declareTavern(context: Context, { name, members }: S.TavernDeclaration): void {
  const tavern: Tavern = { ...named(name), missions: [], preferences: [] };
  if (declare(context, { kind: 'tavern', value: tavern })) context.program.taverns.push(tavern);
  schedule(context, 'bodies', () => {
    const places = new Map<Mission, S.Span>();
    for (const listed of ofKind(members, 'missions').flatMap((line) => line.missions)) {
      const mission = findGlobal(context, listed, ['mission'])?.value;
      const earlier = mission && places.get(mission);
      if (earlier) reportDuplicate(context, `${quote(listed.text)} is listed twice`, listed.span, earlier);
      else if (mission && standsAlone(context, mission, listed.span)) places.set(mission, listed.span);
    }
    tavern.missions = [...places.keys()];
    tavern.preferences = (single(context, members, 'prefer')?.preferences ?? []).map(({ order, value }) => {
      const score = checkScore(teamScope(context), value);
      requirePure(context, score, '`prefer`');
      return { highest: order === 'highest', value: score };
    });
  });
}
