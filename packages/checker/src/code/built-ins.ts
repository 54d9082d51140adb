import type { Context } from '../context/context.ts';
import type { SymbolInfo } from '../context/symbols.ts';
import { DIRECTIONS, type BuiltIn, type Type } from '../program/index.ts';
import { builtInType } from '../types/resolve.ts';
import { listOf, optional, VOID } from '../types/types.ts';

/** A built-in as designers see it. Types are kept as written, since `Unit` differs between programs. */
export interface Native {
  symbol: SymbolInfo;
  /** Undefined where the checker spells it by other means. */
  does: BuiltIn | undefined;
  /** Undefined for a value, which is read without brackets. */
  parameters: { name: string; type: string }[] | undefined;
  result: string;
}

type Row = [signature: string, doc: string, does?: BuiltIn];

function table(...rows: Row[]): Map<string, Native> {
  return new Map(
    rows.map(([detail, doc, does]) => {
      const [, name = '', list, result = ''] = /^(\w+)(?:\((.*)\))?(?:: (.*))?$/.exec(detail) ?? [];
      const parameters = list
        ?.split(', ')
        .filter(Boolean)
        .map((each) => {
          const [parameter = '', type = ''] = each.split(': ');
          return { name: parameter, type };
        });
      const symbol: SymbolInfo = { name, kind: parameters ? 'function' : 'value', detail, doc };
      return [name, { symbol, does, parameters, result }];
    }),
  );
}

export function nativeType(context: Context, text: string): Type {
  if (text.endsWith('?')) return optional(nativeType(context, text.slice(0, -1)));
  if (text.startsWith('[')) return listOf(nativeType(context, text.slice(1, -1)));
  return builtInType(context, text) ?? VOID;
}

