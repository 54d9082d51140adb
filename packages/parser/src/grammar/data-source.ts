import { isWord, type Kind } from '../lexer/tokens.ts';
import type { Text } from '../syntax/basics.ts';
import type { ColumnDeclaration, ColumnReading, DataSource, FilterValue, RowFilter } from '../syntax/data.ts';
import type { LegendEntry } from '../syntax/declarations.ts';
import {
  after,
  at,
  behind,
  expected,
  has,
  peek,
  reading,
  report,
  separated,
  skip,
  spanFrom,
  take,
} from './cursor.ts';
import { rule } from './engine.ts';
import { key, name, path, text } from './names.ts';

const COMPARISONS = ['<', '<=', '>', '>='] as const;

const column = rule((): ColumnDeclaration => {
  const first = peek();
  const stats = separated('/', () => name('the name of a column'));
  return { names: first.image === '_' && stats.length === 1 ? [] : stats, span: spanFrom(first) };
});

/** `12` or `-1`. */
const signedNumber = rule((): Required<FilterValue> => {
  const first = peek();
  const sign = has('-') ? -1 : 1;
  const number = sign * Number(take('a number', 'a number')?.value ?? 0);
  return { text: String(number), number, span: spanFrom(first) };
});

function filterValue(): FilterValue {
  if (at('-') || at('a number')) return signedNumber();
  return isWord(peek()) ? name() : text('a value');
}

function filterValues(): FilterValue[] {
  const values = [filterValue()];
  while (at('or') && skip()) values.push(filterValue());
  if (at('is') || COMPARISONS.some(at)) {
    report(peek(), {
      message: '`or` joins the values of one column',
      hint: 'write `"kind" is "beast" or "bird"`, and join columns with `and`',
    });
  }
  return values;
}

const filter = rule((): RowFilter => {
  const first = peek();
  const heading = path('a heading');
  const comparison = COMPARISONS.find(at);
  if (comparison && skip())
    return { heading, test: comparison, values: [signedNumber()], span: spanFrom(first) };
  if (at('is')) skip();
  else expected('`is`, `is not` or a comparison', { hint: 'as in `where "kind" is "beast"`' });
  const test = at('not') && skip() ? 'is not' : 'is';
  return { heading, test, values: filterValues(), span: spanFrom(first) };
});

const columnReading = rule((): ColumnReading => {
  const first = peek();
  const stat = name('the name of a stat or column');
  const member = after('[', key);
  const target = { text: member ? `${stat.text}[${member.text}]` : stat.text, span: spanFrom(first) };
  const heading = behind('from', () => path('a heading'));
  const inPercent = after('in', () => behind('percent', () => true)) ?? false;
  return { target: first.image === '_' ? undefined : target, heading, inPercent, span: spanFrom(first) };
});

const filters = rule(() => separated('and', filter));
const readings = rule(() => separated(',', columnReading));
const columns = rule(() => separated(',', column));
const nameParts = rule(() =>
  behind('by', () => separated(',', (): Text | 'row' => (at('row') && skip() ? 'row' : path('a heading')))),
);

const className = (): Partial<DataSource> => ({ className: name('the name of a class') });
const clauses = {
  sheet: () => ({ sheet: text('the name of a sheet') }),
  at: () => ({ at: path('a path') }),
  where: (source) => ({ where: [...source.where, ...filters()] }),
  reading: (source) => ({ reading: [...source.reading, ...readings()] }),
  named: () => ({ namedBy: nameParts() }),
  key: () => ({ key: path('a heading') }),
  columns: () => ({ columns: columns() }),
  as: className,
  for: className,
} satisfies Partial<Record<Kind, (source: DataSource) => Partial<DataSource>>>;

export type Clause = keyof typeof clauses;

/** What any file of rows may be given. */
export const ROW_CLAUSES: Clause[] = ['sheet', 'at', 'where', 'reading', 'named', 'key'];

/** The path after `from`, then these clauses in any order. Each may start a line. */
export function dataSource(wanted: string, allowed: Clause[]): DataSource {
  const source: DataSource = { path: path(wanted), where: [], reading: [] };
  const seen = new Set<Clause>();
  for (;;) {
    const next = peek(at('line break') ? 2 : 1);
    reading.observer?.choice?.(next, allowed);
    const clause = allowed.find((each) => each === next.kind);
    if (!clause) return source;
    if (at('line break')) skip();
    if (seen.has(clause) && clause !== 'where' && clause !== 'reading')
      report(next, { message: `\`${clause}\` is given twice` });
    seen.add(clause);
    skip();
    Object.assign(source, clauses[clause](source));
  }
}

/** What stands before the `=` in a legend. */
export function legendKey(): Pick<LegendEntry, 'glyph' | 'tiles' | 'layer'> {
  const first = peek();
  const unnamed = (): Text => ({ text: '', span: spanFrom(first) });
  const layer = (): Text => text('the name of a layer');
  if (at('else') && skip()) return { tiles: 'else', glyph: unnamed() };
  if (at('at') && skip())
    return { tiles: { x: signedNumber().number, y: behind(',', signedNumber).number }, glyph: unnamed() };
  if (at('layer') && skip()) return { tiles: 'layer', layer: layer(), glyph: unnamed() };
  const from = at('-') || at('a number') ? signedNumber().number : undefined;
  const tiles =
    from === undefined ? undefined : { from, to: at('..') && skip() ? signedNumber().number : from };
  const glyph = tiles ? unnamed() : text('a character');
  return { glyph, ...(tiles && { tiles }), ...(at('in') && skip() && { layer: layer() }) };
}
