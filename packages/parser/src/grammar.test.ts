import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { validateGrammar } from './grammar/engine.ts';
import { keywords } from './lexer/tokens.ts';
import { parse, parseExpression, parseKnob } from './parse.ts';
import { writeName } from './text/write-name.ts';

/** A tree as one line: `(binary + a 1)`. Spans, and what is absent, false or empty, are left out. */
function show(node) {
  if (Array.isArray(node)) return `[${node.map(show).join(' ')}]`;
  if (typeof node !== 'object') return String(node);
  if ('text' in node) return node.text;
  if (node.kind === 'name' || node.kind === 'named') return node.name.text;
  if (node.kind === 'number') return String(node.value);
  if (node.kind === 'expression') return show(node.expression);
  if ('statements' in node) return `{${node.statements.map(show).join('; ')}}`;
  const parts = Object.entries(node)
    .filter(([key, value]) => key !== 'span' && value !== undefined && value !== false && value.length !== 0)
    .map(([key, value]) => (value === true ? key : show(value)));
  return parts.length === 1 && !node.kind ? parts[0] : `(${parts.join(' ')})`;
}

function declarations(text) {
  const { tree, diagnostics } = parse('game.fray', text);
  expect(diagnostics).toEqual([]);
  return tree.declarations;
}

const file = (text) => declarations(text).map(show).join(' ');
const value = (text) => show(declarations(`param p = ${text}`)[0].value);
const body = (text) => show(declarations(`fn f() {\n${text}\n}`)[0].body).slice(1, -1);

test('Chevrotain finds no fault in the grammar', () => {
  expect(validateGrammar).not.toThrow();
});

describe('expressions', () => {
  test.each([
    ['1 + 2 * 3 - 4', '(binary - (binary + 1 (binary * 2 3)) 4)'],
    ['(1 + 2) mod -a.b', '(binary mod (binary + 1 2) (unary - (member a b)))'],
    ['a or not b == c and d', '(binary or a (binary and (unary not (binary == b c)) d))'],
    ['a ?? b ?? c < d', '(binary < (binary ?? a (binary ?? b c)) d)'],
    ['a as B ?? c', '(binary ?? (as a B) c)'],
    ['x in 1..n + 1', '(binary in x (range 1 (binary + n 1)))'],
    ['t.unit is Orc', '(is (member t unit) Orc)'],
    ['2d6 + d20', '(binary + (dice 2 6) (dice 1 20))'],
    ['[35%, 1_000, 1.5, 1e3, 0.1%]', '(list [0.35 1000 1.5 1000 0.001])'],
    ['[1,5]', '(list [1 5])'],
    [
      'f(x => x.a, kind: fire)?.b[c]',
      '(index (member (call f [(lambda x (member x a)) (kind fire)]) b optional) c)',
    ],
    ['if a then 1 else if b then 2 else 3 + 4', '(if a 1 (if b 2 (binary + 3 4)))'],
    ['match e { a, 1..3 => 1; else => 2 }', '(match e [([a (range 1 3)] 1)] 2)'],
    ['what_if { f(); a } - a', '(binary - (what_if {(call f)} a) a)'],
    ['what_if { match e { a => 1, else => 2 } }', '(what_if {} (match e [([a] 1)] 2))'],
    ['"Jon \\"the\\" Snow".hp', '(member Jon "the" Snow hp)'],
  ])('%s', (text, tree) => expect(value(text)).toBe(tree));
});

describe('statements', () => {
  test.each([
    ['self.hp -= 1; super.f()', '(assign (member (self) hp) -= 1); (call (member (super) f))'],
    ['var t: Team?; let l: [A] = b', '(let mutable t (optional Team)); (let l (list A) b)'],
    [
      'if let a = b as C and d { } else if e { } else { f() }',
      '(if [(a (as b C))] d {} {(if e {} {(call f)})})',
    ],
    ['while let a = b and c { f() }', '(while [(a b)] c {(call f)})'],
    ['if a then b else c', '(if a b c)'],
    ['match a {\n1 => if b { }\nelse => { return }\n}', '(match a [([1] {(if b {})})] {(return)})'],
    ['randomly {\n20% { break }\nelse { continue }\n}', '(randomly [(0.2 {(break)})] {(continue)})'],
    ['turn(u) { perform c }; turn(u)', '(turn u {(perform c)}); (call turn [u])'],
    ['try any; try a; try a(t)', '(try); (try a); (try a [t])'],
    ['emit a.b.hurt(self); emit dawn', '(emit (member a b) hurt [(self)]); (emit dawn)'],
    ['do "T"(a); battle R using p on L; crawl A, B', '(do (call T [a])); (battle R p L); (crawl [A B])'],
    ['play; play 1 round; play (n) rounds', '(play); (play 1); (play n)'],
    ['say "{{{a}}} and {"B c".hp}"', '(say [{ a } and  (member B c hp)])'],
  ])('%s', (text, tree) => expect(body(text)).toBe(tree));
});

