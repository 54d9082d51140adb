import { sheetSourceName, splitSheetSource, writeText } from '@fray/parser';
import { dirname, join } from 'pathe';
import { didYouMean, listed, quote, type Context } from '../../context/context.ts';
import { looseLookup, type Sheet } from '../sheet.ts';
import { readCellFormats, type CellFormat } from './cell-formats.ts';
import type { SheetChoice } from './open-sheet.ts';
import { READ_FORMATS, SAVE_AS_WORKBOOK } from './open.ts';
import { layOut } from './sheet-text.ts';
import { Unreadable } from './unreadable.ts';
import { readCells, readSharedStrings } from './worksheet.ts';
import { xmlStream, type XmlHooks } from './xml.ts';
import { openZip, type Zip } from './zip.ts';

/** Runs the hooks over one XML part of a workbook. */
export type PartReader = (hooks: XmlHooks) => void;

export interface Workbook {
  file: string;
  sheets: { name: string; isHidden: boolean; read: PartReader }[];
  strings: string[];
  formats: CellFormat[];
  /** A script wrote it, and left its formulas for the spreadsheet to work out. */
  awaitsCalculation: boolean;
}

const OTHER_ZIPS: [part: string, name: string, hint: string][] = [
  ['xl/workbook.bin', 'a binary Excel workbook', SAVE_AS_WORKBOOK],
  ['content.xml', 'an OpenDocument file', SAVE_AS_WORKBOOK],
  ['index/document.iwa', 'a Numbers document', 'Export it to Excel, or as CSV.'],
  ['word/document.xml', 'a Word document', READ_FORMATS],
];

export function workbookSheet(context: Context, file: string, bytes: Uint8Array, source: SheetChoice): Sheet {
  const book = context.ledger.data.workbooks.get(file) ?? openWorkbook(file, bytes);
  context.ledger.data.workbooks.set(file, book);
  const { name, read } = chooseSheet(context, book, source);
  const sourceName = sheetSourceName(file, name);
  const { text, rows } = layOut(sourceName, readCells(book, sourceName, read));
  context.sources.set(sourceName, text);
  context.ledger.data.sheetRequests.set(sourceName, (source.sheet ?? source.path).span);
  return { format: 'workbook', separator: '', rows };
}

function chooseSheet(
  context: Context,
  { file, sheets }: Workbook,
  { sheet }: SheetChoice,
): Workbook['sheets'][number] {
  const shown = sheets.filter(({ isHidden }) => !isHidden);
  const chosen = sheet ? looseLookup(sheets)(sheet.text) : shown.length === 1 ? shown[0] : undefined;
  if (chosen) return chosen;
  const choices = sheets.map(({ name }) => quote(`sheet ${writeText(name)}`));
  // Every sheet is named, since the one that is wanted may be the last.
  const hint = `Say which, after the file's path: ${choices.length > 8 ? choices.slice(0, 100).join(', ') : listed(choices, 'or')}.`;
  if (sheets.length === 0) throw new Unreadable(`${quote(file)} has no sheet of cells`);
  if (!sheet) throw new Unreadable(`${quote(file)} has ${sheets.length} sheets`, { hint });
  throw new Unreadable(`${quote(file)} has no sheet ${quote(sheet.text)}`, {
    span: sheet.span,
    label: didYouMean(context, sheet.text, () => sheets.map(({ name }) => name)),
    hint,
  });
}

export function openWorkbook(file: string, bytes: Uint8Array): Workbook {
  const zip = openZip(file, bytes);
  refuseOtherZips(file, zip);
  const reader =
    (part: string): PartReader =>
    (hooks) => {
      const [stream, decoder] = [xmlStream(file, hooks), new TextDecoder()];
      zip.unpack(part, (piece) => stream.write(decoder.decode(piece, { stream: true })));
      stream.end();
    };
  const main = linksOf('', reader).find(({ type }) => type === 'officeDocument')?.part ?? 'xl/workbook.xml';
  const links = linksOf(main, reader);
  const linksById = new Map(links.map((link) => [link.id, link]));
  const book: Workbook = { file, sheets: [], strings: [], formats: [], awaitsCalculation: false };
  reader(main)({
    open(element, attributes) {
      if (element === 'calcPr') book.awaitsCalculation = /^(1|true)$/.test(attributes().fullCalcOnLoad ?? '');
      if (element !== 'sheet') return;
      const { name = '', state = 'visible', ...others } = attributes();
      const link = linksById.get(Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1]);
      if (link?.type === 'worksheet')
        book.sheets.push({
          name: name.normalize('NFC'),
          isHidden: state !== 'visible',
          read: reader(link.part),
        });
    },
  });
  const [strings, styles] = ['sharedStrings', 'styles'].map((wanted) =>
    links.find(({ type }) => type === wanted),
  );
  if (strings && zip.names.has(strings.part)) book.strings = readSharedStrings(reader(strings.part));
  if (styles) book.formats = readCellFormats(reader(styles.part));
  return book;
}

function refuseOtherZips(file: string, { names }: Zip): void {
  const [, name, hint] = OTHER_ZIPS.find(([part]) => names.has(part)) ?? [];
  if (name) throw new Unreadable(`${quote(file)} is ${name}, which is not read`, { hint });
  if (!names.has('_rels/.rels'))
    throw new Unreadable(`${quote(file)} is a zip archive, not a workbook`, { hint: 'Unpack it first.' });
  if (!splitSheetSource(sheetSourceName(file, 'any')))
    throw new Unreadable(`${quote(file)} is a workbook under another name`, {
      hint: 'End its name in `.xlsx`.',
    });
}

/** The other parts that a part refers to. Links that lead out of the file are left alone. */
function linksOf(
  part: string,
  reader: (part: string) => PartReader,
): { id?: string; type: string; part: string }[] {
  const links: ReturnType<typeof linksOf> = [];
  const folder = dirname(`/${part}`);
  reader(`/${part}`.replace(/[^/]*$/, '_rels/$&.rels').slice(1))({
    open(element, attributes) {
      const { Id, Type = '', Target = '', TargetMode } = attributes();
      if (element !== 'Relationship' || TargetMode === 'External') return;
      const path = Target.startsWith('/') ? Target : join(folder, Target);
      links.push({ id: Id, type: Type.slice(Type.lastIndexOf('/') + 1), part: path.slice(1).toLowerCase() });
    },
  });
  return links;
}
