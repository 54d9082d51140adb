import { fighters } from './expressions.ts';
import { scopeOf, type Game } from './game.ts';
import { block, lines } from './layout.ts';
import { statementsOnAnyone } from './statements.ts';

/** A step that is worked out, named or tried again. With `mayNest` it may be another mission. */
export function campaignStep(game: Game, mayNest: boolean): string {
  const { dice, has } = game;
  const name = dice.name();
  const title = (): string => dice.perhaps(50, ' as "Ambush"', ' as "Wave {heat mod 3}"');
  const retry = (): string => dice.perhaps(50, ` retry up to ${dice.pick('1', '2', 'tilt')}`);
  const foes = (): string => dice.pick('random Bands', 'Right', '[Imp, C].take(d2)', 'random [Imp, B]');
  const step = dice.pick(
    () => `battle ${foes()}${title()}${retry()}`,
    () => `do Climb(d20)${title()}${retry()}`,
    () =>
      block(
        `for ${name} in Chapters`,
        `battle ${name}.foes${has.levels ? ` on ${name}.place` : ''}${retry()}`,
      ),
    has.levels &&
      (() => dice.pick(`battle on Lair${title()}${retry()}`, `crawl [Cave, Lair].take(d2)${retry()}`)),
    mayNest && (() => `do Detour(d4)${retry()}`),
    mayNest && (() => block(`for ${name} in [Stroll]`, `do ${name}${retry()}`)),
  );
  if (has.streams && dice.percent(25)) return block('with dice steps', step);
  if (!has.pieces || dice.percent(50)) return step;
  // A local's piece has to outlast the collections of a battle.
  const kept = dice.name();
  return lines(
    `let ${kept} = ${fighters(scopeOf(game), 'team.units')}.first()?.top ?? Card(Mend, wear: 3)`,
    step,
    `heat = floor(${kept}.score()) mod 7`,
  );
}

export function campaignDefinitions(game: Game): string {
  const { dice, has } = game;
  const between = (): string => dice.perhaps(50, () => statementsOnAnyone(game, 'team.units'));
  return lines(
    'roster Imps { 2 x Imp }',
    'rosters Bands { Imps, Right }',
    block(
      'table Chapters',
      'foes: Roster',
      has.levels && 'place: Level = Yard',
      'row Woods { foes = Imps }',
      'row Gate { foes = Right }',
    ),
    block(
      'mission Detour(length: number)',
      block('if length > 1', 'battle Imp'),
      between(),
      campaignStep(game, false),
      block('reward', between()),
    ),
    block('mission Stroll', 'do Climb(2)', dice.perhaps(50, 'do Detour(2)')),
  );
}
