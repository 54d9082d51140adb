import { writeText, type DataSource, type Diagnostic, type Sources, type Text } from '@fray/parser';
import { createContext, type Context } from '../../context/context.ts';
import type { Files } from '../../files/files.ts';
import { openDataFile } from '../data-file.ts';
import { placesOfRows } from '../formats/json-path.ts';
import { parseJson } from '../formats/json.ts';
import { openFile, type Opened } from '../formats/open.ts';
import { attempt } from '../formats/unreadable.ts';
import { openWorkbook } from '../formats/workbook.ts';
import { withoutExtension } from '../levels/folder.ts';
import { isLdtk } from '../maps/ldtk.ts';
import { mapsIn } from '../maps/open-map.ts';
import { isTiledMap } from '../maps/tiled.ts';
import { suggestLevel } from './level.ts';
import { titleFor } from './names.ts';
import { suggestRows } from './rows.ts';

export interface ImportChoice {
  sheet?: string;
  at?: string;
  as?: 'units' | 'table' | 'level';
}

export interface Suggestion {
  /** Undefined if the file cannot be read. */
  text: string | undefined;
  diagnostics: Diagnostic[];
  sources: Sources;
}

/** Writes the declarations that would load a data file. `from` is the file that they are meant for. */
export function suggestDeclarations(
  from: string,
  file: string,
  files: Files,
  choice: ImportChoice,
): Suggestion {
  const context = createContext(from, files);
  const span = { file: from, start: 0, end: 0 };
  const textOf = (text: string | undefined): Text | undefined =>
    text === undefined ? undefined : { text, span };
  const given: DataSource = {
    path: { text: file, span },
    sheet: textOf(choice.sheet),
    at: textOf(choice.at),
    where: [],
    reading: [],
  };
  const text = attempt(context, span, () => {
    const opened = openFile(context, given.path);
    return opened && suggestFor(context, opened, given, choice.as);
  });
  const errors = context.diagnostics.filter(({ severity }) => severity === 'error');
  // The line that asks for the file has not been written yet.
  const diagnostics = errors.map((each) => (each.span?.file === from ? { ...each, span: undefined } : each));
  return { text: errors.length > 0 ? undefined : text, diagnostics, sources: context.sources };
}

function suggestFor(
  context: Context,
  opened: Opened,
  given: DataSource,
  as: ImportChoice['as'],
): string | undefined {
  const root = opened.format === 'json' ? parseJson(opened.file, opened.text) : undefined;
  const isMap =
    (root && (isLdtk(root) || isTiledMap(root))) ||
    (opened.format === 'xml' && /<map\s/.test(opened.text)) ||
    (opened.format === 'text' && /^[-\d\s,;]+$/.test(opened.text));
  const stem = withoutExtension(given.path.text.replace(/^.*[\\/]/s, ''));
  if (as ? as === 'level' : isMap) {
    const maps = mapsIn(context, opened, given, () => undefined, given.at ? 'one' : 'all');
    return suggestLevel(titleFor(stem), headOf(given), maps);
  }

  const { span } = given.path;
  const sheets =
    opened.format === 'zip' && !given.sheet ? openWorkbook(opened.file, opened.bytes).sheets : [];
  const places = root && !given.at ? placesOfRows(root).filter(({ path }) => path !== '') : [];
  const [first = given, ...others] = [
    ...sheets
      .filter(({ isHidden }) => !isHidden)
      .map(({ name }) => ({ ...given, sheet: { text: name, span } })),
    ...places.map(({ path }) => ({ ...given, at: { text: path, span } })),
  ];
  const file = openDataFile(context, first);
  const title = titleFor(
    (first.sheet ?? first.at)?.text.replace(/\.lines$/, '').replace(/^.*\./s, '') ?? stem,
  );
  const rows = file && suggestRows(file, title, headOf(first), as === 'level' ? undefined : as);
  const options = others
    .slice(0, 100)
    .map(({ sheet, at }) => `#   --${sheet ? 'sheet' : 'at'} ${writeText((sheet ?? at)?.text ?? '')}`);
  return rows && [rows, ...(options.length > 0 ? ['', '# The file has more:', ...options] : [])].join('\n');
}

function headOf({ path, sheet, at }: DataSource): string {
  return `from ${writeText(path.text)}${sheet ? ` sheet ${writeText(sheet.text)}` : ''}${at ? ` at ${writeText(at.text)}` : ''}`;
}
