import type { FieldView, LevelMap, NoteOf, ShownView, TerrainMap } from '@fray/abi';
import type { BattleView, TeamView, UnitView } from './battle-view.ts';
import type { Narrator } from './narrator.ts';

function shownOf({ name, value, hidden, length }: NoteOf<'shown-view' | 'field-view'>): ShownView {
  return { name, value, ...(hidden && { hidden }), ...(length !== undefined && { length }) };
}

function fieldOf(sight: NoteOf<'field-view'>): FieldView {
  const { name, role, base, max, isPiece } = sight;
  return {
    ...{ name, role },
    ...shownOf(sight),
    base,
    ...(max !== undefined && { max }),
    ...(isPiece && { isPiece }),
  };
}

function terrainNow(narrator: Narrator, { terrain, width }: LevelMap): TerrainMap | undefined {
  if (!terrain) return undefined;
  const tiles = terrain.tiles.slice();
  for (const sight of narrator.collect(narrator.machine.exports.inspectTerrain))
    if (sight.kind === 'terrain-view') tiles[sight.at.y * width + sight.at.x] = sight.terrain;
  return { ...terrain, tiles };
}

export function viewOf(narrator: Narrator): BattleView {
  const { build } = narrator;
  const { inspectUnits, inspectTeams, inspectRules } = narrator.machine.exports;

  const unitOf = ({
    id,
    template,
    templateId,
    team,
    alive,
    benched,
    hidden,
    position,
    job,
  }: NoteOf<'unit-view'>): UnitView => {
    const { class: ofClass = '', glyph, remains, labels = [] } = build.templates[templateId - 1] ?? {};
    return {
      id,
      name: narrator.unitName(id) ?? template,
      template,
      class: ofClass,
      team,
      alive,
      benched,
      hidden,
      glyph,
      remains,
      labels,
      position,
      fields: [],
      shown: [],
      job,
      items: [],
      statuses: [],
    };
  };

  return {
    units() {
      const units: UnitView[] = [];
      for (const sight of narrator.collect(inspectUnits)) {
        if (sight.kind === 'unit-view') units.push(unitOf(sight));
        if (sight.kind === 'field-view') units.at(-1)?.fields.push(fieldOf(sight));
        if (sight.kind === 'shown-view') units.at(-1)?.shown.push(shownOf(sight));
        if (sight.kind === 'item-view') units.at(-1)?.items.push(sight.item);
        if (sight.kind === 'status-view') {
          const { status, stacks, left, per } = sight;
          units.at(-1)?.statuses.push({ status, stacks, left, per });
        }
      }
      return units;
    },
    teams() {
      const teams: TeamView[] = [];
      for (const sight of narrator.collect(inspectTeams)) {
        if (sight.kind === 'team-view')
          teams.push({ name: narrator.teamName(sight.position) ?? '', fields: [], shown: [] });
        if (sight.kind === 'shown-view') teams.at(-1)?.shown.push(shownOf(sight));
        if (sight.kind === 'field-view') teams.at(-1)?.fields.push(fieldOf(sight));
      }
      return teams;
    },
    shown: () =>
      narrator
        .collect(inspectRules)
        .filter((sight) => sight.kind === 'shown-view')
        .map(shownOf),
    board() {
      const level = build.catalogue.levels[narrator.level - 1];
      if (!level) return undefined;
      const { name, width, height, floor, isHex } = level;
      return { name, width, height, floor, isHex, terrain: terrainNow(narrator, level) };
    },
    rounds: () => narrator.machine.word(build.addresses.rounds),
  };
}