describe('declarations', () => {
  test.each([
    [
      'class A: B { stat r[E] = 1 at least 0; life h = 3 starts 2; r[fire] = 2; slot s holds any }',
      '(class A B [(stat r E 1 0) (pool life h 3 2) (value r fire 2) (slot s any)])',
    ],
    [
      'class A { action a "Go"(t in l) cooldown 2 turns when c else "no" keys "w" { } }',
      '(class A [(action a Go [(t l)] [w] 2 c no {})])',
    ],
    [
      'status S(p: number = 1) for A { lasts p turn; stacks up to 3; skips turn }',
      '(status S [(p number 1)] A [(lasts p turns) (stacks 3) (skips)])',
    ],
    ['item I { takes 2 x hand; takes x; value 3 }', '(item I [(takes 2 hand) (takes x) (worth 3)])'],
    ['roster R { A, n x B; 2 x x\n gold = 1 }', '(roster R [A (n B) (2 x)] [(value gold 1)])'],
    ['rosters T = 3 of [A, B] with repeats where c', '(rosters T 3 [A B] repeats c)'],
    [
      'units G from "new\\name.csv" as A\n  columns name, _, a/b',
      '(units G (new\\name.csv A [[name] () [a b]]))',
    ],
    ['table T { row: number = 1; row A { row = 2 } }', '(table T [(row number 1)] [(A [(value row 2)])])'],
    ['table C[A][B] = 1 from "c.csv"', '(chart C A B 1 c.csv)'],
    ['level L { map """#@ // x"""; legend { "~" = wall } }', '(level L #@ // x [(~ wall)])'],
    ['mission M { reward { f() }; do T }', '(mission M {(do T)} {(call f)})'],
    ['tavern T { prefer highest a,\n then lowest b }', '(tavern T [(prefer [(highest a) (lowest b)])])'],
    [
      'scenario S { battle random A using lookahead(9) wearing I, J vs random on L }',
      '(scenario S [(battle [(random A (lookahead [9]) [I J]) random] L)])',
    ],
    [
      'scenario S { sweep T.r[k] in 1..2 step 0.5; tolerance 5% of mean }',
      '(scenario S [(sweep ([T r] [k]) (range 1 2) 0.5) (tolerance 0.05 ofMean)])',
    ],
    [
      'scenario S { expect f(A) in 1..2; aim f(A) = 50% }',
      '(scenario S [(expect (call f [A]) (in 1 2)) (aim (call f [A]) 0.5)])',
    ],
    [
      'test T { team A; team.gold = 1; rolls 1, 2; assert c else "why" }',
      '(test T [(team A) (rolls [1 2])] {(assign (member team gold) = 1); (assert c why)})',
    ],
  ])('%s', (text, tree) => expect(file(text)).toBe(tree));
});

describe('a line goes on', () => {
  test.each([
    ['after an operator', 'x = a +\n  b and\n  c', 'x = a + b and c'],
    ['after =', 'let x =\n  if a\n  then b\n  else c', 'let x = if a then b else c'],
    ['inside brackets', 'f(\n a, # why\n [\n b\n ],\n)', 'f(a, [b])'],
    ['before a dot', 'a\n  # why\n\n  .b()\n  ?.c', 'a.b()?.c'],
    ['before and, or and ??', 'x = a\n and b\n or c\n ?? d', 'x = a and b or c ?? d'],
    ['before else and {', 'if a\n{\n}\nelse\n{\n}', 'if a { } else { }'],
    ['but not after a name that is spelt like an operator', 'x = a + mod\nf(x)', 'x = a + mod; f(x)'],
    ['but not in a block inside brackets', 'f(what_if {\ng()\n(a)\n})', 'f(what_if { g(); a })'],
  ])('%s', (_, broken, whole) => expect(body(broken)).toBe(body(whole)));
});

