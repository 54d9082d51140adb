import { required, type StageEntry } from '@fray/abi';
import type { Field, Level } from '@fray/checker';
import type { Span } from '@fray/parser';
import type { Context, Shown } from '../emit/context.ts';
import { blockCellOf, isListVar } from '../emit/field-cells.ts';
import { gridsOf, LEVEL } from '../emit/grids.ts';
import { elementAt } from '../emit/lists/list.ts';
import { asNumber, asTemplate, milestone, trace } from '../emit/notes.ts';
import { elementOf, inner } from '../emit/representation.ts';
import { isMortal, teamAt, unitInSeat } from '../emit/seats.ts';
import { countClearing } from '../figures/attrition.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Member } from '../layout/cells.ts';
import { isByTile } from '../lower/starting-values.ts';
import { fieldsOwnedBy, forEachRecord, OWNERS, updateStored, type Owner } from '../vars/owners.ts';
import { compactAttachments, detach, forEachAttached } from './attachments.ts';
import { vacateBoard } from './board.ts';
import { untilBattleEnds } from './death.ts';
import { appendToTeam, enter } from './entering.ts';
import { unchain } from './field-chains.ts';
import { fitAllPools } from './maximums.ts';
import { cooldownCell, openTurnsCell } from './offers.ts';
import { changeStanding } from './outcomes.ts';
import { isOnField, stand } from './presence.ts';
import { endStatuses } from './statuses.ts';
import { tallyExit } from './tallies.ts';
import { firstTile } from './tiles.ts';
import { forEachUnit } from './unit-lists.ts';

export function levelId(c: Context, level: Level): number {
  return c.facts.levels.add(level);
}

/** Stages are counted from 1; a plain battle is stage 0. */
export function stageId(c: Context, key: unknown, position: number, entry: StageEntry): number {
  const entries = c.facts.once('stages', key, () => new Map<number, StageEntry>());
  if (!entries.has(position)) entries.set(position, entry);
  return c.facts.stages.add(entries.get(position) ?? entry);
}

export function announceStage(
  c: Context,
  stage: Value,
  level: Value,
  title: () => (string | Shown<string>)[] = () => [],
): void {
  milestone(c, 'stage', () => ({
    stage: asNumber(stage),
    level: asNumber(level),
    title: title(),
    depth: c.facts.features.has('stage depths') ? asNumber(c.load(c.cells.battle.stage)) : undefined,
  }));
}

export function announceStageEnd(
  c: Context,
  stage: Value,
  outcome: Value,
  rounds: Value,
  reason?: Shown<string> | string,
): void {
  const { mourning } = c.cells.battle;
  countClearing(c, outcome);
  milestone(c, 'stage-end', () => ({
    stage: asNumber(stage),
    outcome: asNumber(outcome),
    rounds: asNumber(rounds),
    standing: asNumber(v.select(c.load(mourning), v.ZERO, c.load(c.cells.team.standing, teamAt(c, 0)))),
    reason,
  }));
  if (c.isWritten(mourning)) c.store(mourning, 0);
}

function placeTeam(c: Context, record: Value, position: number, span: Span): void {
  const tiles = c.load(LEVEL.starts, v.add(record, 4 * position));
  const next = c.variable(v.ZERO);
  const place = (unit: Value): void =>
    c.loop({}, (placed) => {
      const at = c.read(next);
      c.when(v.ge(at, c.load(c.cells.list.length, tiles)), () =>
        c.fail(span, [
          'the level has no starting tile left for ',
          asTemplate(c.load(c.cells.unit.template, unit)),
        ]),
      );
      c.set(next, v.add(at, 1));
      const tile = elementAt(c, tiles, 'i32', at);
      c.unless(c.load(c.cells.tile.occupant, tile), () => {
        stand(c, unit, tile);
        c.jump(placed);
      });
    });
  forEachUnit(c, 'any', teamAt(c, position), (unit) =>
    c.when(
      isOnField(c, unit),
      () => place(unit),
      () => c.store(c.cells.unit.tile, firstTile(c), unit),
    ),
  );
}

/** Puts the first `teams` teams on a level, and enters the units drawn on it as the last team. */
export function enterLevel(c: Context, chosenLevel: Value, teams: number, span: Span): void {
  c.invoke('level', { key: [teams, span] }, [chosenLevel], (level) => {
    const { records, stride } = gridsOf(c);
    const record = c.keep(v.add(v.mul(level, stride), records));
    c.store(c.cells.battle.level, record);
    for (let position = 0; position < teams; position++) placeTeam(c, record, position, span);
    const [occupants, tiles] = [c.load(LEVEL.occupants, record), c.load(LEVEL.occupantTiles, record)];
    c.count(v.ZERO, c.load(c.cells.list.length, occupants), 1, {}, (at) => {
      const unit = enter(c, elementAt(c, occupants, 'i32', at), teamAt(c, c.teamCount - 1), 'met', span);
      stand(c, unit, elementAt(c, tiles, 'i32', at));
    });
  });
}

