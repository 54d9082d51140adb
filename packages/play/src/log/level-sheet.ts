import type { Level, Template } from '@fray/checker';
import { logLine, type LogLine } from './line.ts';

const SPARE_GLYPHS = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** A level drawn as its legend was understood, with a key below. */
export function levelSheet({ name, width, height, floor, entrances, starts, occupants }: Level): LogLine[] {
  const tiles: string[] = Array.from(floor, (isFloor) => (isFloor ? '.' : '#'));
  const glyphs = new Map<Template, string>();
  const glyphOf = (thing: Template): string => {
    const taken = [...glyphs.values()];
    const glyph =
      glyphs.get(thing) ??
      [...thing.name.slice(0, 1).replace(/[^a-z]/i, ''), ...SPARE_GLYPHS].find(
        (each) => !taken.includes(each),
      ) ??
      '?';
    glyphs.set(thing, glyph);
    return glyph;
  };
  for (const { x, y } of entrances) tiles[y * width + x] = '@';
  for (const [side, spots] of starts) for (const { x, y } of spots) tiles[y * width + x] = String(side);
  for (const { x, y, template } of occupants) tiles[y * width + x] = glyphOf(template);
  const rows = Array.from({ length: height }, (_, y) => tiles.slice(y * width, (y + 1) * width).join(''));
  return [
    logLine(`${name} (${width} × ${height})`, 'heading'),
    ...rows.map((row) => logLine(row, 'plain', 1)),
    ...[...glyphs].map(([thing, glyph]) => logLine(`${glyph} ${thing.name}`, 'aside', 1)),
  ];
}
