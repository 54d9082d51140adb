import type { Level, Named, Program } from '@fray/checker';
import { logLine, type LogLine } from './line.ts';

const SPARE_GLYPHS = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** A level drawn as its legend was understood, with a key below. */
export function levelSheet({ rules }: Program, level: Level): LogLine[] {
  const { name, width, height, floor, terrain = [], entrances, starts, occupants } = level;
  const tiles: string[] = Array.from(floor, (isFloor) => (isFloor ? '.' : '#'));
  const glyphs = new Map<Named, string>();
  const glyphOf = (thing: Named, own = thing.name.slice(0, 1).replace(/[^a-z]/i, '')): string => {
    const isFree = (each: string): boolean => each !== '' && ![...glyphs.values()].includes(each);
    const glyph = glyphs.get(thing) ?? [own, ...SPARE_GLYPHS].find(isFree) ?? '?';
    glyphs.set(thing, glyph);
    return glyph;
  };
  terrain.forEach((id, at) => {
    const member = rules.terrain?.usual.of.members[id - 1];
    if (member && floor[at]) tiles[at] = glyphOf(member, level.terrainGlyphs?.get(member));
  });
  for (const { x, y } of entrances) tiles[y * width + x] = '@';
  for (const [side, spots] of starts) for (const { x, y } of spots) tiles[y * width + x] = String(side);
  for (const { x, y, template } of occupants) tiles[y * width + x] = glyphOf(template, template.glyph);
  const gap = rules.grid === 6 ? ' ' : '';
  const margin = String(height - 1).length;
  const rowAt = (y: number): string => gap.repeat(y % 2) + tiles.slice(y * width, (y + 1) * width).join(gap);
  return [
    logLine(`${name} (${width} × ${height})`, 'heading'),
    logLine(`${' '.repeat(margin)} ${Array.from({ length: width }, (_, x) => x % 10).join(gap)}`, 'aside', 1),
    ...Array.from({ length: height }, (_, y) =>
      logLine(`${String(y).padStart(margin)} ${rowAt(y)}`, 'plain', 1),
    ),
    ...[...glyphs].map(([thing, glyph]) => logLine(`${glyph} ${thing.name}`, 'aside', 1)),
  ];
}
