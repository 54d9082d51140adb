import { strToU8, zipSync } from 'fflate';

/** A value, or a cell as a workbook stores it: its attributes and what is inside its element. */
export type TestCell = string | number | boolean | null | { attributes?: string; xml: string };

export function csvOf(rows: TestCell[][]): string {
  const written = (cell: TestCell): string =>
    /[",\n]/.test(String(cell)) ? `"${String(cell).replaceAll('"', '""')}"` : String(cell ?? '');
  return rows.map((row) => row.map(written).join(',')).join('\n');
}

export function jsonOf([header = [], ...rows]: TestCell[][]): string {
  return JSON.stringify(
    rows.map((row) => Object.fromEntries(header.map((key, at) => [key, row[at]]))),
    undefined,
    1,
  );
}

export function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
}

/** Style 1 is a percentage and style 2 a date. `edit` may change the parts before they are packed. */
export function workbookOf(
  sheets: Record<string, TestCell[][]>,
  edit: (parts: Record<string, string>) => void = () => {},
): Uint8Array {
  const strings: string[] = [];
  const cellXml = (cell: TestCell, place: string): string => {
    if (cell === null) return '';
    if (typeof cell === 'object') return `<c r="${place}" ${cell.attributes ?? ''}>${cell.xml}</c>`;
    const [type, value] =
      typeof cell === 'string'
        ? ['s', strings.push(cell) - 1]
        : [typeof cell === 'boolean' ? 'b' : 'n', Number(cell)];
    return `<c r="${place}" t="${type}"><v>${value}</v></c>`;
  };
  const rowXml = (cells: TestCell[], at: number): string =>
    `<row r="${at + 1}">${cells.map((cell, column) => cellXml(cell, String.fromCharCode(65 + column) + (at + 1))).join('')}</row>`;
  const links = (...entries: [type: string, target: string][]): string =>
    `<Relationships>${entries.map(([type, target], at) => `<Relationship Id="r${at}" Type="types/${type}" Target="${target}"/>`).join('')}</Relationships>`;
  const names = Object.keys(sheets);
  const parts: Record<string, string> = {
    '_rels/.rels': links(['officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': `<workbook><sheets>${names.map((name, at) => `<sheet name="${escaped(name)}" r:id="r${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': links(
      ...names.map((_, at): [string, string] => ['worksheet', `sheet${at + 1}.xml`]),
      ['sharedStrings', 'strings.xml'],
      ['styles', 'styles.xml'],
    ),
    'xl/styles.xml':
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="16"/></cellXfs></styleSheet>',
  };
  for (const [at, rows] of Object.values(sheets).entries())
    parts[`xl/sheet${at + 1}.xml`] =
      `<worksheet><sheetData>${rows.map(rowXml).join('')}</sheetData></worksheet>`;
  parts['xl/strings.xml'] =
    `<sst>${strings.map((text) => `<si><t>${escaped(text)}</t></si>`).join('')}</sst>`;
  edit(parts);
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), {
    mtime: '2020-01-01',
  });
}
