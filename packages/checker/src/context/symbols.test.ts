import { check, inAction, inGame } from '../testing/check.ts';

function completions(marked) {
  const probe = { file: 'main.fray', offset: marked.indexOf('‸') };
  return check(marked.replace('‸', ''), {}, { probe }).symbols.completions.map((symbol) => symbol.name);
}

test('references share one symbol with its detail and comment, even in a file with errors', () => {
  const source = `class A {
  # How hard it hits.
  // Never negative.
  stat power = 1
  fn grow(by: number) { power += by + oops }
}
class B: A { fn grow(by: number) { super.grow(by) } }
unit U: B { power = 2 }`;
  const { program, symbols } = check(source);
  const uses = (name) => symbols.references.filter(({ span }) => source.slice(span.start, span.end) === name);
  const distinct = (name) => [...new Set(uses(name).map((use) => use.symbol))];

  expect(program).toBeUndefined();
  expect(uses('power')).toHaveLength(3);
  expect(distinct('power')).toMatchObject([
    { kind: 'stat', detail: 'stat power: number', doc: 'How hard it hits.\nNever negative.' },
  ]);
  expect(uses('grow')).toHaveLength(3);
  expect(distinct('grow')).toMatchObject([
    { detail: 'fn grow(by: number)', declaration: { start: source.indexOf('grow') } },
  ]);
  expect(distinct('by')).toHaveLength(2);
});

test('completion offers what could stand at the cursor', () => {
  expect(completions(inAction('let near = 1; rage = n‸'))).toEqual(
    expect.arrayContaining(['near', 'foe', 'power', 'twice', 'enemies', 'bonus', 'fire', 'roll']),
  );
  expect(completions(inAction('rage = foe.tile.‸'))).toEqual([
    'x',
    'y',
    'unit',
    'free',
    'wall',
    'terrain',
    'neighbours',
    'next',
  ]);
  expect(completions(inAction('rage = enemies.count(e => e.‸)'))).toContain('power');
  expect(completions(inAction('rage = foe.health.‸'))).toEqual(['max']);
  expect(completions(inAction('rage = resist[f‸]')).slice(0, 3)).toEqual(['fire', 'water', 'grass']);
  expect(completions(inGame('unit U: Beast { f‸ }'))).toEqual([
    'health',
    'power',
    'resist',
    'rage',
    'swing',
    'home',
    'fangs',
  ]);
  expect(completions(inGame('policy p for Beast { try s‸ }'))).toEqual(['strike']);
});

test('a name is a reference in every cell that holds it, however often the cell is repeated', () => {
  const source = `enum Kind { ash, brine }
param bonus = 1
class A { life hp; stat kind: Kind = ash }
units All from "a.csv" as A
table Arms from "a.csv" { hp: dice; kind: Kind }`;
  const sheet = 'name,hp,kind\nAna,d6 + bonus,brine\nBo,d6 + bonus,brine\nCy,d6 + bonus,brine';
  const usesIn = (text, name) =>
    check(text, { 'a.csv': sheet }).symbols.references.filter(
      ({ span, symbol }) => span.file === 'a.csv' && symbol.name === name,
    );
  for (const text of [source.replace(/^units.*/m, ''), source.replace(/^table.*/m, '')]) {
    expect(usesIn(text, 'bonus')).toHaveLength(3);
    expect(usesIn(text, 'brine')).toHaveLength(3);
  }
});
