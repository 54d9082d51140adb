import type { Option } from './dice.ts';
import { deeper, type Scope } from './game.ts';
import { listNumbers } from './lists.ts';
import { pieceNumbers } from './pieces.ts';
import { terrainNumbers } from './terrain.ts';

function nested(s: Scope, leaf: () => string, options: (inner: Scope) => Option[]): string {
  return s.room <= 0 || s.dice.percent(30) ? leaf() : s.dice.pick(...options(deeper(s)));
}

export function lambda(s: Scope, body: (inner: Scope) => string): string {
  const name = s.dice.name();
  return `${name} => ${body({ ...s, other: name })}`;
}

/** Rules ask the same question again and again, and the compiler must know when the answer has changed. */
function perhapsAgain(s: Scope, topic: string, write: (s: Scope) => string): string {
  const key = `${topic} ${s.me} ${s.other} ${s.mayRoll} ${s.has.lists && s.mayChange} ${s.lists}`;
  const earlier = s.written.get(key) ?? [];
  if (earlier.length > 0 && s.dice.percent(33)) return s.dice.pick(...earlier.slice(-3));
  const text = write(s);
  // One with a lambda could come to lie inside itself, and hide its own parameter.
  if (!/v\d+ =>/.test(text)) s.written.set(key, [...earlier, text]);
  return text;
}

export function number(s: Scope): string {
  return perhapsAgain(s, 'number', newNumber);
}

export function truth(s: Scope): string {
  return perhapsAgain(s, 'truth', newTruth);
}

export function statusName({ dice, has }: Scope): string {
  return dice.pick('Daze', 'Burn', 'Ward', has.intensity && 'Rage');
}

export function element(s: Scope): string {
  return s.dice.pick('fire', 'water', `${s.other}.element`, 'Jab.kind');
}

function plainNumber(s: Scope): string {
  const { dice, has, me, other } = s;
  return dice.pick(
    `${dice.below(9)}`,
    `${other}.${dice.pick('power', 'hp', 'mark', 'guard', 'focus')}`,
    `${other}.${dice.pick('power', 'hp', 'mark', 'hp.max', 'base.power')}`,
    dice.pick('tilt', 'heat', dice.pick('rounds', 'battle_rounds', 'total_rounds')),
    has.fractions && '35%',
    has.teamFields && `${me}.team.${dice.pick('gold', 'morale')}`,
    has.jobs && `${other}.primary`,
    has.tiles && dice.pick(`${other}.tile.x`, `${other}.tile.y`, `floor(distance(${me}, ${other}))`),
    has.tables && (() => dice.pick(`${other}.resist[${element(s)}]`, `Chart[${element(s)}][${element(s)}]`)),
  );
}

function longMatch(s: Scope): string {
  const arms = s.dice
    .several(2, 14, () => plainNumber(s))
    .map((value, at) => `${2 * at}, ${-at - 1} => ${value}`);
  return `(match (${number(s)}) { ${arms.join('; ')}; 3..7 => ${number(s)}; else => 1 })`;
}

const DICE_POOLS = [
  '4d6.highest(3)',
  '2d8.lowest(1)',
  '5d6.count(f => f >= 4)',
  '2d4.exploding()',
  '3d4.compounding().highest(2)',
  '3d6.rerolling(f => f == 1).lowest(2)',
];

function newNumber(outer: Scope): string {
  const { dice, has, me, other, mayRoll } = outer;
  return nested(
    outer,
    () => plainNumber(outer),
    (s) => {
      const n = (): string => number(s);
      const key = (): string => lambda(s, number);
      const further = [
        ...listNumbers(s),
        ...pieceNumbers(s),
        ...terrainNumbers(s),
        has.dicePools && mayRoll && dice.pick(...DICE_POOLS),
      ];
      if (further.some(Boolean) && dice.percent(30)) return further;
      return [
        () => `(${n()} ${dice.pick('+', '-', '+', '*')} ${n()})`,
        () => `${dice.pick('floor', 'ceil', 'round')}(${n()} / ${dice.pick('2', '3', '4', '10', '0.7')})`,
        () => `(${n()} mod ${dice.pick('3', '5', '-4', has.fractions && '2.5')})`,
        () => `${dice.pick('min', 'max')}(${n()}, ${n()})`,
        () =>
          dice.pick(
            () => `abs(-${n()})`,
            () => `clamp(${n()}, 1, 6)`,
            () => `floor(sqrt(abs(${n()})))`,
            () => `pow(${n()} mod 4, 2)`,
            () => `floor(${n()} / (if ${other}.guard < 3 then 3 - ${other}.guard else -2))`,
          ),
        () => `(if ${truth(s)} then ${n()} else ${n()})`,
        () => dice.pick(() => longMatch(s), `(match ${other} { Brute => 3; Trickster => 2; else => 1 })`),
        () => `${units(s)}.${dice.pick('count()', () => `sum(${key()})`)}`,
        () => `(${units(s)}.map(${key()}).${dice.pick('max', 'min', 'first', 'last')}() ?? 1)`,
        () => `(${unit(s)}?.power ?? 2)`,
        () => `[${n()}, ${n()}, 3].where(k => k > 2).sum()`,
        () => `(${other}.rival${dice.pick('', '?.rival')}?.${dice.pick('power', 'mark', 'hp')} ?? 1)`,
        () => `(1..${1 + dice.below(4)}).sum(k => k * ${plainNumber(s)})`,
        has.statuses && (() => `${other}.stacks(${statusName(s)})`),
        has.items && `${other}.items.${dice.pick('count()', 'sum(i => i.value)')}`,
        has.tables && `${other}.moves.sum(m => m.force - ${other}.spent[m])`,
        has.methods && (() => dice.pick(`${other}.might(${n()})`, `triangle(${n()} mod 4, step: 2)`)),
        has.tiles && `${dice.pick('steps', 'distance')}(${me}, ${other})`,
        has.tiles &&
          (() =>
            dice.pick(
              `${other}.tile.${dice.pick('x', 'y')}`,
              `tiles_within(${other}, 1.5).count(t => t.unit != none)`,
            )),
        mayRoll && (() => dice.pick('d6', '2d4', '6d2', 'roll(-2..3)', 'dice(2, 3)', `${other}.swing`)),
        mayRoll &&
          has.whatIf &&
          `what_if { ${me}.mark += d4; damage(${other}, 6); ${me}.mark + ${other}.hp }`,
      ];
    },
  );
}