export const globalNatives = table(
  ['floor(value: number): number', 'Rounds down.', 'floor'],
  ['ceil(value: number): number', 'Rounds up.', 'ceil'],
  ['round(value: number): number', 'Rounds to the nearest whole number, halves away from zero.', 'round'],
  ['abs(value: number): number', 'The value without its sign.', 'abs'],
  ['sqrt(value: number): number', 'The square root.', 'sqrt'],
  ['min(a: number, b: number): number', 'The least of two or more numbers.', 'min'],
  ['max(a: number, b: number): number', 'The greatest of two or more numbers.', 'max'],
  ['pow(base: number, exponent: number): number', 'The base raised to the exponent.', 'pow'],
  ['clamp(value: number, low: number, high: number): number', 'The value, kept within bounds.', 'clamp'],
  ['is_whole(value: number): bool', 'Whether a number has no fraction.', 'is_whole'],
  ['roll(range: [number]): number', 'A whole number at random from `a..b`, both ends included.', 'roll'],
  ['dice(count: number, sides: number): number', 'The sum of that many dice.', 'dice'],
  ['chance(probability: number): bool', 'True with that probability.', 'chance'],
  ['damage(target: Unit, amount: number): number', 'Hurts a unit, and gives the life it really lost.'],
  ['heal(target: Unit, amount: number): number', 'Heals a unit, and gives the life it really regained.'],
  [
    'apply(target: Unit, status: Status?, stacks: number?)',
    'Puts a status on a unit: `apply(foe, Poison(4))`.',
    'apply',
  ],
  [
    'clear(unit: Unit, status: Status, stacks: number?)',
    'Takes a status off a unit, or that many of its stacks.',
    'clear',
  ],
  ['turn(unit: Unit)', 'Gives a unit its turn: `on turn_start`, one action, `on turn_end`.'],
  [
    'decide(unit: Unit, may_pass: bool?): Choice?',
    'What a unit chooses to do, to `perform` later. With `may_pass: true`, an automatic player may pass.',
    'decide',
  ],
  ['win(team: Team)', 'Ends the battle with a winner.', 'win'],
  ['lose(team: Team)', 'Puts a team out. If one is left, that one wins.', 'lose'],
  [
    'guess(viewer: Team)',
    'Replaces all that the team cannot see with a guess. Use it inside `what_if`.',
    'guess',
  ],
  ['draw()', 'Ends the battle as a draw.', 'draw'],
  [
    'spawn(unit: Template, team: Team, tile: Tile?): Unit',
    'Summons a unit. The tile may be left out.',
    'spawn',
  ],
  ['revive(unit: Unit, life: number)', 'Brings a fallen unit back.', 'revive'],
  ['remove(unit: Unit)', 'Takes a unit out of play.', 'remove'],
  ['recruit(team: Team, unit: Template): Unit', 'Adds a lasting member to a team.', 'recruit'],
  ['dismiss(unit: Unit)', 'Takes a member off its team.', 'remove'],
  ['replace(leaving: Unit, joining: Template): Unit', "Puts a new member in another's place.", 'replace'],
  ['equip(unit: Unit, item: Item): bool', 'Puts an item on. False if a `require` fails.', 'equip'],
  ['unequip(unit: Unit, item: Item): bool', 'Takes an item off. False if it was not worn.', 'unequip'],
  ['set_job(unit: Unit, job: Job?)', 'Changes job, discarding items that no longer suit.', 'set_job'],
  ['move(unit: Unit, to: Tile): bool', 'Puts a unit on a tile. False if that is not free.', 'move'],
  ['tile_at(x: number, y: number): Tile', 'The tile at a position, from 0 at the top left.', 'tile_at'],
  ['tiles_within(centre: Tile, radius: number): [Tile]', 'The floor tiles that near.', 'tiles_within'],
  [
    'distance(from: Tile, to: Tile): number',
    'The straight-line distance between units or tiles.',
    'distance',
  ],
  ['steps(from: Tile, to: Tile): number', 'The shortest walk past walls, ignoring units.', 'steps'],
  ['gap(from: Tile, to: Tile): number', 'How many steps apart, ignoring walls and units.', 'gap'],
  [
    'reachable(unit, points, tile => cost)',
    'The tiles on which the unit could end a walk of that cost. A cost of `none` bars a tile.',
  ],
  ['path(from, to, tile => cost)', 'The tiles entered on the cheapest walk. Empty if there is no way.'],
  ['path_cost(from, to, tile => cost)', 'What the cheapest walk costs, or `none` if there is no way.'],
  ['tiles_between(from: Tile, to: Tile): [Tile]', 'The tiles that a straight line crosses.', 'tiles_between'],
  ['sees(from: Tile, to: Tile): bool', 'Whether there is a line of sight.', 'sees'],
  ['toward(from: Tile, to: Tile?): Direction?', 'The first direction that shortens the walk.', 'toward'],
  ['route(from: Tile, to: Tile?): Direction?', 'Like `toward`, but also goes round units.', 'route'],
  ['units: [Unit]', 'The living units, by team and then by roster.', 'units'],
  ['fallen: [Unit]', 'The dead units.', 'fallen'],
  ['teams: [Team]', 'The teams in play.', 'teams'],
  ['tiles: [Tile]', 'Every floor tile, in reading order.', 'tiles'],
  [
    'directions: [Direction]',
    'The four directions, eight under `grid 8`, or six under `grid hex`.',
    'directions',
  ],
  ['rounds: number', 'How many rounds have begun. It runs on from battle to battle.', 'rounds'],
  ['battle_rounds: number', 'How many rounds of this battle have begun.', 'battle_rounds'],
  ['total_rounds: number', 'How many rounds have begun, over all the battles of the run.', 'total_rounds'],
  ['winner: Team?', 'The team that has won.', 'winner'],
  ...DIRECTIONS.map((name): Row => [`${name}: Direction`, 'A direction on the map, where north is up.']),
);

export const statusNatives = table(
  ['source: Unit?', 'Whoever applied this status.', 'own_source'],
  [
    'stacks: number',
    'How many times this status is stacked. It can be set, and at 0 the status expires.',
    'own_stacks',
  ],
);

export const teamNatives = table(['team: Team', 'The team concerned.']);

