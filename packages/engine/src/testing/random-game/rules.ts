import { fuelled } from './effects.ts';
import type { Game } from './game.ts';
import { block, lines } from './layout.ts';
import { secrecy } from './lists.ts';
import { layer } from './members.ts';
import { statementsOnAnyone } from './statements.ts';
import { GROUND } from './terrain.ts';

function round(game: Game): string {
  const { dice, has } = game;
  const everyone = block('for u in units', 'turn(u)');
  return dice.pick(
    block(`for u in units.${has.lifeless ? 'shuffled()' : 'sort_by(w => -w.power)'}`, 'turn(u)'),
    block(
      'for side in teams',
      block('if let u = side.pick(actor in side.units.where(w => w.ready))', 'turn(u)'),
    ),
    lines(
      'let plans = units.map(u => decide(u))',
      block(
        'for plan in plans.sort_by(p => [-(p?.priority ?? 0), p?.action == poke])',
        block('if let p = plan', block('turn(p.unit)', 'perform p')),
      ),
    ),
    block(
      'for u in units',
      block(
        'turn(u)',
        'var left = 2',
        block('while let choice = decide(u) and left > 0', 'left -= 1', 'perform choice'),
      ),
    ),
    () => lines(everyone, statementsOnAnyone(game)),
    has.together && block('together', everyone),
    has.together && block('together', everyone),
  );
}

export function rules(game: Game): string {
  const { dice, has } = game;
  const reaction = (): string =>
    block(
      `on ${dice.pick('start', 'start', 'round_start', 'round_end', 'end', 'draw')} ${layer(game)}`,
      fuelled(statementsOnAnyone(game)),
    );
  return block(
    'rules',
    'var heat = 1',
    'var fuel = 8',
    has.lists && `${secrecy(game, 'secret')}var stock: [number] = [1, 2, 3]`,
    has.pieces && 'var buried: Card? = none',
    has.objectives && dice.perhaps(60, 'victory manual'),
    has.terrain && 'terrain Ground = Plain',
    has.levels && has.hexes ? 'grid hex' : has.tiles && dice.perhaps(40, 'grid 8'),
    dice.perhaps(70, block('on round_start', 'fuel = 6')),
    dice.perhaps(60, () => block('round', round(game))),
    ...dice.several(0, 1, reaction),
    (has.together || has.verdicts) && dice.perhaps(40, block('on draw', 'restart')),
  );
}

/** What every unit shares: params, tables, events, team fields and functions. */
export function definitions({ has, knobs }: Game): string {
  const teamFields = [
    has.teamFields && 'stat gold = 0; var morale = 3',
    has.lists && 'var bag: [number] = [7]',
  ].filter(Boolean);
  return lines(
    `param tilt = ${knobs.tilt}`,
    has.tables &&
      lines(
        'enum Element { fire, water }',
        'hit { var kind = fire }',
        block(
          'table Moves',
          'force: number',
          'kind: Element = fire',
          has.statuses && 'leaves: Status = Ward',
          `row Jab { force = ${knobs['Moves.Jab.force']} }`,
          'row Surge { force = 4; kind = water }',
        ),
        `table Chart[Element][Element] = 1 { row water { fire = ${knobs['Chart[water][fire]']} } }`,
      ),
    has.events && 'event taunted(by: Fighter, loudness: number)',
    has.terrain && lines(GROUND, 'legend { "m" = Marsh; "~" = River }'),
    teamFields.length > 0 && `team { ${teamFields.join('; ')} }`,
    has.methods &&
      block(
        'fn triangle(n: number, step = 1): number',
        block('if n <= 0', 'return 0'),
        'return step + triangle(n - 1)',
      ),
  );
}
