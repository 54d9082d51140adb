import { warn, type Context } from '../context/context.ts';
import { shown } from './data-file.ts';
import type { Sheet, SheetCell } from './sheet.ts';

/** What Windows-1252 makes of the bytes from 0x80 up. */
const UPPER_HALF = /[\u0080-\u00ff€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]/g;
const SAMPLED_ROWS = 200;

/** A Cyrillic or East Asian code page is read as Windows-1252, in which its words are mostly accents and signs. */
export function warnOfOtherCodePage(context: Context, { format, rows }: Sheet): void {
  if (format === 'workbook') return;
  const signsIn = ({ text }: SheetCell): number => text.match(UPPER_HALF)?.length ?? 0;
  const accented = rows
    .slice(0, SAMPLED_ROWS)
    .flatMap(({ cells }) => cells.filter((cell) => signsIn(cell) > 1));
  const garbled = accented.filter(
    (cell) => signsIn(cell) >= Math.max(3, cell.text.length / 2) && /\p{L}/u.test(cell.text),
  );
  const [first] = garbled;
  if (!first || garbled.length * 2 < accented.length) return;
  warn(context, first.span, `${shown(first)} looks like text in a code page that is not read`, {
    hint: 'If the names are not as you wrote them, save the sheet as CSV UTF-8 or as a workbook.',
  });
}
