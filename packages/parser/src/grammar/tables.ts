import { isName } from '../lexer/tokens.ts';
import type { Declaration, TableField, TableRow } from '../syntax/declarations.ts';
import type { RowBehaviour } from '../syntax/members.ts';
import { forClass } from './attachments.ts';
import { after, at, behind, eachAfter, expected, peek, report, spanFrom } from './cursor.ts';
import { dataSource, ROW_CLAUSES, type Clause } from './data-source.ts';
import { rule } from './engine.ts';
import { continued } from './expressions.ts';
import { form, notAForm } from './forms.ts';
import { braced, endsItem } from './lists.ts';
import { fn, reaction, valueMember } from './members.ts';
import { key, name, type } from './names.ts';

const CHART_CLAUSES: Clause[] = ['sheet', 'at', 'where', 'reading'];

/** `on` and `fn` may be the names of columns too. */
function behaviour(): RowBehaviour | undefined {
  if (!isName(peek(2))) return undefined;
  return at('fn') ? fn() : at('on') ? reaction() : undefined;
}

const row = form<TableRow>('row', () => {
  const called = name('the name of the row');
  const lines = endsItem(peek()) ? [] : braced(() => behaviour() ?? valueMember());
  const own = lines.filter((line) => line.kind !== 'value');
  return {
    name: called,
    values: lines.filter((line) => line.kind === 'value'),
    ...(own.length > 0 && { behaviour: own }),
  };
});

export const field = rule((): TableField => {
  const first = peek();
  return { name: name(), type: behind(':', type), value: after('=', continued), span: spanFrom(first) };
});

function tableLine(): TableField | TableRow | RowBehaviour | undefined {
  if (at('row') && peek(2).kind !== ':') return row();
  if (isName(peek()) && !isName(peek(2))) return field();
  return behaviour() ?? notAForm('a table', ['row', 'fn', 'on'], ['`name: type`']);
}

function chartLine(): TableRow | undefined {
  return at('row') ? row() : notAForm('a chart', ['row']);
}

export const table = form<Declaration>('table', () => {
  const called = name('the name of the table');
  const [rowAxis, columnAxis, extra] = eachAfter('[', key);
  if (rowAxis && !columnAxis)
    expected('a second `[…]`', { hint: 'a chart has rows and columns: `table Chart[A][B]`' });
  if (extra) report(extra.span, { message: 'a chart has only rows and columns' });
  if (!rowAxis && at('=')) expected('`{` or `from`');
  const value = after('=', continued);
  const holder = forClass();
  if (rowAxis && holder) report(holder.span, { message: 'a chart has no reactions, so it is for no class' });
  const file = after('from', () =>
    dataSource('the path of a data file', rowAxis ? CHART_CLAUSES : ROW_CLAUSES),
  );
  if (rowAxis) {
    const rows = endsItem(peek()) ? [] : braced(chartLine);
    return {
      kind: 'chart',
      name: called,
      rowAxis,
      columnAxis: columnAxis ?? rowAxis,
      value,
      source: file,
      rows,
    };
  }
  const lines = file && endsItem(peek()) ? [] : braced(tableLine);
  const fields = lines.filter((line) => 'type' in line);
  return {
    kind: 'table',
    name: called,
    source: file,
    forClass: holder,
    fields,
    behaviour: lines.filter((line) => 'kind' in line),
    rows: lines.filter((line) => 'values' in line),
  };
});
