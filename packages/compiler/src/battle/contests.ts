import { VISITORS_WIN } from '@fray/abi';
import { sidesOf, type Contest, type Trial } from '@fray/checker';
import type { Context } from '../emit/context.ts';
import { GOLDEN_GAMMA, mix } from '../emit/dice.ts';
import { asNumber, trace } from '../emit/notes.ts';
import { scopeOf } from '../emit/scope.ts';
import { teamAt } from '../emit/seats.ts';
import { removeBannedUnits } from '../figures/bans.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lowerBody } from '../lower/calls.ts';
import { initialise } from '../lower/starting-values.ts';
import { boardOf, rostersByTeam } from '../plan.ts';
import { vacateBoard } from './board.ts';
import { untilBattleEnds } from './death.ts';
import { chosen, enterRoster, enterSides, initialiseTeam, leagueSeat } from './lineups.ts';
import { fitAllPools } from './maximums.ts';
import { attempt, conclude, missionId } from './missions.ts';
import { closeBattle, openBattle, playRound, playToTheEnd } from './rounds.ts';
import { dropSnapshot, popSnapshot, pushSnapshot } from './snapshots.ts';
import { announceStage, announceStageEnd, clearStage, enterLevel, levelId, stageId } from './stages.ts';
import { countBattleWon, keyStreams, rewindStreams } from './streams.ts';
import { tacticsId } from './tactics.ts';
import { train } from './taverns.ts';

type Crawl = Contest & { kind: 'crawl' };

const SIDE_STREAM = v.long(0x6a09e667f3bcc909n);

export function setSeed(c: Context, seed: Value): void {
  c.store(c.cells.control.seedKey, mix(c, v.add(v.convert(seed, 'i64'), GOLDEN_GAMMA)));
}

/** A battle's dice depend on the seed and its number, and on nothing else. */
export function startOfDice(c: Context, battle: Value): Value {
  return c.keep(mix(c, v.add(c.load(c.cells.control.seedKey), v.mul(battle, GOLDEN_GAMMA))));
}

export function seedDice(c: Context, battle: Value): void {
  setDice(c, startOfDice(c, battle));
}

export function setDice(c: Context, start: Value): void {
  const { dice, sideDice } = c.cells.control;
  c.store(dice, start);
  keyStreams(c, start);
  c.store(sideDice, mix(c, v.xor(start, SIDE_STREAM)));
}

/** Clears whatever a run that was cut short may have left on the stacks. */
export function resetStacks(c: Context): void {
  const { control } = c.cells;
  const ofPasses = [control.steps, control.depth, control.halted, control.frames, control.spills];
  const { scratch, snapshots, imagining, playout, choices, choicesBase } = control;
  for (const cell of ofPasses) c.markWritten(cell);
  for (const cell of [
    ...ofPasses,
    scratch,
    snapshots,
    imagining,
    playout,
    choices,
    choicesBase,
    control.advising,
    control.maySearch,
  ])
    c.store(cell, 0);
}

/** An empty state, with no unit in it. */
export function resetState(c: Context): void {
  vacateBoard(c);
  resetStacks(c);
  c.store(c.cells.control.rounds, 0);
  c.store(c.cells.control.restartSize, 0);
  rewindStreams(c);
  c.reset(c.cells.battle.record, v.ZERO);
  for (let position = 0; position < c.teamCount; position++)
    c.reset(c.cells.team.record, teamAt(c, position));
  initialise(scopeOf(c), c.program.rules, v.ZERO);
}

/** Enters the teams that the scenario names. */
export function enterTeams(c: Context, { contest }: Trial): void {
  c.invoke('teams', { key: [contest] }, [], () => {
    resetState(c);
    trace(c, 'entering', () => ({ foes: undefined }));
    enterSides(c, sidesOf(contest));
    if (contest.kind === 'league') {
      for (const seat of [0, 1]) {
        c.store(
          c.cells.team.tactics,
          chosen(c, contest.tactics, (each) => tacticsId(c, each)),
          teamAt(c, seat),
        );
        enterRoster(
          c,
          contest.entrants,
          leagueSeat(c, contest.entrants, seat).read(),
          teamAt(c, seat),
          'lineup',
          contest.span,
        );
      }
    }
    if (rostersByTeam(contest).length < c.teamCount) initialiseTeam(c, teamAt(c, c.teamCount - 1), undefined);
    removeBannedUnits(c);
  });
}

function runSetup(c: Context, { setup }: Trial): void {
  untilBattleEnds(c, () => {
    fitAllPools(c);
    lowerBody(scopeOf(c), setup);
  });
}