/** By the kind of value that they follow. */
export const memberNatives: Partial<Record<Type['kind'], Map<string, Native>>> = {
  unit: table(
    ['team: Team', "The unit's team.", 'team_of'],
    ['alive: bool', 'Whether the unit is alive.', 'alive'],
    ['ready: bool', 'Whether the unit is alive and would not skip its turn.', 'ready'],
    ['benched: bool', 'Off the field and out of the lists, but keeping its team in. Can be set.', 'benched'],
    ['hidden: bool', 'Drawn as floor. Can be set.', 'hidden'],
    ['tile: Tile', 'Where the unit stands.', 'tile_of'],
    ['job: Job?', "The unit's job.", 'job_of'],
    ['items: [Item]', 'What the unit wears, oldest first.', 'items_of'],
    ['primary: number', "The value of the job's primary stat, or 0.", 'primary'],
    ['allies: [Unit]', 'The living units of its team, itself included.', 'allies'],
    ['enemies: [Unit]', 'The living units of the other teams.', 'enemies'],
    ['has(status: Status): bool', 'Whether the unit bears a status.', 'has'],
    ['stacks(status: Status): number', 'How many times the unit bears a status.', 'stacks'],
    ['status(Status)', 'Its application of a status, to read from: `foe.status(Poison)?.power`.'],
    ['item(Item)', 'Its oldest copy of an item, to read from: `hero.item(Wand)?.charges`.'],
  ),
  team: table(
    ['units: [Unit]', 'Its living units.', 'team_units'],
    ['fallen: [Unit]', 'Its dead units.', 'team_fallen'],
    ['bench: [Unit]', 'Its benched units.', 'team_bench'],
    [
      'pick(name in list)',
      'A decision for a person or a policy, else for chance. `none` if the list is empty, or with `may_pass: true` for a pass.',
    ],
  ),
  tile: table(
    ['x: number', 'Its column, from 0 at the left.', 'tile_x'],
    ['y: number', 'Its row, from 0 at the top.', 'tile_y'],
    ['unit: Unit?', 'Whoever stands there.', 'tile_unit'],
    ['free: bool', 'Whether it is floor with nobody on it.', 'tile_free'],
    ['wall: bool', 'Whether it is wall, as everything outside the map is.', 'tile_wall'],
    ['terrain', 'Its terrain. Can be set.'],
    ['neighbours: [Tile]', 'The floor tiles one step away.', 'neighbours'],
    ['next(direction: Direction): Tile', 'The tile one step away.', 'tile_next'],
  ),
  hit: table(
    ['source: Unit?', 'The unit that is credited with it.', 'hit_source'],
    ['target: Unit', 'The unit that receives it.', 'hit_target'],
    ['action: Action?', 'The action that caused it.', 'hit_action'],
    ['amount: number', 'How much. `on dealing` and `on taking` can change it.', 'hit_amount'],
  ),
  choice: table(
    ['unit: Unit', 'Who chose.', 'choice_unit'],
    ['action: Action', 'The action chosen.', 'choice_action'],
    ['priority: number', "The action's `priority`, or 0.", 'choice_priority'],
  ),
  item: table(['value: number', "The item's `value`, or 0.", 'item_value']),
  list: table(
    ['of(Class)', 'The units of that class.'],
    ['where(x => condition)', 'Those for which the condition holds.'],
    ['map(x => value)', 'The value for each.'],
    ['count(x => condition)', 'How many there are. The condition may be left out.'],
    ['any(x => condition)', 'Whether there is one. The condition may be left out.'],
    ['all(x => condition)', 'Whether the condition holds for each.'],
    ['sum(x => number)', 'The total. A list of numbers needs no argument.'],
    ['min(x => number)', 'The least number, or `none`. A list of numbers needs no argument.'],
    ['max(x => number)', 'The greatest number, or `none`. A list of numbers needs no argument.'],
    ['first(x => condition)', 'The first, or `none`. The condition may be left out.'],
    ['last()', 'The last, or `none`.'],
    ['random()', 'One at random, or `none`. `random(3)` gives a list of up to three different ones.'],
    [
      'random_by(x => weight)',
      'One at random, with odds by weight, or `none` if no weight is above 0. `random_by(f, 3)` gives a list of up to three different ones.',
    ],
    ['min_by(x => key)', 'The first with the least key, or `none`.'],
    ['max_by(x => key)', 'The first with the greatest key, or `none`.'],
    ['sort_by(x => key)', 'By rising key. Ties keep their order, and `[a, b]` compares by `a` and then `b`.'],
    ['sort()', 'The numbers in rising order, as a new list.'],
    ['take(count)', 'At most that many, from the front.'],
    ['contains(value)', 'Whether the value is in the list.'],
    ['reversed()', 'The list backwards.'],
    ['shuffled()', 'The list in random order.'],
    ['add(value)', 'Puts a value at the end of a `var`, or with `at: 1` at that position.'],
    ['remove(value)', 'Takes the first such value out of a `var`, and gives whether there was one.'],
    ['remove_at(position)', 'Takes out of a `var` what is at that position and gives it, or gives `none`.'],
    ['shuffle()', 'Puts a `var` in random order.'],
    ['clear()', 'Empties a `var`.'],
  ),
};
