import { fighters } from './expressions.ts';
import { scopeOf, type Game } from './game.ts';
import { block, lines } from './layout.ts';
import { tactics } from './policies.ts';
import { statements, statementsOnAnyone } from './statements.ts';

function contestLine(game: Game): string {
  const { dice, has, contest } = game;
  const using = (): string => tactics(game, 60);
  const wearing = has.items ? dice.perhaps(30, ' wearing Ring') : '';
  const left = `Left${has.lookahead ? ' using lookahead(2)' : using()}${wearing}`;
  const place = has.levels ? ' on Yard' : '';
  switch (contest) {
    case 'battle':
      return `battle ${left} vs ${dice.pick(`Right${using()}`, 'Right', 'Right vs B', 'random Pairs', 'random Everyone')}${place}`;
    case 'league':
      return `league A, Right, Left${using()}${place}`;
    case 'crawl':
      return `crawl ${left} through ${dice.pick('Cave, Lair', 'Lair, Cave, Cave')}`;
    case 'send':
      return `send ${left} on Raid`;
    case 'train':
      return `train ${left} at Inn`;
  }
}

/** A `sweep` given here takes the place of the one that the game would have had. */
export function scenario(game: Game, sweep: string | undefined): string {
  const { dice, has, contest } = game;
  const played = contestLine(game);
  const ownSweep = dice.perhaps(50, 'sweep tilt in [-2, 3]', has.fractions && 'sweep A.power in [4, 1.25]');
  const s = scopeOf(game);
  const isNamed = contest !== 'league';
  const setup = dice.perhaps(
    40,
    () => statementsOnAnyone(game),
    isNamed &&
      (() =>
        block(
          `for member in ${fighters(s, 'Left.units')}`,
          statements({ ...s, me: 'member', other: 'member', room: 1 }),
        )),
  );
  return lines(
    played.includes('random') && 'group Everyone { A, B, C }',
    played.includes('Pairs') && 'rosters Pairs = 2 of Everyone with repeats',
    block(
      'scenario Game',
      played,
      sweep ?? ownSweep,
      `max_rounds ${has.lookahead ? 3 : dice.pick('3', '5', '7')}`,
      setup && block('setup', setup),
      `measure health = ${fighters(s, 'units')}.sum(u => u.hp * 7 + u.mark * 3 + u.focus + u.hoard mod 97) + heat`,
      has.lists &&
        `measure listed = ${fighters(s, 'units')}.sum(u => digest(u.pile) + 23 * digest(u.held)) + digest(stock)`,
      has.pieces &&
        `measure scored = ${fighters(s, 'units')}.sum(u => u.deck.sum(c => c.score()) + (u.top?.score() ?? 0))`,
      dice.perhaps(30, 'measure slow = rounds > 2 when winner != none'),
    ),
    dice.perhaps(
      10,
      block(
        'test Opening',
        'set rival = C',
        'battle Duel vs rival' + (has.tiles ? ' on Yard' : ''),
        'max_rounds 3',
        'B.mark = 1',
        'rival.mark = 2',
        'play 1 round',
        'assert rounds <= 1',
      ) + '\nroster Duel { A, B }',
    ),
  );
}
