import type { TextColumn } from '@fray/tables';
import type { AnswerStyles } from '../answers/figures.ts';
import type { Styles } from '../overview/style.ts';
import { table } from './blocks.ts';
import { markup, type Content } from './markup.ts';

// An answer is worded once, for the terminal. Here its styles leave marks, which users' text cannot hold since it is
// made printable, and the marks become HTML.

const [OPEN, CLOSE, TABLE] = ['\u0001', '\u0002', '\u0003'];
const STYLES = ['bold', 'dim', 'cyan', 'green', 'red', 'yellow'] as const;

function styled(text: string): Content {
  const { source } = markup`${text}`;
  const opened = STYLES.reduce(
    (html, name, at) => html.replaceAll(OPEN + at, `<span class="${name}">`),
    source,
  );
  return { source: opened.replaceAll(CLOSE, '</span>') };
}

/** What a text renderer says, as HTML with real tables. */
export function answerHtml(render: (styles: Styles & AnswerStyles) => string): string {
  const tables: Content[] = [];
  const marks = STYLES.map((name, at) => [
    name,
    (text: string) => text.replace(/.+/g, (line) => OPEN + at + line + CLOSE),
  ]);
  const keepTable = (columns: readonly TextColumn[], rows: readonly (readonly string[])[]): string => {
    const shown = columns.map(({ title, align }, at) => ({
      title: title.replaceAll('\n', ' '),
      text: align !== 'right',
      cell: (row: readonly string[]) => styled(row[at] ?? ''),
    }));
    return TABLE + (tables.push(table(rows, shown)) - 1);
  };
  const text = render({ ...Object.fromEntries(marks), table: keepTable });
  const blocks = text.split('\n').map((line) => {
    const [, position] = line.split(TABLE);
    if (position !== undefined) return tables[parseInt(position)];
    const isHeading = line.startsWith(OPEN + STYLES.indexOf('bold'));
    return (
      line.trim() !== '' && markup`<p${isHeading && markup` class="heading"`}>${styled(line.trim())}</p>`
    );
  });
  return markup`${blocks}`.source;
}
