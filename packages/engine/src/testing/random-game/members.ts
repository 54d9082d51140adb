import { fuelled } from './effects.ts';
import { count, fighters, number, truth, units } from './expressions.ts';
import { deeper, pure, scopeOf, type Game } from './game.ts';
import { block, lines } from './layout.ts';
import { statements } from './statements.ts';

export function layer({ dice }: Game): string {
  return dice.perhaps(25, 'layer 1', 'layer -1', 'layer 2');
}

export function action(game: Game, name: string): string {
  const { dice } = game;
  const [own, s] = [scopeOf(game), scopeOf(game, 'self', 'foe')];
  const clauses = [
    dice.perhaps(35, () => `when ${truth(pure(dice.percent(50) ? s : own))}`),
    dice.perhaps(40, 'weight 2', 'weight 3', 'weight mark mod 3'),
    dice.perhaps(35, () => `cooldown ${count(own)} turns`),
    dice.perhaps(15, () => `priority ${number(pure(deeper(s)))}`),
  ];
  const targets = dice.percent(70) ? fighters(s, 'enemies') : units(pure(own));
  const leave = dice.perhaps(10, () => block(`if ${truth(deeper(s))}`, 'return'));
  return block(`action ${name}(foe in ${targets}) ${clauses.join(' ')}`, leave, statements(s));
}

export function reaction(game: Game): string {
  const { dice, has } = game;
  const on = (event: string, ...body: string[]): string => block(`on ${event} ${layer(game)}`, ...body);
  const act = (other = 'self'): string => fuelled(statements(deeper(scopeOf(game, 'self', other))));
  const onHit = (event: string, party: string, first = ''): string =>
    on(
      `${event}(hit)`,
      first,
      dice.pick(act, () => block(`if let party = hit.${party} as Fighter`, act('party'))),
    );
  const adjust = (): string =>
    dice.pick(
      () => `hit.amount += ${number(deeper(scopeOf(game)))} mod 3`,
      block('if hit.action == poke', 'hit.amount -= 2'),
      has.tables && 'hit.amount *= resist[hit.kind]',
    );
  return dice.pick(
    () => on(dice.pick('start', 'start', 'end'), act()),
    () => on(dice.pick('turn_start', 'turn_end'), act()),
    () => on(dice.pick('round_start', 'round_end'), act()),
    () =>
      dice.pick(
        () => on(`${dice.pick('taking', 'dealing')}(hit)`, adjust()),
        () => onHit('taking', 'source', adjust()),
        () => onHit('dealing', 'target'),
      ),
    () =>
      dice.pick(
        () => onHit('damaged', 'source', 'mark = (mark + hit.amount) mod 20'),
        () => onHit('dealt', 'target'),
      ),
    () =>
      dice.pick(
        () => onHit('healed', 'source'),
        () => on(`kill(victim: ${dice.pick('Fighter', 'Brute')})`, act('victim')),
      ),
    () =>
      on(
        'dying',
        dice.perhaps(50, block('if chance(30%)', dice.pick('hp = 3', 'heal(self, 2)'))),
        dice.perhaps(70, act),
      ),
    () =>
      dice.pick(
        () => on('death', act()),
        () => on('death(killer: Fighter)', act('killer')),
      ),
    has.revival && (() => on('death', fuelled('revive(self, 4)'), dice.perhaps(50, act))),
    has.statuses && (() => on(dice.pick('applied', 'expire', 'expire(status)'), act())),
    has.tiles && (() => on('moved(from)', 'post = from', act())),
    has.secrets && (() => on('guess(viewer)', block('if viewer != self.team', 'self.code = d4'))),
    has.events && (() => on('taunted(by, loudness)', 'mark = loudness', act('by'))),
  );
}

export function reactions(game: Game, most: number): string {
  return lines(...game.dice.several(0, most, () => reaction(game)));
}

/** Something that a maximum may hang on, which changes in its own way. */
function influence({ dice, has }: Game): string {
  return dice.pick(
    'mark',
    'power',
    'heat',
    dice.pick('rounds', 'battle_rounds'),
    dice.pick('allies.count()', 'enemies.count()', 'fallen.count()'),
    dice.pick('(rival?.mark ?? 0)', 'base.guard', 'tilt'),
    has.statuses && dice.pick('self.stacks(Burn)', '(if ready then 0 else 3)'),
    has.items && 'items.count()',
    has.jobs && 'primary',
    has.bench && 'team.bench.count()',
    has.teamFields && 'team.gold',
    has.lists && dice.pick('min(pile.count(), 4)', '(stock.first() ?? 0)'),
    has.pieces && '(top?.wear ?? 0)',
    has.manyValues && 'board[1][2]',
    has.secrets && 'code',
    has.tiles && '(if mark > 0 then tile.x else 0)',
  );
}

/** What a unit may enter with must leave it some life, so only a `harsh` modifier takes it all at once. */
export function modifier(game: Game, { harsh = false, scale = '1' } = {}): string {
  const { dice, has } = game;
  const stat = (): string =>
    dice.pick(
      `guard += 2 * ${scale}`,
      'guard -= 1',
      'power = power * 2 - guard',
      has.tables && 'resist[fire] *= 2',
    );
  const maximum = (): string =>
    dice.pick(
      `hp.max += ${dice.pick('5', `abs(${influence(game)})`)}`,
      `hp.max ${has.fractions ? '/= 2' : '= ceil(hp.max / 2)'}`,
      `hp.max = max(1, hp.max - 2 * ${influence(game)})`,
      `hp.max -= mark * ${influence(game)}`,
      `focus.max -= ${scale} * ${influence(game)}`,
      harsh && `hp.max -= ${dice.pick('5', influence(game))} * ${scale}`,
      harsh && `hp.max -= 6 * ${scale}`,
    );
  return block(
    `modify ${layer(game)}`,
    ...dice.several(1, 2, () => dice.pick(stat, has.maxima && maximum, has.maxima && maximum)),
  );
}
