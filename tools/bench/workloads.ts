// Inputs too large or too regular to keep as files. Each function returns the path of a .fray file.
import { scratchFile } from './measure.ts';

function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join('\n');
}

function duelWith(name: string, ...sweeps: string[]): string {
  return scratchFile(
    `${name}.fray`,
    `use arena
param copy = 1
unit Ana: Fighter { health = 50; strength = 5; attack = 10 }
unit Bo: Fighter { health = 100; strength = 10; attack = 5 }
scenario "sweep" { battle Ana vs Bo; ${sweeps.map((sweep) => `sweep ${sweep}`).join('; ')} }`,
  );
}

/** 10,000 variants of the benchmark's duel, so many times over. */
export function sweptDuel(copies: number): string {
  const more = copies > 1 ? [`copy in 1..${copies}`] : [];
  return duelWith(`sweep-${copies}`, 'Ana.health in 11..110', 'Bo.health in 51..150', ...more);
}

export function longRange(length: number): string {
  return duelWith(`range-${length}`, `copy in 1..${length}`);
}

/** Ten lines for each class, with every class in the battle's program and two of them in the battle. */
export function longSource(lineCount: number): string {
  const classes = lines(
    lineCount / 10,
    (n) => `class Kind${n}: Fighter {
  stat luck = ${1 + (n % 7)}
  var rage = 0
  fn force() = attack + rage * luck
  action smash(foe in enemies) when rage < ${2 + (n % 5)} {
    damage(foe, roll(1..force()))
  }
  on damaged(hit) { rage += 1 }
}
unit Unit${n}: Kind${n} { health = ${50 + (n % 50)}; strength = 5; attack = 10 }`,
  );
  return scratchFile(
    `long-${lineCount}.fray`,
    `use arena\n${classes}\nscenario "long" { battle Unit0 vs Unit1 }`,
  );
}

/** An open level with monsters spread over it, played for 200 rounds. A hero who is walled in asks for no new paths. */
export function crowdedLevel(monsters: number, hero: 'roaming' | 'walled in'): string {
  const size = 200;
  const inner = size - 2;
  const tiles = new Array<string>(inner * inner).fill('.');
  for (let n = 1; n <= monsters; n++) tiles[Math.floor((n * (tiles.length - 1)) / monsters)] = 's';
  tiles[0] = '@';
  if (hero === 'walled in') tiles[1] = tiles[inner] = '#';
  const rows = lines(inner, (y) => `#${tiles.slice(y * inner, (y + 1) * inner).join('')}#`);
  scratchFile(`crowd-${monsters}.txt`, ['#'.repeat(size), rows, '#'.repeat(size)].join('\n'));
  return scratchFile(
    `crowd-${monsters}.fray`,
    `use westeros
level Plain from "crowd-${monsters}.txt"
scenario "crowd" { crawl "Jon Snow" through Plain; max_rounds 200 }`,
  );
}

/** The largest level, with walkers and this share of walls strewn over it. The foe in its middle keeps moving. */
export function marchingHorde(walls: number, rounds: number): string {
  const size = 500;
  let state = 1;
  const random = (): number => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const tiles = Array.from({ length: size * size }, (): string => (random() < walls ? '#' : '.'));
  for (let n = 0; n < 1_998; n++) tiles[125 * n + Math.floor(125 * random())] = 'w';
  tiles[(size * (size + 1)) / 2] = '@';
  tiles[size * size - 1] = 'w';
  scratchFile(
    'field.txt',
    lines(size, (y) => tiles.slice(y * size, (y + 1) * size).join('')),
  );
  return scratchFile(
    'horde.fray',
    `class Walker {
  life health = 1
  action march(foe in enemies) { if let way = route(self, foe) { move(self, tile.next(way)) } }
}
class Quarry {
  life health = 1
  action flee(way in directions) { move(self, tile.next(way)) }
}
unit Orc: Walker; unit Deer: Quarry
legend { "w" = Orc }
level Field from "field.txt"
scenario "march" { crawl Deer through Field; max_rounds ${rounds} }`,
  );
}

/** Every mission can be done, so each training tries all that are open before each choice. */
export function busyTavern(missionCount: number): string {
  const missions = lines(
    missionCount,
    (n) =>
      `mission M${n} { do "${n % 2 ? 'Fight a monster' : 'Break down a door'}"; reward { team.gold += roll(1..${10 + n}) } }`,
  );
  return scratchFile(
    'tavern.fray',
    `use quest
unit Sigrid: Hero { hp = 60; strength = 35; speed = 20; intelligence = 12; job Warrior; wears "Viking Helmet" }
unit Wren: Hero { hp = 40; strength = roll(8..24); speed = roll(30..50); intelligence = 33; job Thief }
roster Ducks { Sigrid, Wren }
${missions}
tavern Inn {
  missions ${lines(missionCount, (n) => `M${n}`).replaceAll('\n', ', ')}
  prefer highest team.gold
}
scenario "training" { train Ducks at Inn }`,
  );
}
