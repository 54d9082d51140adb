import type { TerrainMap } from '@fray/abi';

const spareGlyphs = [...',:;^~=+%&!?'];

/** A glyph for each kind: `.` for the usual one, else the legend's, else a sign or a letter that no other has. */
export function terrainGlyphs({ kinds, usual }: TerrainMap): string[] {
  const taken = new Set(kinds.map(({ glyph }) => glyph));
  return kinds.map(({ name, glyph }, at) => {
    if (at === usual) return '.';
    const chosen = glyph ?? [...spareGlyphs, ...name].find((each) => !taken.has(each)) ?? '?';
    taken.add(chosen);
    return chosen;
  });
}
