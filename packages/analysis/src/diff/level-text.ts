import type { Level, Member, Program } from '@fray/checker';

/** Row by row. Undefined for the rules' usual terrain. */
function terrainOf({ rules }: Program, { terrain = new Uint32Array() }: Level): (Member | undefined)[] {
  return Array.from(terrain, (id) => rules.terrain?.usual.of.members[id - 1]);
}

export function terrainNames(program: Program, level: Level): (string | undefined)[] {
  return terrainOf(program, level).map((member) => member?.name);
}

export function drawLevel(program: Program, level: Level): string {
  const { width, height, floor, entrances, starts, occupants, terrainGlyphs } = level;
  const tiles: string[] = Array.from(floor, (isFloor) => (isFloor ? '.' : '#'));
  terrainOf(program, level).forEach((member, at) => {
    if (member) tiles[at] = terrainGlyphs?.get(member) ?? '?';
  });
  for (const { x, y } of entrances) tiles[y * width + x] = '@';
  for (const [team, spots] of starts) for (const { x, y } of spots) tiles[y * width + x] = String(team);
  for (const { x, y, template } of occupants) {
    tiles[y * width + x] = template.glyph ?? template.class.glyph ?? [...template.name][0] ?? '?';
  }
  const rowAt = (y: number): string => `row ${y}: ${tiles.slice(y * width, (y + 1) * width).join('')}`;
  return Array.from({ length: height }, (_, y) => rowAt(y)).join('\n');
}
