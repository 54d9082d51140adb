import { folderWith } from '@fray/node/testing';
import { fray } from '../testing/fray.ts';

const cwd = folderWith({
  'spies.fray': `table Cards { harm: dice; words: label
  row Jab { harm = 1; words = "A quick one" }
  row Hook { harm = d2 + 1; words = "A slow one" }
  row Cosh { harm = 1; words = "From behind" }
  row Venom { harm = 1; words = "In the tea" } }
piece Card { stat face: Cards; var notches = 0 }
class Spy {
  life health = 20
  secret var code = roll(7001..7009)
  private var plan = 0
  secret var pile: [Card] = [3 x Card(Venom)]
  private var hand: [Card] = [2 x Card(Jab), Card(Hook)]
  fn best() = hand.first()
  fn cards() = hand.count()
  show hand, pile, code, best, cards
  fn fresh() = roll(8001..8009)
  fn keep(n: number) { code = n }
  on turn_start { keep(fresh()); record seen = code }
  action scheme {
    plan = roll(9001..9009)
    if let card = team.pick(burn in hand, may_pass: true) { hand.remove(card) }
  }
  action play(card in hand, foe in enemies) when plan >= 0 { hand.remove(card); strike(foe, card.face) }
  action hit(foe in enemies) { strike(foe, Hook); damage(foe, d4) }
  action flee when plan > 10_000 { }
  fn strike(foe: Unit, face: Cards) { damage(foe, face.harm) }
  policy { try scheme }
}
unit Ana: Spy
unit Bo: Spy { hand = [2 x Card(Cosh)] }
unit Cy: Spy { hand = [Card(Jab), Card(Jab, notches: 2)] }
scenario Duel { battle Ana vs Bo }
scenario Worn { battle Cy vs Bo }`,
  'chests.fray': `piece Chest { secret var gold = roll(501..509); show gold }
class Thief { life health = 1 }
mission Raid { if let chest = team.pick(chest in [Chest(), Chest()], may_pass: true) { say "opened" } }
scenario Duel { send Thief on Raid }`,
  'inn.fray': `class Spy { life health = 1; secret var codes: [number] = [roll(7001..7009)] }
mission Job { for spy in team.units.of(Spy) { spy.codes.add(roll(7001..7009)) } }
tavern Inn { missions Job; prefer highest team.units.count() }`,
});

async function play(answers, { file = 'spies.fray', scenario = 'Duel', flags = [], ...setting } = {}) {
  const argv = ['play', file, '--scenario', scenario, '--seed', '1', ...flags];
  const { code, stdout, stderr } = await fray(argv, { cwd, input: `${answers.join('\n')}\n`, ...setting });
  expect([code, /error/.test(stderr)]).toEqual([0, false]);
  return stdout;
}

test('the prompt has the hand, and of what is hidden only the lengths', async () => {
  expect(await play(['Ana']))
    .toContain(`Ana's turn (health 20/20, pile (3 unseen), code (unseen), best Jab, cards 3)
  Bo: hand (2 unseen), pile (3 unseen), code (unseen), best (unseen), cards 2
  hand: Jab x 2, Hook
`);
});

test.each([[[]], [['--explain']]])('nothing hidden is given away, with %j', async (flags) => {
  const stdout = await play(['Ana', 'look', 'hit', 'look', 'Jab', 'look'], { flags });
  expect(stdout).toContain('Bo picks burn: (unseen).');
  expect(stdout).not.toMatch(/Cosh|Venom|[789]00\d|Bo cannot/);
  expect(stdout).toMatch(/\[rolled [1-4]\]|roll 1\.\.4: /);
});

test('a replay hides none of it', async () => {
  const { stdout } = await fray(['replay', 'spies.fray', '--scenario', 'Duel', '--explain'], { cwd });
  for (const hidden of [/Cosh/, /Venom/, /700\d/, /800\d/, /900\d/, /Bo cannot/])
    expect(stdout).toMatch(hidden);
});

test('a player sees their own private vars change, and their own picks', async () => {
  expect(await play(['Ana', 'scheme', 'Hook'])).toMatch(/Ana: plan 0 → 900\d[^]*Ana picks burn: Hook/);
});

test('like cards are offered once, with their cells, and a pass is the last entry', async () => {
  expect(await play(['Ana', 'scheme', 'pass'])).toMatch(
    /1\) Jab +A quick one, harm 1\n +2\) Hook +A slow one, harm d2 \+ 1\n +3\) Pass +no burn\n[^]*Ana picks no burn\./,
  );
});

test('cards that differ in what they do not show are told apart', async () => {
  const stdout = await play(['Cy', 'play', '2', 'scheme'], { scenario: 'Worn' });
  expect(stdout).toMatch(/1\) Jab \(notches 0\).*\n +2\) Jab \(notches 2\)/);
});

test('pieces with secrets are numbered', async () => {
  const stdout = await play(['Thief', '2'], { file: 'chests.fray' });
  expect(stdout).toMatch(/1\) Chest #1\n +2\) Chest #2\n[^]*opened/);
  expect(stdout).not.toMatch(/50\d/);
});

test('a tavern keeps the secrets too', async () => {
  const { stdout } = await fray(['play', 'inn.fray', '--seed', '1'], { cwd, input: 'Tavern\nSpy\nJob\n' });
  expect(stdout).toMatch(/codes +\(1 unseen\)[^]*codes +\(2 unseen\)/);
  expect(stdout).not.toMatch(/700\d/);
});

test('two people at one terminal each get a screen of their own', async () => {
  const answers = ['every', '', 'scheme', 'Hook', '', 'hit', ''];
  const stdout = await play(answers, { tty: true, keyboard: true, env: { NO_COLOR: '1' } });
  const [ana, bo, again] = stdout.split('\u001b[3J');
  expect([ana.includes('Hook'), ana.includes('Cosh')]).toEqual([true, false]);
  expect(bo).toMatch(/^Bo is next[^]*Ana uses scheme[^]*hand: Cosh x 2/);
  expect(bo).not.toMatch(/Jab|Hook|900\d/);
  expect(again).toMatch(/^Ana is next[^]*Bo uses hit on Ana/);
});
