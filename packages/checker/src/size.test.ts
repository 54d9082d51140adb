import { check } from './testing/check.ts';

const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('\n');
const said = (source) => [
  ...new Set(check(source).diagnostics.map((each) => each.message.replace(/`.*`/, 'X'))),
];
const LONG_CHAIN = 'X is in a chain of declarations past the nesting limit of 200';

test('chains past the limit are refused, in either order, without overflowing the stack', () => {
  expect(said(`${lines(3000, (n) => `param p${n} = p${n + 1} + 1`)}\nparam p3000 = 1`)).toEqual([LONG_CHAIN]);
  expect(said(`param p0 = 1\n${lines(3000, (n) => `param p${n + 1} = p${n} + p${n}`)}`)).toEqual([
    LONG_CHAIN,
  ]);
  expect(said(`${lines(3000, (n) => `fn f${n}() = f${n + 1}()`)}\nfn f3000() = 1`)).toEqual([LONG_CHAIN]);
  expect(
    said(`class C {\n${lines(3000, (n) => `stat s${n}: number = s${n + 1}`)}\nstat s3000 = 1 }`),
  ).toEqual([LONG_CHAIN]);
  expect(said(`class C0 {}\n${lines(3000, (n) => `class C${n + 1}: C${n} {}`)}`)).toEqual([
    'X has more ancestors than the nesting limit of 200',
  ]);
});

test('deep expressions that need one another are refused rather than overflowing the stack', () => {
  const deep = (inner) =>
    `${'units.count(u => 1 < '.repeat(60)}${inner}${')'.repeat(60)}${' + 1'.repeat(250)}`;
  expect(said(`${lines(12, (n) => `fn f${n}() = ${deep(`f${n + 1}()`)}`)}\nfn f12() = 1`)).toEqual([
    LONG_CHAIN,
  ]);
  const calls = (inner) => `${'g('.repeat(150)}${inner}${')'.repeat(150)}`;
  expect(
    said(`fn g(n: number) = n\n${lines(12, (n) => `fn f${n}() = ${calls(`f${n + 1}()`)}`)}\nfn f12() = 1`),
  ).toEqual([LONG_CHAIN]);
});

test('long chains of calls are followed for purity', () => {
  const source = `${lines(3000, (n) => `fn f${n}(): number = f${n + 1}()`)}\nfn f3000() = d6\ntask T { ease f0() }`;
  expect(said(source)).toEqual(['X may not roll dice']);
});

test('thousands of mistakes are each reported', () => {
  const source = `class C { life health }\n${lines(3000, (n) => `unit U${n}: C { health = unknown${n} }`)}`;
  expect(check(source).diagnostics).toHaveLength(3000);
});
