import fc from 'fast-check';
import { saidIn } from './testing/programs.ts';

const LISTS = [
  'a.xs',
  'b.xs',
  'a.piles[red]',
  'a.piles[blue]',
  'a.team.xs',
  'shared',
  'box.xs',
  'one',
  'other',
];

// Each change is an arm of one `match`, so a long script of them costs one short compilation.
const CHANGES = [
  ['add(n)', (xs, _, n) => [...xs, n]],
  ['add(n, at: 1 + n mod (XS.count() + 1))', (xs, _, n) => xs.toSpliced(n % (xs.length + 1), 0, n)],
  ['remove(n)', (xs, _, n) => (xs.includes(n) ? xs.toSpliced(xs.indexOf(n), 1) : xs)],
  ['remove_at(n mod 30)', (xs, _, n) => (n % 30 > 0 ? xs.toSpliced((n % 30) - 1, 1) : xs)],
  ['clear()', () => []],
  ['XS = YS', (_, ys) => ys],
  ['XS += YS.take(n)', (xs, ys, n) => [...xs, ...ys.slice(0, n)]],
  ['XS += (1..n).reversed()', (xs, _, n) => [...xs, ...Array.from({ length: n }, (_, at) => n - at)]],
  ['if XS.count() >= n { XS[n] += 1 }', (xs, _, n) => xs.map((x, at) => x + Number(at === n - 1))],
  [
    'for x in XS.take(n) { XS.remove_at(1); XS.add(x + 1) }',
    (xs, _, n) => [...xs.slice(n), ...xs.slice(0, n).map((x) => x + 1)],
  ],
  ['XS = XS.where(x => x > n).sort()', (xs, _, n) => xs.filter((x) => x > n).sort((x, y) => x - y)],
  ['XS.add(what_if { a.xs += 1..500; shared.clear(); box.xs += a.xs; n })', (xs, _, n) => [...xs, n]],
];

const digest = (xs) => xs.reduce((all, x) => (all * 31 + x) % 1_000_003, xs.length);

function game(script) {
  const arms = LISTS.map((xs, at) => {
    const changes = CHANGES.map(([code], change) => {
      const line = /^\w+\(/.test(code) ? `XS.${code}` : code;
      return `${change} => { ${line.replaceAll('XS', xs).replaceAll('YS', LISTS.at(at - 1))} }`;
    });
    return `${at} => { match change { ${changes.join('\n')} } }`;
  });
  return `
    enum Colour { red, blue }
    piece Box { var xs: [number] }
    team { var xs: [number] }
    class Keeper { life hp = 1; var xs: [number]; var piles[Colour]: [number] }
    unit A: Keeper; unit B: Keeper
    rules { var shared: [number] }
    fn digest(xs: [number]): number {
      var all = xs.count()
      for x in xs { all = (all * 31 + x) mod 1_000_003 }
      return all
    }
    fn follow_script(a: Keeper, b: Keeper, script: [number]) {
      var one: [number] = []
      var other: [number] = []
      let box = Box()
      for step in script {
        let n = step mod 100
        let change = floor(step / 100) mod 100
        match floor(step / 10_000) { ${arms.join('\n')} }
        say "${LISTS.map((xs) => `{digest(${xs})}`).join(' ')}"
      }
    }
    scenario S {
      battle A vs B
      max_rounds 1
      setup { follow_script(A, B, [${script.map(([list, change, n]) => 10_000 * list + 100 * change + n)}]) }
    }`;
}

test('lists of every kind of owner change as arrays do', () => {
  const step = fc.tuple(
    fc.nat(LISTS.length - 1),
    fc.nat(CHANGES.length - 1),
    fc.integer({ min: 1, max: 99 }),
  );
  const script = fc.sample(fc.noBias(step), { seed: 1, numRuns: 1500 });
  const lists = LISTS.map(() => []);
  const expected = script.map(([at, change, n]) => {
    lists[at] = CHANGES[change][1](lists[at], lists.at(at - 1), n);
    return lists.map(digest).join(' ');
  });
  for (const said of saidIn(game(script)))
    expect(said.map((line) => line.replaceAll(',', ''))).toEqual(expected);
});

test('pieces keep their links and lists through collections, as objects do', () => {
  const [plain, optimised] = saidIn(`
    piece Link { stat id: number; var next: Link? = none; var seen: [number] = [id] }
    class Keeper { life hp = 1 }
    rules {
      var links: [Link] = (1..8).map(id => Link(id))
      round {
        repeat 20 {
          let i = d8; let j = d8; let id = d100
          if let one = links[i], other = links[j] {
            if id > 50 { links[i] = Link(id, next: other) } else { one.next = other; other.seen.add(id) }
          }
          say "{i} {j} {id}"
        }
        say "{links.sum(l => l.id + 3 * l.seen.sum() + 7 * (l.next?.next?.seen.sum() ?? 0) + links.count(k => k.next == l))}"
      }
    }
    scenario S { battle Keeper vs Keeper; max_rounds 60 }`);
  const sum = (xs) => xs.reduce((all, x) => all + x, 0);
  const links = Array.from({ length: 8 }, (_, at) => ({ id: at + 1, seen: [at + 1] }));
  const worth = (l) =>
    l.id + 3 * sum(l.seen) + 7 * sum(l.next?.next?.seen ?? []) + links.filter((k) => k.next === l).length;
  expect(plain).toHaveLength(60 * 21);
  for (const [i, j, id] of plain.map((line) => line.replaceAll(',', '').split(' ').map(Number))) {
    if (j === undefined) expect(i).toBe(sum(links.map(worth)));
    else if (id > 50) links[i - 1] = { id, seen: [id], next: links[j - 1] };
    else (links[i - 1].next = links[j - 1]).seen.push(id);
  }
  expect(optimised).toEqual(plain);
});

test.each([
  ['holds none itself', 'deck = (1..1000).map(n => Card(n))', 'repeat 150 { battle Imp }; say "7"'],
  [
    'holds one',
    'repeat 1000 { deck = [Card(1)] }',
    'let kept = Card(7); repeat 150 { battle Imp }; say "{kept.rank}"',
  ],
])('a long mission that %s lets go of the pieces of its past battles', (_, dealing, steps) => {
  const said = saidIn(`
    piece Card { stat rank: number }
    class F { life hp = 1; action hit(foe in enemies) { damage(foe, 1) } }
    unit Hero: F; unit Imp: F
    rules { var deck: [Card]; on start { ${dealing} } }
    mission Long { ${steps} }
    scenario S { send Hero on Long }`);
  expect(said).toEqual([['7'], ['7']]);
});

test('a guess deals from the hidden lists of the pieces that vars hold, and of no others', () => {
  const said = saidIn(`
    piece Chest { secret var loot: [number]; var inner: Chest? = none }
    class F { life hp = 1 }
    unit A: F
    rules { secret var deck: [number] = [1]; var chest: Chest? = Chest(loot: [9]) }
    scenario S {
      battle A vs F
      max_rounds 1
      setup {
        chest = Chest(loot: [2], inner: Chest(loot: [3], inner: Chest(loot: [4])))
        let tops = (1..100).map(n => what_if { guess(A.team); deck.sum() })
        for n in (1..9).where(each => each in tops) { say "{n}" }
      }
    }`);
  for (const tops of said) expect(tops).toEqual(['1', '2', '3', '4']);
});
