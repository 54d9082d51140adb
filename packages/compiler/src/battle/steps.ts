import { VISITORS_WIN, type StageEntry } from '@fray/abi';
import {
  fixedFoes,
  fixedLevel,
  fixedMission,
  type Expression,
  type Fight,
  type Mission,
  type Statement,
  type Title,
} from '@fray/checker';
import { Context } from '../emit/context.ts';
import { listAt } from '../emit/lists/list.ts';
import { asText, trace } from '../emit/notes.ts';
import { inner } from '../emit/representation.ts';
import { leave, type Exit, type Scope } from '../emit/scope.ts';
import { teamAt } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lower, lowerAll } from '../lower/expressions.ts';
import { lowerText } from '../lower/statements.ts';
import { pinningPieces } from '../vars/piece-collector.ts';
import { enter } from './entering.ts';
import { enterRoster, initialiseTeam, rosterId } from './lineups.ts';
import { attempt, attemptOne } from './missions.ts';
import { lowerRetry } from './retries.ts';
import { closeBattle, openBattle, playToTheEnd } from './rounds.ts';
import { announceStage, announceStageEnd, clearStage, enterLevel, levelId, stageId } from './stages.ts';
import { countBattleWon } from './streams.ts';
import { tacticsId } from './tactics.ts';
import { doTask } from './tasks.ts';

/** Where a step of a mission stands. */
export interface Errand {
  mission: Mission;
  /** Where to go if it is lost. */
  failed: Exit;
}

interface Naming {
  kind: StageEntry['kind'];
  /** What it is called without a title. */
  name: Title;
  title?: Title | undefined;
  level?: Expression | undefined;
}

/** Tells the engine that a stage begins, and gives its id. `key` and `position` tell it from the others. */
function beginStage(
  s: Scope,
  { mission }: Errand,
  key: Statement,
  position: number,
  naming: Naming,
  level: Value,
): Value {
  const { c } = s;
  const parts = (naming.title ?? naming.name).map(
    (part) => (typeof part !== 'string' && nameOfConstant(part)) || part,
  );
  const isKnown = parts.every((part) => typeof part === 'string');
  const board = fixedLevel(naming.level);
  const goesByName = !isKnown || naming.title !== undefined || (naming.level !== undefined && !board);
  if (goesByName) c.facts.features.add('stage depths');
  const entry = {
    kind: naming.kind,
    name: isKnown ? parts.join('') : '',
    mission: mission.name,
    level: board ? levelId(c, board) : 0,
  };
  const id = v.int(stageId(c, key, position, goesByName ? { ...entry, goesByName } : entry));
  announceStage(c, id, level, () => (isKnown ? [] : lowerText(s, parts)));
  return id;
}

function nameOfConstant(e: Expression): string | undefined {
  return e.kind === 'constant' && (e.value.kind === 'roster' || e.value.kind === 'level')
    ? e.value.value.name
    : undefined;
}

function requireCleared(s: Scope, { failed }: Errand, isCleared: Value): void {
  const { c } = s;
  c.unless(isCleared, () => leave(s, failed));
  if (c.facts.features.has('stage depths')) c.increase(c.cells.battle.stage, 1);
}

/** Plays a stage whose foes have entered. Gives whether the visitors won. */
function fight(c: Context, step: Value): Value {
  return c.invoke('fight', { result: 'i32', outlined: true }, [step], (stage) => {
    const before = c.load(c.cells.control.rounds);
    pinningPieces(c, () => {
      openBattle(c);
      playToTheEnd(c);
      closeBattle(c);
    });
    const outcome = c.load(c.cells.battle.outcome);
    announceStageEnd(c, stage, outcome, v.sub(c.load(c.cells.control.rounds), before));
    c.when(v.eq(outcome, VISITORS_WIN), () => {
      countBattleWon(c);
      clearStage(c);
    });
    return v.eq(outcome, VISITORS_WIN);
  });
}

