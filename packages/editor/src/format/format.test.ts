import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scenariosFolder } from '@fray/node';
import { parse, sourceTokens } from '@fray/parser';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { format } from './format.ts';

const formatted = (text: string) => format('a.fray', text).text;
const lines = (...each: string[]) => `${each.join('\n')}\n`;

const bundled = readdirSync(scenariosFolder, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.fray'))
  .sort()
  .map((name) => [name, readFileSync(join(scenariosFolder, name), 'utf8')]);

test('all of scenarios/ is formatted', () => {
  expect(bundled.length).toBeGreaterThan(5);
  const unformatted = bundled.filter(([name, text]) => {
    const result = format(name, text);
    return result.text !== text || result.diagnostics.length > 0;
  });
  expect(unformatted.map(([name]) => name)).toEqual([]);
});

describe('the formatter', () => {
  test.each([
    [
      'spaces a `while let`',
      'fn f() { while  let a=b  and c{g(a)} }',
      'fn f() { while let a = b and c { g(a) } }\n',
    ],
    [
      'spaces operators and commas',
      'param p=f( 1+2 ,- a*-b , [ c ] [ 0 ] , 1 .. 3 ,k:x=>x ?. y??1 )',
      lines('param p = f(1 + 2, -a * -b, [c][0], 1..3, k: x => x?.y ?? 1)'),
    ],
    [
      'tells keywords from names',
      'fn f ( a :A ? ){if(a){return-1};step (a);play(a)}',
      lines('fn f(a: A?) { if (a) { return -1 }; step(a); play(a) }'),
    ],
    [
      'indents the clauses of a data file, and spaces a legend of tiles',
      'items G from "g.json"at"a"\nwhere"t">=-1 and"k"is not a or"b"\nreading r [ fire ]from"x"in percent\nnamed by"n",row\n{a:number}\nlegend{- 1=floor\n1 .. 4 in"L"=wall\nat 1,-2="@"\nelse=floor}',
      lines(
        'items G from "g.json" at "a"',
        '  where "t" >= -1 and "k" is not a or "b"',
        '  reading r[fire] from "x" in percent',
        '  named by "n", row { a: number }',
        'legend {',
        '  -1 = floor',
        '  1..4 in "L" = wall',
        '  at 1, -2 = "@"',
        '  else = floor',
        '}',
      ),
    ],
    ['keeps a one-line block', 'unit A:B{x=1;y=2;};', lines('unit A: B { x = 1; y = 2 }')],
    [
      'opens up a block that spans lines',
      'class A\n{ stat x;\nfn f() {\n\n}\n      stat y }',
      lines('class A {', '  stat x', '  fn f() {}', '  stat y', '}'),
    ],
    [
      'keeps single blank lines',
      '\n\nuse a\n\n\n\nclass A {\n\n  stat x\n\n  stat y\n\n}\n\n',
      lines('use a', '', 'class A {', '  stat x', '', '  stat y', '}'),
    ],
    [
      'joins else to its brace',
      'fn f() {\nif a {\nb()\n}\nelse { c() }\n}',
      lines('fn f() {', '  if a {', '    b()', '  } else { c() }', '}'),
    ],
    [
      'keeps comments',
      '  # top  \nclass A { // why\n# above\nstat x    # beside\n# last\n}# end',
      lines('# top', 'class A { // why', '  # above', '  stat x    # beside', '  # last', '} # end'),
    ],
    [
      'keeps a map and a say',
      'level L{map """\n #  @ \n   """}\nfn f(){say   "{a+1}  b"}',
      lines('level L {', '  map """', ' #  @ ', '   """', '}', 'fn f() { say "{a+1}  b" }'),
    ],
    [
      'keeps joined columns',
      'units G from "a.csv"\ncolumns a,b / c',
      lines('units G from "a.csv"', '  columns a, b/c'),
    ],
    ['keeps Windows line ends', 'class A {\r\n\tstat x\r\n}', 'class A {\r\n  stat x\r\n}\r\n'],
    ['leaves an empty file empty', ' \n', ''],
  ])('%s', (_, before, after) => {
    expect(formatted(before)).toBe(after);
    expect(formatted(after)).toBe(after);
  });

  test('indents lines that go on', () => {
    const text = lines(
      'class A {',
      '  action a(t in l)',
      '      when b and',
      '      c {',
      '    let x = units',
      '      .where(u => what_if {',
      '        u.hp',
      '      })',
      '    damage(',
      '      t,',
      '      1 + 2,',
      '    )',
      '    randomly {',
      '      20% {',
      '        f()',
      '      }',
      '      else { g() }',
      '    }',
      '  }',
      '  fn f() =',
      '    match a {',
      '      1 => 2',
      '      else => 3',
      '    }',
      '}',
    );
    expect(formatted(text.replace(/^ +/gm, ''))).toBe(text);
  });

  test('leaves a file with errors as it is', () => {
    expect(format('a.fray', 'class  A {')).toMatchObject({
      text: 'class  A {',
      diagnostics: [{ severity: 'error' }],
    });
  });
});

test('however a file is laid out, formatting keeps its meaning and comments, and twice changes nothing', () => {
  const meaning = (text: string) => {
    const { tree, comments, diagnostics } = parse('a.fray', text);
    const all = { tree, comments: comments.map((comment) => comment.text.trimEnd()), diagnostics };
    return JSON.stringify(all, (key, value) => (key === 'span' ? undefined : value));
  };
  const declarations = bundled.flatMap(([name, text]) =>
    parse(name, text).tree.declarations.map(({ span }) => text.slice(span.start, span.end)),
  );
  const gap = fc.constantFrom(
    '',
    ' ',
    '\t ',
    '\n',
    '\n\n\n',
    '\r\n',
    ' # note \n',
    '\n// note\n',
    ';',
    ';\n',
    '\n;',
  );
  const layout = fc.array(fc.tuple(fc.nat(), gap), { minLength: 1, maxLength: 12 });

  let changed = 0;
  fc.assert(
    fc.property(fc.constantFrom(...declarations), layout, (declaration, gaps) => {
      // Each new gap is kept if the text still parses, even where it now means something else.
      const text = gaps.reduce((current, [place, filler]) => {
        const { tokens } = sourceTokens('a.fray', current);
        const at = place % tokens.length;
        const next =
          current.slice(0, tokens[at].end) + filler + current.slice(tokens[at + 1]?.start ?? current.length);
        return parse('a.fray', next).diagnostics.length === 0 ? next : current;
      }, declaration);
      const once = formatted(text);
      changed += Number(once !== `${text}\n`);
      expect(meaning(once)).toBe(meaning(text));
      expect(formatted(once)).toBe(once);
    }),
    { seed: 9, numRuns: 300 },
  );
  expect(changed).toBeGreaterThan(150);
});
