import type { PartReader } from './workbook.ts';

/** How a workbook shows a number, as far as that changes what it means. */
export type CellFormat = 'plain' | 'percent' | 'date';

/** The ids of the standard's own formats for dates and times, with those of East Asia and Thailand. */
const DATE_IDS = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
] as const;
const PERCENT_IDS = [9, 10, 67, 68];

/** By the number that a cell gives as its style. */
export function readCellFormats(read: PartReader): CellFormat[] {
  const codes = new Map<number, string>();
  const ids: number[] = [];
  let section = '';
  read({
    open(element, attributes) {
      if (element === 'numFmts' || element === 'cellXfs') section = element;
      else if (element === 'xf' && section === 'cellXfs') ids.push(Number(attributes().numFmtId ?? 0));
      else if (element === 'numFmt' && section === 'numFmts')
        codes.set(Number(attributes().numFmtId), attributes().formatCode ?? '');
    },
    close(element) {
      if (element === section) section = '';
    },
  });
  return ids.map((id) => formatOf(id, codes.get(id)));
}

function formatOf(id: number, code: string | undefined): CellFormat {
  if (code === undefined) {
    if (DATE_IDS.some(([first, last]) => id >= first && id <= last)) return 'date';
    return PERCENT_IDS.includes(id) ? 'percent' : 'plain';
  }
  // Quoted and escaped text, padding, colours and conditions show nothing of the number.
  const marks = code.slice(0, 255).replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi, '');
  return /[dmyhs]/i.test(marks) ? 'date' : marks.includes('%') ? 'percent' : 'plain';
}
