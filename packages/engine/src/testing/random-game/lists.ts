import type { Option } from './dice.ts';
import { lambda, number, truth, units } from './expressions.ts';
import { deeper, type Game, type Scope } from './game.ts';
import { block, lines } from './layout.ts';

// Lists that change, vars by number, and the secrets among them.

/** Long enough to be drawn from at the front, and for a few such lists to have the heap closed up. */
const LONGEST = 70;

export function secrecy({ dice, has }: Game, ...kinds: string[]): string {
  return has.secrets ? dice.perhaps(70, ...kinds.map((kind) => `${kind} `)) : '';
}

export function listDefinitions(): string {
  return lines(
    block(
      'fn digest(xs: [number]): number',
      'var all = 0',
      block('for x in xs', 'all = (all * 3 + floor(x)) mod 23'),
      'return all',
    ),
    block(
      'fn doubled(xs: [number]): [number]',
      'var all = xs.take(9)',
      block('for x in xs.take(9)', 'all.add(x + 1, at: 1)'),
      'return all',
    ),
    block(
      'fn stir(who: Fighter): number',
      `who.pile = (who.pile + who.pile + [who.mark]).reversed().take(${LONGEST})`,
      'return who.pile.count() mod 5',
    ),
  );
}

export function listMembers(game: Game): string {
  const { dice, has } = game;
  const hidden = (): string => secrecy(game, 'secret', 'private');
  return lines(
    has.lists &&
      lines(
        `${hidden()}var pile: [number] = ${dice.pick('[]', '[3, 1, 2]', '(1..20).shuffled()', '[4 x d6]')}`,
        `${hidden()}var held: [number] = ${dice.pick('[]', '[5]')}`,
        'var met: [Fighter] = []',
        dice.perhaps(50, block('on turn_start', 'mark = stir(self)')),
        dice.perhaps(30, 'show pile, mark'),
      ),
    has.manyValues &&
      `${hidden()}var board[1..9][-2..${dice.pick('2', '12')}] = ${dice.pick('0', '1', 'd4')}`,
    has.secrets && `${secrecy(game, 'secret', 'private')}var code = d4`,
  );
}

function changing(s: Scope): string {
  const { dice, me, other, lists } = s;
  if (lists.length > 0 && dice.percent(60)) return dice.pick(...lists);
  return dice.pick(`${other}.pile`, `${me}.pile`, `${me}.held`, 'stock', `${me}.team.bag`);
}

export function numbers(outer: Scope): string {
  const { dice, mayRoll } = outer;
  if (outer.room <= 0 || dice.percent(45)) return changing(outer);
  const s = deeper(outer);
  return dice.pick(
    () => `(${numbers(s)} + ${dice.pick(() => numbers(s), `[${s.other}.mark]`)})`,
    () => `${numbers(s)}.${dice.pick('sort()', 'reversed()', 'take(3)', 'where(k => k > 2)')}`,
    () => `${numbers(s)}.take(6).map(${s.dice.name()} => ${number(s)} mod 9)`,
    () => `${units(s)}.map(${lambda(s, (each) => `${number(each)} mod 9`)})`,
    s.has.items && `${s.other}.items.map(i => i.value)`,
    () => `doubled(${numbers(s)})`,
    `(1..${dice.pick('4', '25', '60')})`,
    mayRoll &&
      (() => `${numbers(s)}.${dice.pick('shuffled()', 'random(2)', 'random_by(k => abs(k) mod 3, 3)')}`),
  );
}

function boardPlace({ dice, me, other }: Scope): string {
  return `${other}.board[1 + floor(${me}.mark) mod 9][${dice.pick('-2', '2', 'heat mod 3')}]`;
}

export function listNumbers(s: Scope): Option[] {
  const { dice, has, me, other, mayRoll, mayChange } = s;
  return [
    has.lists && (() => `digest(${numbers({ ...s, room: s.room + 1 })})`),
    has.lists &&
      (() =>
        dice.pick(
          () => `(${numbers(s)}${dice.pick('[2]', '.last()', '.max()')} ?? 0)`,
          `(${other}.met.last()?.mark ?? ${other}.met.count())`,
          has.statuses && `(${other}.status(Burn)?.marks.count() ?? 0)`,
          has.items && `(${other}.item(Charm)?.coins.sum() ?? 0)`,
          mayRoll && has.whatIf && `digest(what_if { ${me}.mark = stir(${other}); ${other}.pile })`,
        )),
    has.lists &&
      mayChange &&
      (() => dice.pick(`stir(${other})`, () => `(${changing(s)}.remove_at(${dice.pick('1', '2')}) ?? 0)`)),
    has.manyValues && (() => boardPlace(s)),
    has.secrets &&
      dice.pick(`${other}.code`, mayRoll && `what_if { guess(${me}.team); ${other}.code + ${other}.mark }`),
  ];
}

function change(s: Scope): string {
  const { dice } = s;
  const list = changing(s);
  const value = (): string => `${number(s)} mod 9`;
  const ifShort = (line: string): string => block(`if ${list}.count() < ${LONGEST}`, line);
  return dice.pick(
    () => ifShort(`${list}.add(${value()}${dice.perhaps(30, ', at: 1')})`),
    () => ifShort(block(`repeat ${dice.pick('3', '20')}`, `${list}.add(${value()})`)),
    () => ifShort(`${list} += ${numbers(s)}.take(${LONGEST})`),
    () => `${list} = ${numbers(s)}.take(${LONGEST})`,
    () => block(`repeat ${dice.pick('2', '30')}`, `${list}.add(${list}.remove_at(1) ?? 1)`),
    () => block(`if ${list}.count() > 1`, `${list}[2] ${dice.pick('=', '+=')} ${s.other}.mark`),
    () => `${list}.${dice.pick('shuffle()', 'clear()', 'remove(3)', 'remove_at(2)')}`,
  );
}

export function listEffects(s: Scope): Option[] {
  const { dice, has, me, other } = s;
  return [
    has.lists && (() => change(s)),
    has.lists && (() => change(s)),
    has.lists &&
      (() => dice.pick(`${me}.met = ${me}.met.take(5) + [${other}]`, `${me}.met.remove(${other})`)),
    has.manyValues && (() => `${boardPlace(s)} ${dice.pick('=', '+=')} ${number(s)} mod 9`),
    has.secrets && dice.pick(`${other}.code = d4`, `guess(${me}.team)`),
  ];
}

/** A local list, or a loop over any list, around other statements. */
export function listStatement(s: Scope, body: (inner: Scope) => string): string {
  const { dice, me } = s;
  const [name, each] = [dice.name(), dice.name()];
  const inner = { ...s, lists: [...s.lists, name] };
  const loop = (within: Scope): string =>
    block(
      `for ${each} in ${numbers(within)}.take(4)`,
      change(within),
      dice.perhaps(30, () => block(`if ${truth(within)}`, dice.pick('break', 'continue'))),
      dice.perhaps(60, () => body(within)),
      `${me}.mark = (${me}.mark + ${each}) mod 20`,
    );
  if (dice.percent(25)) return loop(s);
  return lines(
    `var ${name}: [number] = ${dice.pick('[]', () => numbers(s))}`,
    dice.pick(
      () => loop(inner),
      () => lines(change(inner), body(inner)),
    ),
    `${me}.mark = digest(${name})`,
  );
}