/** Foes that are worked out as the mission goes: a roster, a unit, or a list of units. */
function enterChosenFoes(s: Scope, foes: Expression): void {
  const { c } = s;
  const { span, type } = foes;
  const [team, chosen] = [teamAt(c, 1), c.keep(lower(s, foes))];
  if (type.kind === 'optional')
    c.failIf(v.not(chosen), span, ['there are no foes to draw, since the list is empty']);
  trace(c, 'entering', () => ({ foes: type.kind === 'list' ? UNNAMED_FOES : asText(c, chosen, type) }));
  if (inner(type).kind === 'roster') {
    return void c.invoke('meet', { outlined: true }, [chosen], (id) =>
      enterRoster(c, [...c.facts.rosterValues.all()], id, team, 'met', undefined),
    );
  }
  initialiseTeam(c, team, undefined);
  const meet = (template: Value): void => void enter(c, template, team, 'met', span);
  if (type.kind === 'list') listAt(c, chosen, 'i32', span).each(meet);
  else meet(chosen);
}

const UNNAMED_FOES = 'Foes';

function lowerFight(s: Scope, errand: Errand, statement: Fight): void {
  const { c } = s;
  const { foes, tactics, level, title, span } = statement;
  const [team, roster, board] = [teamAt(c, 1), fixedFoes(statement), fixedLevel(level)];
  if ((foes && !roster) || (level && !board)) c.facts.features.add('newcomers');
  c.store(c.cells.team.tactics, tactics ? tacticsId(c, tactics) : 0, team);
  if (roster) {
    c.facts.foes.add(c.facts.once('foes', statement, () => ({ roster, level: board })));
    trace(c, 'entering', () => ({ foes: roster.name }));
    enterRoster(c, [roster], v.int(rosterId(c, roster)), team, 'met', span);
  } else if (foes) enterChosenFoes(s, foes);
  else {
    trace(c, 'entering', () => ({ foes: UNNAMED_FOES }));
    initialiseTeam(c, team, undefined);
  }
  const id = level ? c.keep(lower(s, level)) : v.ZERO;
  if (level) enterLevel(c, id, foes ? 2 : 1, span);
  const namesake = foes && foes.type.kind !== 'list' ? foes : level;
  const stage = beginStage(
    s,
    errand,
    statement,
    0,
    { kind: 'battle', name: [namesake ?? UNNAMED_FOES], title, level },
    id,
  );
  requireCleared(s, errand, fight(c, stage));
}

function lowerCrawl(s: Scope, errand: Errand, statement: Statement & { kind: 'crawl' }): void {
  const { c } = s;
  statement.levels.forEach((level, position) => {
    const id = c.keep(lower(s, level));
    trace(c, 'entering', () => ({ foes: 'Dungeon' }));
    initialiseTeam(c, teamAt(c, 1), undefined);
    enterLevel(c, id, 1, statement.span);
    requireCleared(
      s,
      errand,
      fight(c, beginStage(s, errand, statement, position, { kind: 'level', name: [level], level }, id)),
    );
  });
}

function lowerStep(s: Scope, errand: Errand, statement: Statement): void {
  const { c } = s;
  if (statement.kind === 'fight') lowerFight(s, errand, statement);
  if (statement.kind === 'crawl') lowerCrawl(s, errand, statement);
  if (statement.kind === 'retry')
    lowerRetry(s, statement, errand.failed, (failed) => withSteps(s, { ...errand, failed }));
  if (statement.kind !== 'do' && statement.kind !== 'submission') return;
  const args = lowerAll(s, statement.args).map((arg) => c.keep(arg));
  if (statement.kind === 'do') {
    const { task, title } = statement;
    const stage = beginStage(s, errand, statement, 0, { kind: 'task', name: [task.name], title }, v.ZERO);
    return requireCleared(s, errand, doTask(c, task, stage, args));
  }
  const mission = fixedMission(statement.mission);
  const id = c.keep(lower(s, statement.mission));
  c.facts.features.add('stage depths');
  c.unless(mission ? attemptOne(c, mission, args) : attempt(c, id), () => leave(s, errand.failed));
}

export function withSteps(s: Scope, errand: Errand): Scope {
  return { ...s, special: (within, statement) => lowerStep(within, errand, statement) };
}
