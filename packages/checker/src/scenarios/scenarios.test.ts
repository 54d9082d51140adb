import { stepAt } from '@fray/abi';
import fc from 'fast-check';
import { constantOf } from '../constants/evaluate.ts';
import { check, programOf } from '../data/testing/checked.ts';
import { describeConstant } from '../types/describe.ts';

const rules = `
param sides = 6
param double = 2 * sides
enum Element { fire, water }
table Moves { power: number; row Ember { power = 40 }; row Splash { power = 0 } }
table Chart[Element][Element] = 1
team { stat gold = 0 }
class Fighter {
  life health = 10
  stat attack = 1
  stat element: Element = fire
  stat resist[Element] = 1
  slot hand
  action strike(foe in enemies.of(Fighter)) { damage(foe, attack); record blow = attack }
}
class Ghost { stat gloom = 1 }
unit Ana: Fighter { attack = 3 }
unit Bo: Fighter { attack = 4 }
unit "Cy the Bold": Fighter { attack = 5 }
unit Casper: Ghost
item Sword for Fighter { takes hand }
group Club { Ana, Bo, "Cy the Bold" }
roster Pair { Ana, Bo }
roster Twins { 2 x Bo }
roster Horde { sides x Bo }
rosters Duos = 2 of Club
policy wild for Fighter { try any }
level Pit { map """
  1..2
""" }
level Cave { map """
  @.g
"""; legend { "g" = Bo } }
mission Raid { battle Twins }
mission Stroll { }
tavern Inn { missions Stroll, Raid }
`;
const files = (text) => ({ 'rules.fray': rules, 'main.fray': `use "rules.fray"\n${text}` });
const scenario = (lines, overrides) => programOf(files(`scenario S { ${lines} }`), overrides).scenarios[0];
const listed = (values) =>
  Array.isArray(values)
    ? values
    : Array.from(values, (_, at) => ({ kind: 'number', value: stepAt(values, at) }));
const swept = (lines, overrides) =>
  scenario(lines, overrides).sweeps.map(({ name, kind, values }) => [
    name,
    ...listed(values).map((value) =>
      kind === 'values' ? describeConstant(value) : (value.name ?? value.kind),
    ),
  ]);
const settings = (lines, overrides) =>
  scenario(lines, overrides).settings.map(
    ({ name, value }) => `${name}=${describeConstant(constantOf(value))}`,
  );