/** Enters the level that the crawl has come to, and opens its battle. */
function openLevel(c: Context, trial: Trial, crawl: Crawl): void {
  c.invoke('open_level', { key: [trial], outlined: true }, [], () => {
    const position = c.load(c.cells.battle.stage);
    const level = c.variable(v.ZERO);
    const cases = crawl.levels.map((each, at) => {
      const played = each.kind === 'fixed' ? levelId(c, each.value) : { axis: c.plan.sweeps.indexOf(each) };
      stageId(c, crawl, at, { kind: 'level', name: '', mission: undefined, level: played });
      return {
        values: [at],
        body: () =>
          c.set(
            level,
            chosen(c, each, (value) => levelId(c, value)),
          ),
      };
    });
    c.switch(position, cases);
    c.when(position, () => trace(c, 'entering', () => ({ foes: undefined })));
    enterLevel(c, v.get(level), 1, crawl.span);
    announceStage(c, v.add(position, 1), v.get(level));
    c.unless(position, () => runSetup(c, trial));
    openBattle(c);
  });
}

/** Closes a battle that has been decided. In a crawl, goes on to the next level that is not won at once. */
function moveOn(c: Context, trial: Trial): void {
  const { contest } = trial;
  const { outcome, stage, roundsBefore } = c.cells.battle;
  if (contest.kind !== 'crawl') return c.when(c.load(outcome), () => closeBattle(c));
  c.invoke('move_on', { key: [trial], outlined: true }, [], () =>
    c.loop({}, (end) => {
      c.jumpIf(v.not(c.load(outcome)), end);
      closeBattle(c);
      const next = c.keep(v.add(c.load(stage), 1));
      announceStageEnd(c, next, c.load(outcome), v.sub(c.load(c.cells.control.rounds), c.load(roundsBefore)));
      c.jumpIf(v.or(v.ne(c.load(outcome), VISITORS_WIN), v.ge(next, contest.levels.length)), end);
      c.store(stage, next);
      countBattleWon(c);
      clearStage(c);
      openLevel(c, trial, contest);
    }),
  );
}

/** Everything between the teams' entering and the first round. */
export function begin(c: Context, trial: Trial): void {
  const { contest } = trial;
  if (contest.kind === 'crawl') openLevel(c, trial, contest);
  else if (contest.kind === 'battle' || contest.kind === 'league') {
    const board = boardOf(contest);
    const level = board ? chosen(c, board, (each) => levelId(c, each)) : v.ZERO;
    if (board) enterLevel(c, level, rostersByTeam(contest).length, contest.span);
    trace(c, 'stage', () => ({ stage: 0, level: asNumber(level), title: [], depth: undefined }));
    runSetup(c, trial);
    openBattle(c);
  } else {
    trace(c, 'entered', () => ({}));
    return runSetup(c, trial);
  }
  moveOn(c, trial);
}

/** Attempts a mission, and puts the team back as it was if that fails. */
export function attemptOrUndo(c: Context, mission: Value): Value {
  const snapshot = pushSnapshot(c);
  const success = c.variable(v.ZERO);
  c.catchHalt(() => c.set(success, attempt(c, mission)));
  c.when(
    v.get(success),
    () => dropSnapshot(c, snapshot),
    () => popSnapshot(c, snapshot),
  );
  return c.read(success);
}

/** A scenario measures a failed mission as it fell; a test sees it undone. */
function undertake(c: Context, contest: Contest & { kind: 'send' | 'train' }): void {
  const go = (mission: Value): Value => (c.plan.test ? attemptOrUndo(c, mission) : attempt(c, mission));
  untilBattleEnds(c, () =>
    conclude(
      c,
      contest.kind === 'train'
        ? train(c, contest.tavern, go)
        : go(chosen(c, contest.mission, (each) => missionId(c, each))),
    ),
  );
}

/** One round, or the whole of a mission. The contest must be undecided. */
export function advance(c: Context, trial: Trial): void {
  const { contest } = trial;
  if (contest.kind === 'send' || contest.kind === 'train') return undertake(c, contest);
  playRound(c);
  moveOn(c, trial);
}

export function finish(c: Context, trial: Trial): void {
  const { contest } = trial;
  c.loop({}, (end) => {
    c.jumpIf(c.load(c.cells.battle.outcome), end);
    if (contest.kind === 'send' || contest.kind === 'train') undertake(c, contest);
    else {
      playToTheEnd(c);
      moveOn(c, trial);
    }
    if (contest.kind !== 'crawl') c.jump(end);
  });
}
