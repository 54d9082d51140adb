import type { BattleEvent } from '@fray/abi';
import { demand, isOnField, type Happening, type Model, type Unit } from './model.ts';

const IN_PLAY = 'the units in play are those that entered';

function enter(model: Model, { unit: name, how }: BattleEvent & { kind: 'enter' }): void {
  const seen = [...model.seen.values()].findLast((each) => each.name === name);
  demand(seen, IN_PLAY, () => `${name} enters and is nowhere`);
  if (model.returning.delete(seen.id)) return;
  demand(!model.units.some(({ id }) => id === seen.id), IN_PLAY, () => `${name} enters twice`);
  model.liningUp ||= how === 'lineup';
  model.units.push({
    id: seen.id,
    serial: model.now,
    name,
    template: seen.template,
    team: seen.team,
    life: seen.fields.find(({ role }) => role === 'life')?.name,
    summoned: how === 'spawn',
    entering: true,
    alive: true,
    removed: false,
    benched: false,
    dying: false,
    hasDied: false,
    pools: new Map(),
    uncut: new Set(),
    felledBy: [],
    statuses: [],
    ending: [],
    cooldowns: new Map(),
    heard: new Set(),
    excused: new Set(['round_start', 'round_end', 'end']),
    healsUnheard: 0,
  });
}

/** Between stages the foes and summons go, and the visitors lose their statuses. */
function leaveStage(model: Model): void {
  model.stageCleared = false;
  model.gone.push(...model.units.filter(({ team, summoned }) => team !== 0 || summoned));
  model.units = model.units.filter((unit) => !model.gone.includes(unit));
  for (const unit of model.units) [unit.statuses, unit.cooldowns] = [[], new Map()];
}

/** Those who came during the attempt are gone, and the rest are as they were before it. */
function undoAttempt(model: Model): void {
  const before = model.retryPoints.get(model.missions.length) ?? [];
  const isAmong = (units: Unit[], { serial }: Unit): boolean => units.some((each) => each.serial === serial);
  const returning = before.filter((unit) => !unit.removed && !isAmong(model.units, unit));
  model.returning = new Set(returning.map(({ id }) => id));
  model.gone.push(...model.units.filter((unit) => !isAmong(before, unit)));
  model.units = structuredClone(before);
}

/** Follows who is in play, and who of them is benched or removed. */
export function followPresence(model: Model, event: Happening): void {
  if (model.stageCleared && event.kind !== 'finish') leaveStage(model);
  if (event.kind === 'stage-end') model.stageCleared = event.result === 'cleared';
  if (event.kind === 'retriable') model.retryPoints.set(model.missions.length, structuredClone(model.units));
  demand(model.returning.size === 0 || event.kind === 'enter', IN_PLAY, () => 'a summon returns untold');
  if (event.kind === 'retry') undoAttempt(model);
  if (event.kind === 'restart') model.units = structuredClone(model.restartPoint ?? model.units);
  if (event.kind === 'stage' || event.kind === 'setup') model.liningUp = false;
  for (const unit of model.units) {
    const seen = model.seen.get(unit.id);
    unit.name = seen?.name ?? unit.name;
    // Nothing is told when the dead are benched.
    if (!unit.alive && seen) unit.benched = seen.benched;
    if (!model.liningUp && !['job', 'equip', 'discard'].includes(event.kind)) unit.entering = false;
  }
  if (event.kind === 'enter') enter(model, event);
  if (event.kind === 'bench' || event.kind === 'field')
    model.named(event.unit).benched = event.kind === 'bench';
  if (event.kind === 'remove') model.named(event.unit).removed = true;
  if (event.kind === 'turn' || event.kind === 'action' || event.kind === 'move' || event.kind === 'performer')
    demand(
      isOnField(model.named(event.unit)),
      'only those on the field act',
      () => `${event.unit} is dead or benched`,
    );
}

export function checkPresence(model: Model): void {
  const inPlay = model.units.filter(({ removed }) => !removed);
  const names = (units: Iterable<{ name: string }>): string => [...units].map(({ name }) => name).join(', ');
  demand(
    inPlay.length === model.seen.size && inPlay.every(({ id }) => model.seen.has(id)),
    IN_PLAY,
    () => `${names(inPlay)} entered, but there are ${names(model.seen.values())}`,
  );
  demand(
    new Set(inPlay.map(({ name }) => name)).size === inPlay.length,
    'every unit has a name of its own',
    () => names(inPlay),
  );
  const board = model.view.board();
  const taken = new Set<number>();
  for (const unit of inPlay.filter(({ entering }) => !entering)) {
    const { benched, position } = model.seen.get(unit.id) ?? {};
    demand(benched === unit.benched, IN_PLAY, () => `${unit.name} changes places with the bench untold`);
    if (!board || !model.inBattle || !isOnField(unit)) continue;
    const tile = position ? position.y * board.width + position.x : -1;
    demand(
      board.floor[tile] && !taken.has(tile),
      'a unit has a floor tile to itself',
      () => `${unit.name} is at ${JSON.stringify(position)}`,
    );
    taken.add(tile);
  }
}