describe('sweeps', () => {
  test('step through decimals exactly', () => {
    const [{ values }] = scenario('battle Ana vs Bo; sweep sides in 0.1..0.7 step 0.1').sweeps;
    expect(listed(values).map(({ value }) => value)).toEqual([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
  });

  test('reach their end, whatever the step', () => {
    const hundredths = fc.integer({ min: -5000, max: 5000 });
    const property = fc.property(
      hundredths,
      fc.integer({ min: 1, max: 300 }),
      fc.nat(20),
      (low, step, count) => {
        const range = `${low / 100}..${(low + count * step) / 100} step ${step / 100}`;
        const [{ values }] = scenario(`battle Ana vs Bo; sweep sides in ${range}`).sweeps;
        const wanted = Array.from({ length: count + 1 }, (_, at) => (low + at * step) / 100);
        expect(listed(values).map(({ value }) => value)).toEqual(wanted);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test('keep the order they are written in, and stand for what the contest needs', () => {
    const lines = `battle hero using plan wearing gear vs Twins on place
      sweep Bo.element in Element; sweep hero in [Club, Pair]; sweep plan in [default, wild, lookahead(3)]
      sweep gear in [none, Sword]; sweep place in [Pit]; sweep "Cy the Bold".resist[fire] in [0, 50%]`;
    expect(swept(lines)).toEqual([
      ['Bo.element', 'fire', 'water'],
      ['hero', 'Ana', 'Bo', 'Cy the Bold', 'Pair'],
      ['plan', 'default', 'policy', 'lookahead'],
      ['gear', 'none', 'Sword'],
      ['place', 'Pit'],
      ['Cy the Bold.resist[fire]', '0', '0.5'],
    ]);
  });
});

describe('set', () => {
  test('reaches params, stats, team stats, cells and charts', () => {
    const { settings } = scenario(`battle Pair vs Bo; set sides = 4; set Bo.health = 3; set Fighter.attack = 2
      set Pair.gold = 1; set Moves.Ember.power = 9; set Splash.power = 1; set Chart[fire][water] = 2`);
    expect(settings.map(({ target }) => target.kind).join(' ')).toBe(
      'param unit class roster cell cell chart',
    );
    expect(settings[1].target.field.name).toBe('health.max');
  });

  test('from the command takes the place of a line or a sweep', () => {
    const lines = 'battle Ana vs Bo; set Bo.health = 3; sweep sides in 1..3; sweep Ana.attack in 1..2';
    const overrides = ['Bo.health.max=4', 'sides=7', 'sides=8', 'Cy the Bold.attack=2'];
    expect(settings(lines, overrides)).toEqual(['Bo.health.max=4', 'sides=8', '"Cy the Bold".attack=2']);
    expect(swept(lines, overrides)).toEqual([['Ana.attack', '1', '2']]);
  });

  test('from the command pins a swept team, and leaves no source behind', () => {
    const program = programOf(files('scenario S { sweep hero in Club; battle hero vs Twins }'), [
      'hero=Cy the Bold',
    ]);
    expect(program.scenarios[0].sweeps).toEqual([]);
    expect(program.scenarios[0].contest.sides[0].roster.value.name).toBe('Cy the Bold');
    expect([...program.sources.keys()].sort()).toEqual(['main.fray', 'rules.fray']);
  });
});

describe('a name that a unit and a row share', () => {
  const cards = `table Cards { cost: number; attack: number; row "Cy the Bold" { cost = 1; attack = 1 } }
    class Dealer: Fighter { stat copies[Cards] = 0 }\n`;
  const kinds = (lines, overrides) =>
    programOf(
      files(`${cards}scenario S { battle Ana vs Bo; ${lines} }`),
      overrides,
    ).scenarios[0].settings.map(({ name, target }) => `${name}: ${target.kind}`);

  test('means the row where only the row has the column', () => {
    expect(kinds('set "Cy the Bold".cost = 2; set "Cy the Bold".attack = 2')).toEqual([
      '"Cy the Bold".cost: cell',
      '"Cy the Bold".attack: unit',
    ]);
  });

  test('needs no quotes in the command, wherever it stands', () => {
    expect(
      kinds('', ['Cards.Cy the Bold.attack=6', 'Cy the Bold.cost=6', 'Dealer.copies[Cy the Bold]=4']),
    ).toEqual([
      'Cards."Cy the Bold".attack: cell',
      '"Cy the Bold".cost: cell',
      'Dealer.copies["Cy the Bold"]: class',
    ]);
  });
});

test('expectations keep their text, side and bounds', () => {
  const { expectations } = scenario(`battle Ana vs Bo
    expect win_rate(Bo) in 40%..60%; expect percentile(blow, 90%) < 5; expect win_rate(Club) >= 0.1`);
  expect(expectations).toMatchObject([
    {
      text: 'win_rate(Bo) in 40%..60%',
      statistic: { of: { kind: 'side', side: 1 } },
      low: { value: 0.4, inclusive: true },
      high: { value: 0.6, inclusive: true },
    },
    { statistic: { measure: 'blow', percent: 90 }, low: undefined, high: { value: 5, inclusive: false } },
    { statistic: { of: { kind: 'teams', names: ['Ana', 'Bo'] } }, low: { value: 0.1, inclusive: true } },
  ]);
});

test.each([
  ['2 of Club', 'Ana + Bo, Ana + Cy the Bold, Bo + Cy the Bold'],
  ['2 of [Ana, Bo] with repeats', 'Ana + Ana, Ana + Bo, Bo + Bo'],
  ['2 of Club with repeats where units.sum(u => u.attack) == 8', 'Ana + Cy the Bold, Bo + Bo'],
])('rosters = %s', (form, teams) => {
  const { rosters } = programOf(files(`rosters Teams = ${form}`)).rosterSets.find(
    ({ name }) => name === 'Teams',
  );
  expect(rosters.map(({ name }) => name).join(', ')).toBe(teams);
});

describe('mistakes', () => {
  const duel = (lines) => `scenario S { battle Ana vs Bo; ${lines} }`;
  const many = (count) => Array.from({ length: count }, (_, at) => `U${at}`);
  const crowd = (count) =>
    `${many(count)
      .map((name) => `unit ${name}: Fighter\n`)
      .join('')}group All { ${many(count)} }\n`;
  const messagesOf = (text, overrides) => {
    const { program, messages } = check(files(text), overrides);
    expect(program).toBeUndefined();
    return messages;
  };

  test.each([
    'scenario S { runs 5 }',
    'scenario S { battle Ana }',
    'scenario S { battle Ana vs Bob }',
    'scenario S { battle Ana vs Duos }',
    'scenario S { battle Ana vs Club }',
    'scenario S { battle Ana vs Casper }',
    'scenario S { send Casper on Raid }',
    'scenario S { train Casper at Inn }',
    'roster Nobody { }\nscenario S { battle Ana vs Nobody }',
    'mission Haunt { battle Casper }',
    'mission Lost { crawl Pit }',
    'scenario S { battle Ana vs Bo on Cave }',
    'scenario S { battle Ana vs Horde on Pit }',
    'scenario S { battle Ana vs Horde; sweep sides in [1, 2_000] }',
    'scenario S { league Ana }',
    'scenario S { league Club, Ana }',
    'scenario S { league hero, Pair; sweep hero in Club }',
    'scenario S { battle Ana vs Ana; expect win_rate(Ana) > 50% }',
    'scenario S { battle Ana vs Twins; measure m = Bo.health }',
    'scenario S { league Club; measure m = Bo.health }',
    'scenario S { sweep hero in Club; battle hero vs Twins; set hero.attack = 1 }',
    'scenario S { sweep hero in Club; battle hero using hero vs Twins }',
    'scenario S { sweep hero in 1..3; battle hero vs Twins }',
    'scenario S { set hero = Club; battle hero vs Twins }',
    `${duel('')}\n${duel('')}`,
    ...[
      'league Club',
      'runs 3,00',
      'runs 0; seed -1; max_rounds 1.5',
      'runs 5; runs 6; precision 1%',
      'precision 2',
      'play 0 rounds',
      'play 1 round; play 2 rounds; max_rounds 3',
      'tolerance 2; tolerance 1% of mean; tolerance 2% of mean',
      'set side = 1',
      'set attack = 1',
      'set Ana = 1',
      'set Ana.atack = 1; set Ana.attack.max = 1; set Ana.resist[fir] = 1',
      'set Moves.Embr.power = 1; set Ember.pwer = 1; set Moves.Ember = 1; set Chart[fire] = 1',
      'sweep move in Moves; set move.power = 1',
      'sweep move in Moves; set Moves.move.power = 1',
      'sweep kind in Element; set Ana.resist[kind] = 4',
      'set kind = fire; set Chart[kind][water] = 4',
      'set Ana.attack = true',
      'set Ana.attack = d6',
      'set sides = double',
      'set Ana.health = 1; sweep Ana.health.max in 1..2',
      'sweep sides in 3..1',
      'sweep sides in 10%..50%',
      'sweep sides in 1..3 step 0',
      'sweep sides in [1, 2] step 1',
      'sweep sides in [1, 2, 1]',
      'sweep sides in []',
      'sweep Ana.element in 1..3',
      'sweep n in 3; set sides = n',
      'sweep n in [1, fire]; set sides = n',
      'sweep sides in 1..1_000_000_000',
      'sweep sides in 1..1_001; sweep Ana.attack in 1..1_000',
      'measure rounds = 1; measure blow = 1; measure m = 1; measure m = 2',
      'measure m = Ana',
      'measure m = d6',
      'measure m = "Cy the Bold".health; measure g = Pair.gold',
      'expect winrate(Ana) > 50%',
      'expect win_rate(Ana) in 50..60',
      'expect win_rate(Pair) > 50%',
      'expect mean(round) > 1',
      'expect mean(Ana.health) > 1',
      'expect percentile(rounds, 900) > 1',
      'tune Ana.element in 1..2; tune sides in [1, 2]',
      'tune sides in 1..2; tune sides in 1..3; sweep Bo.attack in 1..2; tune Bo.attack in 1..2',
    ].map(duel),
    'test T { league Club }',
    'test T { battle Anna vs Fighter; assert Fighter.attack == 1 }',
    'test T { team Pair; play }',
    'test T { battle Ana vs Bo; rolls 1.5 }',
    'rosters R = 4 of Club',
    'rosters R = 2 of [Ana, Ana]',
    'rosters R = 2 of Club where units.count() > 2',
    'rosters R = 2 of Club where chance(50%)',
  ])('%s', (text) => {
    expect(messagesOf(text)).toMatchSnapshot();
  });

  test('too many pairings or teams', () => {
    const league = 'scenario S { league All; sweep n in 1..2 }';
    expect(messagesOf(`${crowd(1000)}${league}\nrosters R = 3 of All\nparam n = 1`)).toMatchSnapshot();
  });

  test.each(['sides', 'side=3', 'Ana.atack=3', 'sides=3,00', 'sides=fire'])(
    '--set %s, once for all scenarios',
    (text) => {
      expect(messagesOf(`${duel('')}\nscenario T { league Club }`, [text])).toMatchSnapshot();
    },
  );
});