/**
 * Makes `none` of every stored unit that has gone, and of every stored tile, since its seat or level will be reused.
 * Lists lose them, and vars by tile start again.
 */
function forgetTheGone(c: Context, owner: Owner): void {
  const forgets = (field: Field): boolean => {
    const { kind } = inner(elementOf(field.type));
    return (field.type.kind === 'optional' || isListVar(field)) && (kind === 'unit' || kind === 'tile');
  };
  const ifStaying = (unit: Value): Value =>
    v.select(
      c.either(
        unit,
        'i32',
        () => c.load(c.cells.unit.team, unit),
        () => 0,
      ),
      unit,
      0,
    );
  const fields = fieldsOwnedBy(c, owner).filter((field) => forgets(field) || isByTile(field));
  if (fields.length === 0) return;
  const forget = (field: Field, at: Value): void => {
    const element = elementOf(field.type);
    if (isByTile(field)) c.store(required(blockCellOf(c, field)), 0, at);
    if (forgets(field))
      updateStored(
        c,
        field,
        at,
        inner(element).kind === 'unit' ? ifStaying : () => v.ZERO,
        element.kind !== 'optional',
      );
  };
  forEachRecord(c, owner, (at) => fields.forEach((field) => forget(field, at)));
}

function rest(c: Context, unit: Value): void {
  const { program, cells } = c;
  const holders = [...program.classes, ...program.jobs, ...program.items, ...program.statuses];
  const cooldowns = holders.flatMap(({ actions }) =>
    actions
      .filter(({ cooldown }) => cooldown)
      .flatMap((each) => [cooldownCell(c, each), openTurnsCell(c, each)]),
  );
  const passing: Member[] = [
    cells.unit.tile,
    cells.unit.started,
    cells.unit.acting,
    cells.unit.deaths,
    cells.unit.dying,
    cells.unit.felledBy,
    ...cooldowns,
  ];
  for (const cell of passing) c.store(cell, 0, unit);
}

/** Between stages the foes and summons go, and the visitors lose their statuses and leave the board. */
export function clearStage(c: Context): void {
  c.invoke('clear_stage', { outlined: true }, [], () => {
    const { battle, team, unit: units } = c.cells;
    const [visitors, foes] = [teamAt(c, 0), teamAt(c, 1)];
    vacateBoard(c);
    const count = c.variable(c.load(battle.keptSeats));
    const next = c.variable(c.load(team.first, visitors));
    for (const cell of [battle.outcome, battle.level, battle.teamsIn, battle.anyDown]) c.store(cell, 0);
    for (const cell of [team.standing, team.first, team.last]) c.store(cell, 0, visitors);
    c.count(v.ZERO, c.load(battle.unitCount), 1, {}, (seat) => {
      const unit = c.keep(unitInSeat(c, seat));
      const side = c.load(units.team, unit);
      endStatuses(c, unit);
      rest(c, unit);
      c.when(
        v.and(v.eq(side, visitors), v.not(c.load(units.summoned, unit))),
        () => {
          c.set(count, v.max(v.get(count), v.add(seat, 1)));
          c.when(v.and(c.load(units.alive, unit), isMortal(c, { at: unit, of: undefined })), () =>
            changeStanding(c, visitors, 1),
          );
        },
        () =>
          c.when(side, () => {
            tallyExit(c, unit);
            trace(c, 'gone', () => ({ id: asNumber(unit) }));
            forEachAttached(c, 'item', unit, (attachment) => detach(c, attachment));
            unchain(c, unit);
            c.store(units.team, 0, unit);
            c.store(units.alive, 0, unit);
          }),
      );
    });
    c.reset(team.record, foes);
    compactAttachments(c);
    c.store(battle.unitCount, v.get(count));
    if (c.seats) c.store(battle.living, v.and(c.load(battle.living), c.load(team.seats, visitors)));
    else {
      c.loop({}, (end) => {
        const unit = c.read(next);
        c.jumpIf(v.not(unit), end);
        c.set(next, c.load(units.next, unit));
        c.when(c.load(units.team, unit), () => appendToTeam(c, unit, visitors));
      });
    }
    for (const owner of OWNERS) forgetTheGone(c, owner);
    untilBattleEnds(c, () => fitAllPools(c));
  });
}
