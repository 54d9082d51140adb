import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { signal } from '@preact/signals';
import { csvSheet, type CsvSheet } from '../../project/csv-sheet.ts';
import { isSheet } from '../../project/paths.ts';
import type { LevelOutline } from '../../worker/jobs/outline.ts';
import { FileButton } from '../parts/file-button.tsx';
import type { Session } from '../state/session.ts';
import { decodedOf, textFile } from '../state/text-file.ts';
import { Grid } from './grid.tsx';
import { Painter } from './painter.tsx';

/** The grid reads the whole file at each key. */
const MOST_EDITED_CHARACTERS = 400_000;
const MOST_UNDONE = 100;

type Edit = (path: string, text: string, joinsLast?: boolean) => void;
type Item = { key: string; title: string; show(edit: Edit): VNode };

const chosen = signal('');

function sheetIn(text: string): CsvSheet | undefined {
  try {
    return text.length <= MOST_EDITED_CHARACTERS ? csvSheet(text) : undefined;
  } catch {
    return undefined;
  }
}

function AsText({ session, file, why }: { session: Session; file: string; why: string }): VNode {
  return (
    <p class="empty">
      {why}{' '}
      <button type="button" class="link" onClick={() => session.showInRules({ file })}>
        Open it as text
      </button>
    </p>
  );
}

function CsvGrid({ session, path, edit }: { session: Session; path: string; edit: Edit }): VNode {
  const { exact } = textFile(session.workspace, path);
  const sheet = useMemo(() => sheetIn(exact), [exact]);
  const [lastCell, setLastCell] = useState('');
  if (!sheet) {
    const why =
      exact.length > MOST_EDITED_CHARACTERS
        ? 'This sheet is too large for the grid. Its numbers are still knobs.'
        : 'A quote in this file is never closed.';
    return <AsText session={session} file={path} why={why} />;
  }
  const write = (row: number, column: number, block: string[][]): void => {
    const cell = block.flat().length === 1 ? `${row} ${column}` : '';
    edit(path, sheet.withCells(row, column, block), cell !== '' && cell === lastCell);
    setLastCell(cell);
  };
  return (
    <Grid
      name={path}
      rows={sheet.rows}
      edit={{ write, remove: (row) => edit(path, sheet.withoutRow(row)) }}
    />
  );
}

function Level({ session, level, edit }: { session: Session; level: LevelOutline; edit: Edit }): VNode {
  const [outline, { file, drawing }] = [session.outline.value.value, level];
  if (!outline?.files.has(file)) return <p class="empty">This level belongs to a bundled ruleset.</p>;
  if (!drawing)
    return (
      <p class="empty">
        This level comes from {file}. Change it in its own editor, and it shows here at once.
      </p>
    );
  // The outline may be from before the last strokes. It still says where the map is, while the text around is the same.
  const [checked, { exact }] = [decodedOf(outline.files.get(file)).exact, textFile(session.workspace, file)];
  const [before, after] = [checked.slice(0, drawing.span.start), checked.slice(drawing.span.end)];
  if (!exact.startsWith(before) || !exact.endsWith(after))
    return (
      <AsText
        session={session}
        file={file}
        why={`${file} has changed, and this waits for it to be free of errors.`}
      />
    );
  const text = exact.slice(before.length, exact.length - after.length);
  return (
    <Painter
      outline={outline}
      level={{ ...level, drawing }}
      text={text}
      onChange={(map, isSameStroke) => edit(file, before + map + after, isSameStroke)}
    />
  );
}

function itemsOf(session: Session): [group: string, items: Item[]][] {
  const { levels = [], workbookSheets = [] } = session.outline.value.value ?? {};
  const files = [...session.workspace.files.value.keys()].filter(isSheet).sort();
  const workbook = (name: string, text: string): VNode => (
    <>
      <p class="faint">
        A workbook is changed in its own program
        {session.disk ? ', and shows here when it is saved' : ', and dropped here again'}.
      </p>
      <Grid key={name} name={name} rows={text.split('\n').map((line) => line.split('\t'))} />
    </>
  );
  return [
    [
      'Sheets',
      files.map((path) => ({
        key: path,
        title: path,
        show: (edit) => <CsvGrid key={path} session={session} path={path} edit={edit} />,
      })),
    ],
    [
      'Workbooks',
      [...workbookSheets].map(([name, text]) => ({
        key: name,
        title: name,
        show: () => workbook(name, text),
      })),
    ],
    [
      'Levels',
      levels.map((level, at) => ({
        key: `level ${at}`,
        title: level.name,
        show: (edit) => <Level key={at} session={session} level={level} edit={edit} />,
      })),
    ],
  ];
}

export function SheetsScreen({
  session,
  onImport,
}: {
  session: Session;
  onImport(files: File[]): void;
}): VNode {
  const [undone, setUndone] = useState<{ path: string; before: string; after: string }[]>([]);
  const groups = itemsOf(session).filter(([, own]) => own.length > 0);
  const items = groups.flatMap(([, own]) => own);
  const item = items.find(({ key }) => key === chosen.value) ?? items[0];
  const last = undone.at(-1);
  const edit: Edit = (path, after, joinsLast = false) => {
    const { exact, writeExact } = textFile(session.workspace, path);
    const joins = joinsLast && last?.path === path && last.after === exact;
    setUndone([
      ...(joins ? undone.slice(0, -1) : undone.slice(-MOST_UNDONE)),
      { path, before: joins ? last.before : exact, after },
    ]);
    writeExact(after);
  };
  // Undoing must not take back a change from elsewhere.
  const canUndo = last !== undefined && textFile(session.workspace, last.path).exact === last.after;
  const undo = (): void => {
    if (!canUndo) return;
    textFile(session.workspace, last.path).writeExact(last.before);
    setUndone(undone.slice(0, -1));
  };
  const press = (event: KeyboardEvent): void => {
    if (event.key !== 'z' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    undo();
  };
  return (
    <div class="workbench" onKeyDown={press}>
      <div class="row spread">
        {item && (
          <select
            aria-label="Sheet or level"
            value={item.key}
            onChange={({ currentTarget }) => ((chosen.value = currentTarget.value), setUndone([]))}
          >
            {groups.map(([group, own]) => (
              <optgroup label={group}>
                {own.map(({ key, title }) => (
                  <option value={key}>{title}</option>
                ))}
              </optgroup>
            ))}
          </select>
        )}
        <div class="row">
          {item && (
            <button type="button" disabled={!canUndo} onClick={undo}>
              Undo
            </button>
          )}
          <FileButton label="Import a file" onFiles={onImport} />
        </div>
      </div>
      {item?.show(edit) ?? (
        <p class="empty">
          This game has no sheets or levels yet. Drop a CSV file, a workbook, JSON or a map from Tiled or LDtk
          anywhere on the page.
        </p>
      )}
    </div>
  );
}
