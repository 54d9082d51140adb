import type { SheetCell } from './sheet.ts';

const AMOUNT = String.raw`[-+−]?\d*[dD]\d+(?:\s*[-+−]\s*(?:\d*[dD])?\d+)*|\d+/\d+|[-+−]?\d+(?:[.,]\d+)*%?`;
const UNIT = String.raw`\p{L}[\p{L}./]*(?: [\p{L}./]+){0,2}|["'″′°]`;
/** `4+`, `30 ft.`, `135 (18d10+36)`, `30 ft., fly 60 ft.`. */
const REMARKED = new RegExp(
  String.raw`^(${AMOUNT})(?:\+\+?|\*|\s*(${UNIT})(?:[,;]\s*\p{L}.*)?)?\s*(?:\([^()]*\))?$`,
  'su',
);
/** These change the number before them, or join it to another. */
const NO_UNIT =
  /^([kKMBde]|bn|mil|mio|hundred|thousand|million|billion|dozen|[万千億亿])\.?$|\b(to|or|and|mod|plus|minus|per)\b/;

/** The number or dice that a cell starts with, if only a unit or a remark follows. */
export function splitAtRemark(cell: SheetCell): { amount: SheetCell; unit: string } | undefined {
  const [, text, unit = ''] = (cell.text.length <= 200 && REMARKED.exec(cell.text)) || [];
  if (text === undefined || text === cell.text || NO_UNIT.test(unit)) return undefined;
  const { start, end } = cell.span;
  const span = end - start === cell.text.length ? { ...cell.span, end: start + text.length } : cell.span;
  return { amount: { text, span }, unit: unit.trim() };
}

/** `1/4` and `3/2`, but not `38/38` or `12/7`, which are more likely two values. */
export function fractionIn(text: string): number | undefined {
  const [top, bottom] = pairIn(text) ?? [0, 0];
  const isReduced = ![2, 3, 5, 7].some((prime) => top % prime === 0 && bottom % prime === 0);
  return bottom > 1 && (top === 1 || (top <= 10 && bottom <= 10 && isReduced)) ? top / bottom : undefined;
}

export function pairIn(text: string): [number, number] | undefined {
  const [, first, second] = /^(\d+)\s*\/\s*(\d+)$/.exec(text) ?? [];
  return first === undefined ? undefined : [Number(first), Number(second)];
}

const DICE = /(?<![\p{L}\p{N}_".])(\d*)d(\d+|%)(?:(kh|kl|k|dl|dh)(\d*)|(!!?))?(?![\p{L}\p{N}_"=])/giu;

/** Dice as dice rollers write them, such as `D6`, `4d6kh3` and `2d6!`, in the language's own words. */
export function diceAsCode(text: string, isName: (word: string) => boolean = () => false): string {
  return text
    .replaceAll('−', '-')
    .replace(DICE, (whole, count: string, sides: string, keep?: string, amount?: string, bang?: string) => {
      if (isName(whole)) return whole;
      const dice = `${count}d${sides === '%' ? 100 : sides}`;
      if (bang) return `${dice}.${bang === '!' ? 'exploding' : 'compounding'}()`;
      if (!keep) return dice;
      const named = Number(amount || 1);
      const kept = /^k/i.test(keep) ? named : Number(count || 1) - named;
      return `${dice}.${/^(kl|dh)$/i.test(keep) ? 'lowest' : 'highest'}(${kept})`;
    });
}
