import type * as S from '@fray/parser';
import { quote, report, type Context } from '../context/context.ts';
import { declareItem, declareJob, declareStatus } from '../declarations/attachments.ts';
import { declareTable } from '../declarations/enumerations.ts';
import type { Enumeration } from '../program/index.ts';
import { NUMBER } from '../types/types.ts';
import { cellReader, nameAt } from './cells.ts';
import { holdsOneValue, type DataFile } from './data-file.ts';
import { noteKeys } from './row-names.ts';
import { fold, isBlank, looseLookup, type Row, type SheetCell } from './sheet.ts';
import { mapSyntax } from './syntax-copy.ts';
import { openTable, rowsOf } from './tables.ts';

/** `own` is the column that holds the thing itself. `clauses` are columns for what `row.name` cannot stand in. */
const KINDS = {
  items: { own: 'item', type: 'Item', clauses: ['takes', 'value'] },
  statuses: { own: 'status', type: 'Status', clauses: [] },
  jobs: { own: 'job', type: 'Job', clauses: ['primary'] },
} as const;

/** Declares a table, and for each of its rows an item, status or job, in whose members `row` is that row. */
export function declareAttachmentRows(context: Context, syntax: S.AttachmentsDeclaration): void {
  const { name, source, span, fields } = syntax;
  const { own, type, clauses } = KINDS[syntax.kind];
  const nowhere = { ...span, end: span.start };
  const itself: S.TableField = {
    span: nowhere,
    name: nameAt(nowhere, own),
    type: { kind: 'named', span: nowhere, name: nameAt(nowhere, type) },
  };
  const declaration: S.TableDeclaration = {
    kind: 'table',
    span,
    name,
    source,
    fields: [...fields, itself],
    rows: [],
    behaviour: [],
  };

  declareTable(context, declaration, (_context, _declaration, table: Enumeration) => {
    const opened = openTable(
      context,
      declaration,
      table.columns.filter((column) => column.name !== own),
      [...clauses],
    );
    if (!opened) return [];
    noteKeys(opened.file, opened.entries, own);
    const declareRow = rowDeclarer(opened.file, syntax);
    for (const { row, name: cell } of opened.entries) declareRow(row, nameAt(cell.span, cell.text));
    return rowsOf(opened, table, (row) => [
      {
        kind: 'value',
        span: row.span,
        name: itself.name,
        value: { kind: 'name', name: row, span: row.span },
      },
    ]);
  });
}

function rowDeclarer(file: DataFile, syntax: S.AttachmentsDeclaration): (row: Row, name: S.Name) => void {
  const { context } = file;
  const headings = file.header?.cells.map(({ text }) => fold(text)) ?? [];
  const cellOf = (row: Row, heading: string): SheetCell[] => {
    const cell = row.cells[headings.indexOf(heading)];
    return cell && !isBlank(cell) && holdsOneValue(file, row, cell, quote(heading)) ? [cell] : [];
  };
  const readValue = cellReader(file, NUMBER, '`value`');

  return (row, name) => {
    const head = { span: row.span, name, forClass: syntax.source.className };
    const forRow = <Member>(members: Member[]): Member[] => withRow(context, members, syntax.name, name);
    if (syntax.kind === 'statuses') {
      declareStatus(context, { ...head, kind: 'status', parameters: [], members: forRow(syntax.members) });
    } else if (syntax.kind === 'jobs') {
      const primary = cellOf(row, 'primary').map(
        ({ span, text }) =>
          ({ kind: 'primary', span, stat: looseName(span, text, () => statsOf(context)) }) as const,
      );
      declareJob(context, { ...head, kind: 'job', members: [...forRow(syntax.members), ...primary] });
    } else {
      const takes = cellOf(row, 'takes').map((cell) => takesOf(context, cell));
      const worth = cellOf(row, 'value').map(
        (cell) =>
          ({
            kind: 'worth',
            span: cell.span,
            value: readValue(cell, row) ?? { kind: 'missing', span: cell.span },
          }) as const,
      );
      declareItem(context, {
        ...head,
        kind: 'item',
        members: [...forRow(syntax.members), ...takes, ...worth],
      });
    }
  };
}

/** `hand` or `2 x hand`. */
function takesOf(context: Context, { text, span }: SheetCell): S.TakesMember {
  const [, count, slot = text] = /^(\d+)\s*[x×]?\s+(.+)$/i.exec(text) ?? [];
  return {
    kind: 'takes',
    span,
    count: count === undefined ? undefined : { kind: 'number', value: Number(count), percent: false, span },
    slot: looseName(span, slot, () => context.ledger.slots),
  };
}

function statsOf(context: Context): { name: string }[] {
  return context.program.classes.flatMap(({ fields }) => fields);
}

/** The classes have no members yet, so the declared spelling is looked up when the name is used. */
function looseName(span: S.Span, written: string, declared: () => { name: string }[]): S.Name {
  return {
    span,
    quoted: true,
    get text() {
      return (
        looseLookup(new Map(declared().map((each) => [each.name, each])).values())(written)?.name ?? written
      );
    },
  };
}

/** The members with `Table."Name"` in place of each `row`. */
function withRow<Member>(context: Context, members: Member[], table: S.Name, name: S.Name): Member[] {
  const isRow = (node: object): node is S.Name =>
    'quoted' in node && !node.quoted && 'text' in node && node.text === 'row';
  return mapSyntax(members, (node, parent): object | undefined => {
    if ('start' in node) return node;
    if (isRow(node) && !(parent && 'object' in parent))
      report(context, node.span, '`row` is the row of the file here, so nothing else can have that name');
    if (!('kind' in node && node.kind === 'name' && 'name' in node && isRow(node.name as object)))
      return undefined;
    const { span } = node.name as S.Name;
    return {
      kind: 'member',
      span,
      object: { kind: 'name', span, name: { ...table, span } },
      name: { ...name, span },
      optional: false,
    } satisfies S.Expression;
  });
}
