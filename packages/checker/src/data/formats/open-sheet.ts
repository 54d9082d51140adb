import type { DataSource } from '@fray/parser';
import { quote, type Context } from '../../context/context.ts';
import type { Sheet } from '../sheet.ts';
import { readCsv } from './csv.ts';
import { jsonSheet } from './json-sheet.ts';
import { parseJson } from './json.ts';
import { otherFormat, READ_FORMATS, type Opened } from './open.ts';
import { Unreadable } from './unreadable.ts';
import { workbookSheet } from './workbook.ts';

export type SheetChoice = Pick<DataSource, 'path' | 'sheet' | 'at'>;

/** The cells of a file in any format. */
export function sheetOf(context: Context, opened: Opened, source: SheetChoice): Sheet {
  const { file } = opened;
  refuseStrayClauses(opened, source);
  switch (opened.format) {
    case 'zip':
      return workbookSheet(context, file, opened.bytes, source);
    case 'json':
      return jsonSheet(context, parseJson(file, opened.text), source.at);
    case 'xml':
      throw /<map\s/.test(opened.text.slice(0, 1000))
        ? new Unreadable(`${quote(file)} is a Tiled map`, { hint: 'A map is read with `level Name from`.' })
        : new Unreadable(`${quote(file)} is XML or HTML, which is not read`, { hint: READ_FORMATS });
    case 'text': {
      const other = otherFormat(file);
      if (other)
        throw new Unreadable(`${quote(file)} is ${other}, which is not read`, { hint: READ_FORMATS });
      return readCsv(file, opened.text);
    }
  }
}

export function refuseStrayClauses({ file, format }: Opened, { sheet, at }: SheetChoice): void {
  if (sheet && format !== 'zip') {
    throw new Unreadable(`${quote(file)} is not a workbook, so it has no sheets`, {
      span: sheet.span,
      hint: format === 'json' ? 'A part of a JSON file is chosen with `at`.' : undefined,
    });
  }
  if (at && format !== 'json') {
    throw new Unreadable(`\`at\` chooses a part of a JSON file, and ${quote(file)} is not one`, {
      span: at.span,
      hint: format === 'zip' ? 'A sheet of a workbook is chosen with `sheet`.' : undefined,
    });
  }
}
