import type { Node, Text } from '../syntax/basics.ts';
import type { Declaration, LegendDeclaration, LegendEntry } from '../syntax/declarations.ts';
import {
  after,
  at,
  behind,
  gap,
  isRecording,
  peek,
  reading,
  report,
  skip,
  spanFrom,
  take,
} from './cursor.ts';
import { dataSource, legendKey } from './data-source.ts';
import { form, only, type Form } from './forms.ts';
import { braced } from './lists.ts';
import { name, path } from './names.ts';

type MapLine = Node & { kind: 'map'; map: Text };
type LevelLine = MapLine | LegendDeclaration;

function legendEntry(): LegendEntry {
  const first = peek();
  return {
    ...legendKey(),
    meaning: behind('=', () => name('`wall`, `floor`, a unit or a terrain')),
    ground: after('on', () => name('a terrain')),
    span: spanFrom(first),
  };
}

const legend = form<LegendDeclaration>('legend', () => ({ kind: 'legend', entries: braced(legendEntry) }));

const map = form<MapLine>('map', () => {
  if (at('line break') && peek(2).kind === 'a map') skip();
  const token = take('a map', 'a map between `"""` and `"""`');
  if (!token) return { kind: 'map', map: { text: '', span: gap() } };
  const drawing = String(token.value);
  const start = token.start + 3;
  return { kind: 'map', map: { text: drawing, span: reading.reporter.span(start, start + drawing.length) } };
});

const levelForms: Form<LevelLine>[] = [map, legend];
const levelLine = only('a level', () => levelForms);

/** A level that is read from a file needs no braces. */
function levelBody(isRead: boolean): { map?: Text; legend: LegendEntry[] } {
  const lines = isRead && !at('{') ? [] : braced(levelLine);
  if (isRecording()) return { legend: [] };
  const maps = lines.filter((line) => line.kind === 'map');
  const extra = maps[isRead ? 0 : 1];
  if (extra)
    report(extra.span, { message: `this level already has a map${isRead ? ', from its file' : ''}` });
  return { map: maps[0]?.map, legend: lines.flatMap((line) => (line.kind === 'legend' ? line.entries : [])) };
}

const level = form<Declaration>('level', () => {
  const called = name('the name of the level');
  const file = after('from', () => dataSource('the path of a level file', ['sheet', 'at']));
  const errors = reading.reporter.count;
  const body = levelBody(file !== undefined);
  if (!file && !body.map && reading.reporter.count === errors) {
    report(called.span, {
      message: 'this level has no map',
      hint: 'draw one with `map """ … """`, or read one with `from "file"`',
    });
  }
  return { kind: 'level', name: called, source: file, ...body };
});

const levels = form<Declaration>('levels', () => ({
  kind: 'levels',
  name: name('the name of the group'),
  path: behind('from', () => path('the path of a folder')),
  legend: levelBody(true).legend,
}));

export const levelDeclarations: Form<Declaration>[] = [level, levels, legend];
