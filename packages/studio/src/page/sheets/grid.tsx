import { withCommas } from '@fray/abi';
import { cellName } from '@fray/parser';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { pastedCells } from '../../project/csv-sheet.ts';

/** A page holds about so many cells. */
const PAGE_CELLS = 1500;
const MOST_COLUMNS = 150;
const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Enter: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export interface GridProps {
  name: string;
  rows: readonly (readonly string[])[];
  /** Absent where the sheet can only be read. */
  edit?: { write(row: number, column: number, block: string[][]): void; remove(row: number): void };
}

/** One stop for the Tab key. The arrows move between cells, and an empty row and column wait at the edges. */
export function Grid({ name, rows, edit }: GridProps): VNode {
  const table = useRef<HTMLTableElement>(null);
  const [{ query, page }, setView] = useState({ query: '', page: 0 });
  const [active, setActive] = useState({ row: 0, column: 0 });
  const spare = Number(edit !== undefined);
  const allColumns = rows.reduce((widest, cells) => Math.max(widest, cells.length), 0) + spare;
  const columns = [...Array(Math.min(allColumns, MOST_COLUMNS)).keys()];
  const matches = (row: number): boolean =>
    row === active.row ||
    (rows[row]?.some((cell) => cell.toLowerCase().includes(query.toLowerCase())) ?? true);
  const body = [...Array(rows.length + spare).keys()].slice(1).filter((row) => query === '' || matches(row));
  const pageRows = Math.max(10, Math.floor(PAGE_CELLS / Math.max(1, columns.length)));
  const pages = Math.ceil(body.length / pageRows);
  const shown = [0, ...body.slice(page * pageRows, (page + 1) * pageRows)];
  const stop = shown.includes(active.row) ? active : { row: 0, column: 0 };
  const widths = columns.map((column) =>
    Math.min(28, Math.max(3, ...shown.map((row) => rows[row]?.[column]?.length ?? 0))),
  );

  const move = (event: KeyboardEvent, row: number, column: number): void => {
    const [down, across] = STEPS[event.key] ?? [];
    const { selectionStart, selectionEnd, value } = event.target as HTMLInputElement;
    const isAtEdge = across === 0 || (across === -1 ? selectionStart === 0 : selectionEnd === value.length);
    if (down === undefined || across === undefined || !isAtEdge || event.shiftKey) return;
    event.preventDefault();
    const cells = table.current?.rows[shown.indexOf(row) + down]?.querySelectorAll('input');
    cells?.[column + across]?.select();
  };
  const paste = (event: ClipboardEvent, row: number, column: number): void => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (!edit || !/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    // The block goes into the rows that follow in the file, so all of them must be in sight.
    setView({ query: '', page: Math.floor(Math.max(0, row - 1) / pageRows) });
    edit.write(row, column, pastedCells(text));
  };
  return (
    <>
      <div class="row">
        <input
          type="search"
          aria-label="Find a row"
          placeholder="Find a row"
          value={query}
          onInput={({ currentTarget }) => (
            setView({ query: currentTarget.value, page: 0 }),
            setActive({ row: 0, column: 0 })
          )}
        />
        {pages > 1 && (
          <>
            <button
              type="button"
              class="small"
              disabled={page === 0}
              onClick={() => setView({ query, page: page - 1 })}
            >
              Earlier
            </button>
            <span class="faint">
              Page {page + 1} of {withCommas(pages)}
            </span>
            <button
              type="button"
              class="small"
              disabled={page + 1 >= pages}
              onClick={() => setView({ query, page: page + 1 })}
            >
              Later
            </button>
          </>
        )}
        {edit && active.row > 0 && active.row < rows.length && (
          <button type="button" class="small" onClick={() => edit.remove(active.row)}>
            Remove row {active.row + 1}
          </button>
        )}
        {allColumns > MOST_COLUMNS && (
          <span class="faint">
            The first {MOST_COLUMNS} of {withCommas(allColumns)} columns.
          </span>
        )}
      </div>
      <div class="grid">
        <table ref={table} aria-label={name}>
          <tbody>
            {shown.map((row) => (
              <tr key={row}>
                <th scope="row">{row + 1}</th>
                {columns.map((column) => {
                  const value = rows[row]?.[column] ?? '';
                  const heading = row > 0 && rows[0]?.[column];
                  return (
                    <td>
                      <input
                        aria-label={
                          cellName({ line: row + 1, column: column + 1 }) + (heading ? `, ${heading}` : '')
                        }
                        class={/^\s*[-+]?[\d.,]+%?\s*$/.test(value) ? 'number' : undefined}
                        style={{ minWidth: `calc(${widths[column]}ch + 26px)` }}
                        value={value}
                        // A field of one line would drop the cell's line breaks.
                        readOnly={!edit || /[\r\n]/.test(value)}
                        tabIndex={row === stop.row && column === stop.column ? 0 : -1}
                        onFocus={() => setActive({ row, column })}
                        onInput={({ currentTarget }) => edit?.write(row, column, [[currentTarget.value]])}
                        onKeyDown={(event) => move(event, row, column)}
                        onPaste={(event) => paste(event, row, column)}
                      />
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
