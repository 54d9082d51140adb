import type { Span } from '@fray/parser';
import type { Context } from '../../context/context.ts';
import { nameAt } from '../cells.ts';
import { meaningOfEntry, type Legend, type Meaning } from '../levels/legend.ts';
import { looseLookup } from '../sheet.ts';
import type { TileKey } from './tile-map.ts';

/** What a tile means by its name alone: `wall`, `floor`, a unit, a class, a terrain, or in a sheet a glyph. */
export function plainMeanings(
  context: Context,
  glyphs: Legend,
  holdsGlyphs: boolean,
): (key: TileKey, span: Span) => Meaning | undefined {
  const { templates, classes, rules } = context.program;
  const find = looseLookup([
    { name: 'wall' },
    { name: 'floor' },
    ...templates,
    ...classes,
    ...(rules.terrain?.usual.of.members ?? []),
  ]);
  return ({ names }, span) => {
    for (const name of names) {
      const glyph = holdsGlyphs ? glyphs.get(name) : undefined;
      if (glyph) return glyph;
      const found = find(name);
      if (found)
        return meaningOfEntry(context, glyphs, {
          span,
          glyph: { text: name, span },
          meaning: nameAt(span, found.name),
        });
    }
    return undefined;
  };
}
