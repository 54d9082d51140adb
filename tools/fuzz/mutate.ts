import { parse, sourceTokens, type SourceToken, type Span } from '@fray/parser';

/** A whole number below `bound`. */
export type Random = (bound: number) => number;

interface Piece {
  start: number;
  end: number;
  text: string;
}

interface Item extends Piece {
  /** The kind of declaration that holds it, or `block` or `file`. */
  home: string;
}

/** A file, cut up in the ways that mutations need. */
export interface Specimen {
  text: string;
  tokens: SourceToken[];
  lines: Piece[];
  expressions: Piece[];
  /** Statements, members and declarations. */
  items: Item[];
}

export interface Edit {
  start: number;
  end: number;
  text: string;
}

const expressionKinds =
  /^(?:number|dice|boolean|none|self|name|range|unary|binary|is|as|member|call|index|what_if)$/;

export function dissect(file: string, text: string): Specimen {
  const lines = [...text.matchAll(/.*\n?/g)].map((line) => ({
    start: line.index,
    end: line.index + line[0].length,
    text: line[0],
  }));
  if (!file.endsWith('.fray')) return { text, tokens: [], lines, expressions: [], items: [] };

  const tokens = sourceTokens(file, text).tokens.filter(({ role }) => role !== 'comment');
  const itemStarts = new Set(tokens.filter(({ startsItem }) => startsItem).map(({ start }) => start));
  const specimen: Specimen = { text, tokens, lines, expressions: [], items: [] };
  const visit = (node: unknown, home: string): void => {
    if (typeof node !== 'object' || node === null) return;
    const { kind, span } = node as { kind?: string; span?: Span };
    if (kind !== undefined && span) {
      const piece = { start: span.start, end: span.end, text: text.slice(span.start, span.end) };
      if (itemStarts.delete(span.start)) specimen.items.push({ ...piece, home });
      else if (expressionKinds.test(kind)) specimen.expressions.push(piece);
    }
    for (const child of Object.values(node)) visit(child, 'statements' in node ? 'block' : (kind ?? home));
  };
  visit(parse(file, text).tree.declarations, 'file');
  return specimen;
}

const awkwardValues =
  `0 -1 0.5 1e9 2147483648 9007199254740993 1e308 -1e308 1e-320 100% 0% 1/0 d1 999999d999999 none true false self
  [] [1,2] 1..0 1..1e9 units teams fallen directions rounds winner north "" __proto__ constructor default Unit Team units.first()`.split(
    /\s+/,
  );

/** `$` is what was there, and `@` something else from the file. */
const expressionWraps = [
  ...[
    '-($)',
    'not ($)',
    '($) + (@)',
    '($) / (@)',
    '($) mod (@)',
    '($) ?? (@)',
    '($) == (@)',
    '($) and (@)',
    '($) in [@]',
  ],
  ...[
    '[$].first()',
    '[$, @].random()',
    '[$][0]',
    '($).count()',
    '($).reversed()',
    '($).take(@)',
    '($).sort_by(q => @)',
  ],
  ...[
    '($).where(q => chance(50%))',
    '(1..3).sum(q => $)',
    '(if chance(50%) then $ else @)',
    '(if true then $ else $)',
  ],
  ...[
    'what_if { $ }',
    '(match d4 { 1..2 => $; else => $ })',
    'max($, @)',
    'roll(0..($))',
    'floor($)',
    'pow($, @)',
    '($)?.hp',
  ],
];

const statementWraps = [
  ...[
    'if chance(50%) { $ }',
    'if false { $ } else { return }',
    'repeat 2 { $; break }',
    'while true { $; continue }',
  ],
  ...[
    'for q in units { $ }',
    'together { $ }',
    'randomly { 1 { $ }; 0 { @ } }',
    'let q = what_if { $; 1 }',
    'turn(self) { $ }',
  ],
  ...['match d4 { 1 => { $ }; else => { @ } }', '$; $', '$; @', '@; $', 'return; $', 'restart; $'],
];

const operatorFamilies = [
  ['+', '-', '*', '/', 'mod', '..', '??'],
  ['==', '!=', '<', '<=', '>', '>=', 'in'],
  ['=', '+=', '-=', '*=', '/='],
  ['and', 'or'],
  ['.', '?.'],
  ['stat', 'var', 'formula', 'pool', 'life', 'let'],
];

const awkwardCharacters = [...'{}()[]"\\,;.#\n\r\t\0%@-“\u00a0\u202e\ufeffé戦😀', '"""', '\ud800', '{{'];

/** One change. Most keep the text parsing, so that they reach the checker and the compiler. */
export function mutate(specimen: Specimen, donor: Specimen, random: Random): Edit {
  const pick = <T>(list: readonly T[]): T | undefined => list[random(list.length)];
  const replace = (piece: Piece | undefined, text: (old: string) => string | undefined): Edit | undefined =>
    piece && { start: piece.start, end: piece.end, text: text(piece.text) ?? '' };
  const wrap = (pieces: Piece[], wraps: string[]): Edit | undefined =>
    replace(pick(pieces), (old) =>
      pick(wraps)?.replace(/[$@]/g, (mark) => (mark === '$' ? old : (pick(pieces)?.text ?? ''))),
    );
  const { text, tokens, lines, expressions, items } = specimen;
  const names = tokens.filter(({ role }) => role === 'name');
  const familyOf = (written: string): string[] =>
    operatorFamilies.find((family) => family.includes(written)) ?? [];
  const item = pick(items);
  const alike = (others: Item[]): string =>
    pick(others.filter(({ home }) => home === item?.home))?.text ?? '';
  const place = random(text.length + 1);

  const byCharacter = (): Edit => ({
    start: place,
    end: place + random(3),
    text: pick(awkwardCharacters) ?? '',
  });
  const mutations: (() => Edit | undefined)[] = [
    byCharacter,
    () => ({ start: place, end: random(4) === 0 ? text.length : place + random(20), text: '' }),
    () => replace(pick(lines), (old) => pick(['', old + old, pick(lines)?.text, pick(donor.lines)?.text])),
    () => replace(pick(tokens), (old) => pick(['', `${old} ${old}`, pick(donor.tokens)?.text])),
    () =>
      replace(pick(tokens.filter((token) => familyOf(token.text).length > 0)), (old) => pick(familyOf(old))),
    () => replace(pick(names), () => pick(names)?.text),
    () => replace(pick(expressions), () => pick(expressions)?.text),
    () => replace(pick(expressions), () => pick(awkwardValues)),
    () => wrap(expressions, expressionWraps),
    () =>
      wrap(
        items.filter(({ home }) => home === 'block'),
        statementWraps,
      ),
    () => replace(item, (old) => pick(['', alike(items), `${old}\n${alike(items)}`])),
    () => replace(item, (old) => `${old}\n${alike(donor.items)}`),
  ];
  const inData = (): Edit | undefined => {
    const cell = pick([...text.matchAll(/[^,;\r\n]+/g)]);
    return cell && { start: cell.index, end: cell.index + cell[0].length, text: pick(awkwardValues) ?? '' };
  };
  return pick(tokens.length > 0 ? mutations : [...mutations.slice(0, 3), inData])?.() ?? byCharacter();
}

export function applyEdit(text: string, edit: Edit): string {
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}