function newTruth(outer: Scope): string {
  const { dice, has, me, other, mayRoll } = outer;
  const compared = (): string =>
    `${number(deeper(outer))} ${dice.pick('<', '<=', '>', '>=', '==', '!=')} ${number(deeper(outer))}`;
  return nested(outer, compared, (s) => [
    () => `(${truth(s)} ${dice.pick('and', 'or')} ${truth(s)})`,
    () => `(not (${truth(s)}))`,
    () => `${units(s)}.${dice.pick('any', 'all')}(${lambda(s, truth)})`,
    () =>
      dice.pick(
        `${other}.${dice.pick('ready', 'alive', 'benched', 'hidden')}`,
        `${other} is Brute`,
        `winner != ${me}.team`,
        () => `${other} in ${units(s)}`,
        () => `${number(s)} in 2..5`,
        () => `is_whole(${number(s)} / 2)`,
      ),
    has.statuses && (() => `${other}.has(${statusName(s)})`),
    has.jobs && `${other}.job == Monk`,
    has.tiles && dice.pick(`sees(${me}, ${other})`, `${other}.tile.next(east).${dice.pick('wall', 'free')}`),
    mayRoll && (() => `chance(${dice.pick('40%', '70%', '0', '1', '1 / 3')})`),
  ]);
}

/** Narrows a list that may hold units with no life. */
export function fighters({ has }: Scope, list: string): string {
  return has.lifeless ? `${list}.of(Fighter)` : list;
}

/** A list of fighters, who may be dead or benched. */
export function units(outer: Scope): string {
  const { dice, has, me, mayRoll } = outer;
  const plain = (): string =>
    fighters(
      outer,
      dice.pick(
        `${me}.enemies`,
        `${me}.enemies`,
        `${me}.allies`,
        'units',
        `${me}.team.units`,
        dice.pick('fallen', `${me}.team.fallen`),
        has.bench && `${me}.team.bench`,
        has.lists && `${me}.met`,
      ),
    );
  return nested(outer, plain, (s) => [
    plain,
    () => `${units(s)}.where(${dice.pick('w => w.ready', () => lambda(s, truth))})`,
    () => `${units(s)}.of(${dice.pick('Brute', 'Fighter', 'Trickster')})`,
    () =>
      `${units(s)}.sort_by(${lambda(s, (each) => dice.pick(number(each), `[${each.other}.mark, ${number(each)}]`))})`,
    () => `${units(s)}.${dice.pick('take(2)', 'reversed()', mayRoll && 'shuffled()')}`,
    has.methods && `${me}.near(${dice.below(9)})`,
  ]);
}

/** A fighter, or `none`. */
export function unit(s: Scope): string {
  const { dice, mayRoll } = s;
  const inner = deeper(s);
  return (
    units(s) +
    dice.pick(
      '.first()',
      '.last()',
      '[2]',
      () => `.${dice.pick('min_by', 'max_by')}(${lambda(inner, number)})`,
      mayRoll && '.random()',
      mayRoll && (() => `.random_by(${lambda(inner, (each) => `max(0, ${number(each)})`)})`),
    )
  );
}

/** A whole number of turns, rounds or stacks, which is now and then 0 or less. */
export function count(s: Scope): string {
  return s.dice.pick('1', '1', '2', '2', '3', '0', 'tilt', 'heat mod 3', s.mayRoll && 'roll(-1..2)');
}
