import { campaignStep } from './campaigns.ts';
import { fighters, number, truth } from './expressions.ts';
import { deeper, pure, scopeOf, type Game } from './game.ts';
import { block, lines } from './layout.ts';
import { tactics } from './policies.ts';
import { statements, statementsOnAnyone } from './statements.ts';

function level(name: string, legend: string, ...rows: string[]): string {
  return `level ${name} { map """\n${rows.join('\n')}\n"""${legend && `; legend { ${legend} }`} }`;
}

export function levels({ contest, has }: Game): string {
  return lines(
    level('Yard', '', '1...#...', has.terrain ? 'm.#m~.m.' : '..#.....', '.....#.2', '3.......'),
    (contest === 'crawl' || has.missions) &&
      lines(
        level('Cave', '"i" = Imp', '@..#....', '.....i..', '..#....i'),
        level(
          'Lair',
          '"c" = C',
          has.campaigns ? '@1....' : '@.....',
          has.terrain ? 'mm#~..' : '..#...',
          '....c.',
        ),
      ),
  );
}

function mission(game: Game, name: string): string {
  const { dice, has } = game;
  const step = (): string =>
    dice.pick(
      `do Climb(${dice.pick('1', 'd6')})`,
      `battle Imp ${has.levels ? dice.perhaps(50, 'on Yard') : ''}`,
      `battle ${dice.pick('Imp', 'Right')} ${tactics(game, 50).trim()}`,
      has.levels && `crawl ${dice.pick('Cave', 'Cave, Lair')}`,
    );
  const between = (): string => dice.perhaps(40, () => statementsOnAnyone(game, 'team.units'));
  const part = (): string =>
    lines(
      between(),
      has.campaigns && dice.percent(70)
        ? campaignStep(game, true)
        : dice.pick(step, step, () => block(dice.pick('repeat 2', 'if chance(60%)'), step())),
    );
  const reward = block(
    'reward',
    between(),
    has.teamFields && 'team.gold += 3',
    has.recruits && 'recruit(team, C)',
  );
  return block(
    `mission ${name}`,
    ...dice.several(name === 'Raid' ? 2 : 1, name === 'Raid' ? 3 : 1, part),
    reward,
  );
}

export function missions(game: Game): string {
  const { dice, contest } = game;
  const s = deeper(scopeOf(game));
  return lines(
    block(
      'task Climb(height: number) for Fighter',
      dice.perhaps(60, 'require hp > height else "too high"', () => `require mark == 0 or ${truth(pure(s))}`),
      dice.perhaps(60, () => `ease ${number(pure(s))}`),
      block('effect', statements(s)),
    ),
    mission(game, 'Raid'),
    contest === 'train' && mission(game, 'Errand'),
    contest === 'train' &&
      block(
        'tavern Inn',
        'missions Raid, Errand',
        `prefer highest ${fighters(s, 'team.units')}.sum(u => u.hp), then lowest heat`,
      ),
  );
}
