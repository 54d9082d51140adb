import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@fray/node/testing';
import { fray } from '../testing/fray.ts';

/** A feint is the best move there is, but only if a lunge follows. */
const RULES = `
class Fencer {
  stat edge = 90%
  stat luck = 50%
  var feinted = false
  fn settle(odds: number) { if chance(odds) { win(team) } else { lose(team) } }
  fn may(move: Move) = move == Jab or edge > 0 and (move == Feint) != feinted
  action play(move in Move.where(each => may(each))) {
    match move {
      Jab => { settle(if feinted then 0 else luck) }
      Feint => { feinted = true }
      Lunge => { settle(edge) }
      else => { settle(0) }
    }
  }
}
enum Move { Jab, Feint, Lunge, Trip }
class Post { stat height = 1 }
rules { victory manual }
policy sharp for Fencer { try play(Lunge); try play(Feint); try play(Jab) }
unit Subtle: Fencer
unit Blunt: Fencer { edge = 0 }
unit Lucky: Blunt { luck = 95% }
`;

async function reportOf(lines) {
  const cwd = folderWith({ 'a.fray': `${RULES}scenario Ladder { ${lines}; runs 4000 }` });
  expect((await fray(['run', 'a.fray', '--workers', '1', '--out', 'out'], { cwd })).stderr).not.toContain(
    'error',
  );
  await fray(['report', 'out'], { cwd });
  return readFileSync(join(cwd, 'out', 'report.html'), 'utf8')
    .split('</style>')[1]
    .replace(/<.*?>/g, '');
}

const SKILL = 'sweep skill in [default, sloppy(sharp, 20%)]';

test('it names an option that goes with winning only in skilled hands', async () => {
  const report = await reportOf(`${SKILL}; battle Subtle using skill vs Post`);
  expect(report).toMatch(/Only in skilled hands does taking Feint \(.*?\) go with winning/);
  expect(report).toMatch(/the strongest more often takes .*Lunge.*; it less often takes .*Jab/);
});

test('it says who overtakes whom with skill', async () => {
  const report = await reportOf(`${SKILL}; sweep hero in [Subtle, Blunt]; battle hero using skill vs Post`);
  expect(report).toMatch(/Skill is worth [\d.]+ points to .* on average/);
  expect(report).toContain(
    'As hero, Subtle needs skill: it is behind Blunt with default, and ahead with sloppy(sharp, 20%).',
  );
});

test('it says that it ranks by wins where a side has a goal', async () => {
  const report = await reportOf(`${SKILL}; battle Subtle using skill vs Post; goal Subtle = rounds`);
  expect(report).toContain('That ranks the players by wins, though Subtle plays for its goal.');
});

test('it puts no worth on skill where only the heroes differ', async () => {
  const report = await reportOf(`${SKILL}; sweep hero in [Lucky, Blunt]; battle hero using skill vs Post`);
  expect(report).toContain('Skill ladder');
  expect(report).not.toContain('Skill is worth');
});
