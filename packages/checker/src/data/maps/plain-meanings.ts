import type { Context } from '../../context/context.ts';
import { nameAt } from '../cells.ts';
import { meaningOfEntry, type Legend, type Meaning } from '../levels/legend.ts';
import { looseLookup } from '../sheet.ts';
import type { Span } from '@fray/parser';
import type { TileKey } from './tile-map.ts';

/** What a tile means by its name alone: `wall`, `floor`, a unit, a class or a glyph. */
export function plainMeanings(
  context: Context,
  glyphs: Legend,
): (key: TileKey, span: Span) => Meaning | undefined {
  const { templates, classes } = context.program;
  const find = looseLookup([{ name: 'wall' }, { name: 'floor' }, ...templates, ...classes]);
  return ({ names }, span) => {
    for (const name of names) {
      const glyph = /^\d$/.test(name) ? undefined : glyphs.get(name);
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
