import { writeName, writeText } from '@fray/parser';
import { memberNatives } from '../../code/built-ins.ts';
import { howMany } from '../../context/context.ts';
import { complain, type DataFile } from '../data-file.ts';
import { splitAtHeader } from '../header.ts';
import { looksNumeric } from '../numbers.ts';
import { fold, type Row } from '../sheet.ts';
import { seenColumns, whyLeftOut, type SeenColumn } from './columns.ts';
import { identifierFor } from './names.ts';

const LIFE = /^(base|max|stats?)?(hp|health|life|hitpoints|wounds)(max)?$/;
/** Headings that a file of units gives a meaning of their own. */
const TAKEN = /^((character|unit|hero|full|class)?name|(character|unit)?class|glyph|job|wears|row|on|fn)$/;

/** A class and its units, a table or a chart. `head` is the `from` clause. Undefined after a mistake. */
export function suggestRows(
  file: DataFile,
  title: string,
  head: string,
  as: 'units' | 'table' | undefined,
): string | undefined {
  const { header, body } = splitAtHeader(file, {
    isHeading: (text) => fold(text) === 'name' || LIFE.test(fold(text)),
    isValue: () => false,
  });
  if (!header || body.length === 0) {
    return complain(
      file,
      file.rows[0]?.span ?? file.source.path.span,
      'no row of headings was found above rows of data',
      {
        hint: 'Headings are words above numbers, or a row with a cell `name`.',
      },
    );
  }
  const chart = as === undefined ? suggestChart(title, head, header, body) : undefined;
  if (chart) return chart;

  const seen = seenColumns(file, header, body);
  const worded = seen.filter(({ kind }) => kind === 'label');
  const naming =
    seen.find(({ heading, kind }) => fold(heading) === 'name' && kind !== 'other') ??
    worded.find(({ heading }) => /name/i.test(heading)) ??
    worded[0];
  const isRepeated = (column: SeenColumn): boolean =>
    header.cells.filter(({ text }) => fold(text) === fold(column.heading)).length > 1;
  const life =
    as === 'table'
      ? undefined
      : seen.find(({ heading, kind }) => LIFE.test(fold(heading)) && (kind === 'number' || kind === 'dice'));
  const others = seen.filter((column) => column !== naming);
  const kept = others.filter(
    (column) =>
      column === life || (column.kind !== 'other' && column.strays.length === 0 && !isRepeated(column)),
  );
  const isUnits = as === 'units' || life !== undefined;
  const names = namesFor(kept, isUnits);

  const readings = [...names].filter(
    ([{ heading }, name]) => fold(name) !== fold(heading) || /[[%％]/.test(heading),
  );
  const skipped = header.cells.find(
    ({ text }) =>
      text !== '' && ![naming, ...kept].some((column) => column?.heading.replace(/\[\d\]$/, '') === text),
  );
  // One `reading` is enough to pass over every other column.
  const passing =
    skipped && header.cells.filter(({ text }) => text === skipped.text).length === 1
      ? [`reading _ from ${quoted({ heading: skipped.text })}`]
      : [];
  const strays = [...new Set(life?.strays.map(({ text }) => writeText(text)))];
  const clauses = [
    ...[naming, life].flatMap((column) => (column?.hasBlanks ? `where ${quoted(column)} is not ""` : [])),
    ...(life && strays.length > 0 ? [`where ${quoted(life)} is not ${strays.join(' or ')}`] : []),
    ...namedBy(naming),
    ...(readings.length > 0
      ? readings.map(([column, name]) => `reading ${writeName(name)} from ${quoted(column)}`)
      : passing),
  ].map((clause) => `  ${clause}`);
  const leftOut = others
    .filter((column) => !kept.includes(column))
    .map(
      (column) =>
        `# Left out: ${quoted(column)} ${isRepeated(column) ? 'heads two columns' : whyLeftOut(column)}.`,
    );
  for (const column of [naming, life]) {
    const count = column ? body.length - column.cells.length + column.strays.length : 0;
    if (column && count > 0)
      leftOut.push(`# Left out: ${howMany(count, 'row')} with nothing to use under ${quoted(column)}.`);
  }
  const lines = [...names].map(
    ([column, name]) => `  ${isUnits ? memberLine(column, name, column === life) : fieldLine(column, name)}`,
  );
  if (!isUnits)
    return [...leftOut, `${[`table ${title} ${head}`, ...clauses].join('\n')} {`, ...lines, '}'].join('\n');
  const className = `${title}Unit`;
  return [
    ...leftOut,
    `class ${className} {`,
    ...lines,
    '}',
    '',
    `units ${title} ${head} as ${className}`,
    ...clauses,
  ].join('\n');
}

function quoted({ heading }: { heading: string }): string {
  return writeText(heading.replace(/\s+/g, ' '));
}

function namedBy(naming: SeenColumn | undefined): string[] {
  if (!naming) return ['named by row'];
  const isUnique = new Set(naming.cells.map(({ text }) => text)).size === naming.cells.length;
  return isUnique && fold(naming.heading) === 'name'
    ? []
    : [`named by ${quoted(naming)}${isUnique ? '' : ', row'}`];
}

function namesFor(columns: SeenColumn[], isUnits: boolean): Map<SeenColumn, string> {
  const used = new Set<string>();
  return new Map(
    columns.map((column) => {
      let name = identifierFor(column.heading) || 'column';
      while (used.has(fold(name)) || TAKEN.test(fold(name)) || (isUnits && memberNatives.unit?.has(name)))
        name = `own_${name}`;
      used.add(fold(name));
      return [column, name];
    }),
  );
}

function memberLine({ kind, hasBlanks }: SeenColumn, name: string, isLife: boolean): string {
  if (isLife) return `life ${writeName(name)}`;
  if (kind === 'label') return `label ${writeName(name)}`;
  if (kind === 'bool') return `stat ${writeName(name)} = false`;
  return `${kind === 'dice' ? 'formula' : 'stat'} ${writeName(name)}${hasBlanks ? ' = 0' : ''}`;
}

function fieldLine({ kind, hasBlanks }: SeenColumn, name: string): string {
  const usual = !hasBlanks || kind === 'label' ? '' : kind === 'bool' ? ' = false' : ' = 0';
  return `${writeName(name)}: ${kind}${usual}`;
}

/** A grid with the same names across its top and down its side. */
function suggestChart(title: string, head: string, header: Row, body: Row[]): string | undefined {
  const names = header.cells.slice(1).map(({ text }) => text);
  const down = new Set(body.map(({ cells }) => fold(cells[0]?.text ?? '')));
  if (
    names.length < 2 ||
    down.size !== names.length ||
    !names.every((name) => down.has(fold(name)) && !looksNumeric(name))
  )
    return undefined;
  const kind = `${title}Kind`;
  return `enum ${kind} { ${names.map(writeName).join(', ')} }\n\ntable ${title}[${kind}][${kind}] = 1 ${head}`;
}