describe('keywords are contextual', () => {
  const values = ['true', 'false', 'none', 'self', 'super', 'not', 'if'];
  test('each can name a stat, a unit and a local', () => {
    for (const word of keywords.filter((keyword) => !values.includes(keyword))) {
      const program = (name) =>
        `class A { stat ${name}\n ${name} = 1\n fn f(${name}: A) { ${name} += ${name}.${name} * ${name}\n ${name}.f(${name}: ${name}) } }
         unit ${name}: A { ${name} = 2 }\n roster R { ${name}, 2 x ${name} }\n scenario S { battle ${name} vs ${name} }`;
      expect(file(program(word))).toBe(file(program('Q')).replaceAll('Q', word));
    }
  });

  test('a call to a function named like a statement is a call', () => {
    expect(body('play(a); record(b); match(c, d); restart()')).toBe(
      '(call play [a]); (call record [b]); (call match [c d]); (call restart)',
    );
  });

  test('any name, once written, reads back as itself', () => {
    const names = fc.oneof(
      fc.constantFrom(...keywords, 'd20', '_'),
      fc.string({ unit: 'binary', minLength: 1 }),
    );
    fc.assert(
      fc.property(names, (name) => {
        fc.pre(!/[\r\0]/.test(name));
        const [roster, param] = declarations(`roster R { ${writeName(name)} }\nparam p = ${writeName(name)}`);
        expect([roster.entries[0].name.text, param.value.name.text]).toEqual([
          name.normalize(),
          name.normalize(),
        ]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('text as people save it', () => {
  test('a byte-order mark, CRLF, tabs and non-breaking spaces change nothing', () => {
    expect(file('\ufeffclass A {\r\n\tstat\u00a0x\r\n\tstat y\r}')).toBe(file('class A { stat x; stat y }'));
  });

  test('names may be in any script, and accents compare equal however they were typed', () => {
    expect(value('[Zoe\u0308, "Zoë", 戦士, योद्धा, 𠮷]')).toBe('(list [Zoë Zoë 戦士 योद्धा 𠮷])');
  });
});

describe('spans', () => {
  const cut = (text, { span }) => text.slice(span.start, span.end);

  test('reach into the holes of a say, and around brackets', () => {
    const text = 'fn f() { say "é\\"😀 {(a + b) * c}!" } # done';
    const product = declarations(text)[0].body.statements[0].parts[1];
    expect([product, product.left, product.right].map((node) => cut(text, node))).toEqual([
      '(a + b) * c',
      'a + b',
      'c',
    ]);
    expect(parse('a', text).comments.map((comment) => cut(text, comment))).toEqual(['# done']);
  });

  test('of a cell lie in its own file', () => {
    expect(parseExpression('club.csv', '2d6 + 3', 40).expression.right.span).toEqual({
      file: 'club.csv',
      start: 46,
      end: 47,
    });
    expect(parseExpression('club.csv', '2 3', 40).diagnostics).toMatchObject([
      { message: 'expected the end of the value, but found `3`', span: { start: 42 } },
    ]);
    expect(show(parseKnob('--set', '"Jon Snow".resist[fire]').knob)).toBe('([Jon Snow resist] [fire])');
  });
});

describe('a half-typed file keeps its tree', () => {
  test.each([
    [
      'class A {\n  fn f() {\n    let a = 1\n    if foe.\n  }\n  stat z\n}',
      '(class A [(fn f {(let a 1); (if (member foe ) {})}) (stat z)])',
    ],
    ['fn f() {\n  damage(foe, \nclass B {}', '(fn f {(call damage [foe])}) (class B)'],
    ['unit A: B { hp = }\nclass\nuse arena', '(unit A B [(value hp (missing))]) (use bundled arena)'],
  ])('%j', (text, tree) => expect(parse('a', text).tree.declarations.map(show).join(' ')).toBe(tree));
});

describe('depth', () => {
  const nest = (open, inner, close) => (depth) =>
    `fn f() { ${open.repeat(depth - 1)}${inner}${close.repeat(depth - 1)} }`;
  test.each([
    ['brackets', nest('1 + (', '1', ')')],
    ['calls', nest('f(x => ', '1', ')')],
    ['lists', nest('[', '1', ']')],
    ['signs', nest('not ', 'a', '')],
    ['blocks', nest('if a { ', '', '}')],
    ['matches', nest('match a { 1 => ', 'b', '}')],
    ['what_ifs', nest('what_if { ', 'b', '}')],
  ])('%s nest 200 deep and no more', (_, program) => {
    expect(parse('a', program(200)).diagnostics).toEqual([]);
    for (const depth of [201, 3000]) {
      expect(parse('a', program(depth)).diagnostics).toMatchObject([
        { message: 'this is nested more than 200 deep' },
      ]);
    }
  });

  test.each(
    [' + 1', '.b', '(1)', ' ?? a']
      .map((link) => ['x = a', link, ''])
      .concat([
        ['if a { }', ' else if a { }', ''],
        ['x =', ' if a then b else', ' c'],
      ]),
  )('a chain of %s%s may be long, but not endless', (head, link, tail) => {
    const chain = (length) => parse('a', `fn f() { ${head}${link.repeat(length)}${tail} }`).diagnostics;
    expect(chain(450)).toEqual([]);
    expect(chain(3000)).toMatchObject([{ message: 'this chain is more than 500 steps long' }]);
  });

  test.each([
    `param p = ${'('.repeat(20)}1${`${' + 1'.repeat(100)})`.repeat(20)}`,
    `param p = ${`${'if a then b else '.repeat(100)}(`.repeat(20)}1${')'.repeat(20)}`,
    `fn f() { ${`${'if a { } else '.repeat(100)}{ `.repeat(20)}${'}'.repeat(20)} }`,
  ])('chains inside chains count together (%#)', (text) => {
    expect(parse('a', text).diagnostics).toMatchObject([
      { message: 'this chain is more than 500 steps long' },
    ]);
  });
});
