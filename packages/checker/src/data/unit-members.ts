import type { UnitMember } from '@fray/parser';
import { quote } from '../context/context.ts';
import { ITEM, JOB } from '../types/types.ts';
import type { Attribute } from './attributes.ts';
import { nameAt, nameSpeller, splitList } from './cells.ts';
import { holdsOneValue } from './data-file.ts';
import { fold, type Row, type SheetCell } from './sheet.ts';
import type { UnitFile } from './unit-file.ts';

/** Turns a cell that holds no stat into the lines that a `unit` would have for it. */
export type MemberReader = (cell: SheetCell, row: Row) => UnitMember[] | undefined;

export function memberReader(file: UnitFile, attribute: Exclude<Attribute, { kind: 'field' }>): MemberReader {
  switch (attribute.kind) {
    case 'label':
      return (cell, row) => {
        const { span, text } = cell;
        const value = { kind: 'name', span, name: nameAt(span, text) } as const;
        return holdsOneValue(file, row, cell, quote(attribute.name))
          ? [{ kind: 'value', span, name: nameAt(span, attribute.name), value }]
          : undefined;
      };
    case 'glyph':
      return (cell, row) =>
        holdsOneValue(file, row, cell, 'the glyph')
          ? [{ kind: 'glyph', span: cell.span, text: cell }]
          : undefined;
    case 'job': {
      const spell = nameSpeller(file, JOB);
      return (cell, row) => {
        const job = fold(cell.text) === 'none' ? undefined : spell(cell, row);
        return job && [{ kind: 'job', span: cell.span, job }];
      };
    }
    case 'wears': {
      const spell = nameSpeller(file, ITEM);
      return (cell, row) => {
        const items = (cell.fault ? [cell] : splitList(cell)).flatMap((part) => spell(part, row) ?? []);
        return [{ kind: 'wears', span: cell.span, items }];
      };
    }
  }
}
