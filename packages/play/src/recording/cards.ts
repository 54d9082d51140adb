import type { BoardView, TeamView, UnitView } from '@fray/engine';
import { terrainGlyphs } from '@fray/tables';
import { statusText, teamFacts, unitFacts } from '../log/cast.ts';
import { marksOn } from '../log/marks.ts';
import type { Ground, TeamCard, UnitCard } from './recording.ts';

export function groundOf({ name, width, height, isHex, floor, terrain }: BoardView): Ground {
  const glyphs = terrain ? terrainGlyphs(terrain) : [];
  const tileAt = (isFloor: number, at: number): number => {
    const kind = terrain?.tiles[at];
    return !isFloor ? -1 : kind === undefined || kind === terrain?.usual ? 0 : kind + 1;
  };
  const terrains = terrain?.kinds.map((kind, at) => ({ name: kind.name, glyph: glyphs[at] ?? '' })) ?? [];
  return { name, width, height, isHex, tiles: Array.from(floor, tileAt), terrains };
}

export function teamCard(team: TeamView): TeamCard {
  return { name: team.name, facts: teamFacts(team) };
}

export function unitCards(units: UnitView[], board: BoardView | undefined): UnitCard[] {
  const markOf = board && marksOn(board, units, true);
  return units.map((unit) => {
    const { name, team, alive, benched, hidden, position } = unit;
    const { value, max } = unit.fields.find(({ role }) => role === 'life') ?? {};
    const life = typeof value === 'number' && max !== undefined ? { value, max } : undefined;
    // The bar, the chips and the state tell the rest.
    const bare = {
      ...unit,
      benched: false,
      statuses: [],
      fields: unit.fields.filter(({ role }) => !life || role !== 'life'),
    };
    const facts = alive ? unitFacts(bare, 'condition') : [];
    return {
      name,
      team,
      state: !alive ? 'dead' : benched ? 'benched' : hidden ? 'hidden' : 'alive',
      mark: alive ? markOf?.(unit) : unit.remains,
      at: benched ? undefined : position,
      life,
      statuses: alive ? unit.statuses.map(statusText) : [],
      facts,
      details: alive ? unitFacts(bare, 'full').filter((fact) => !facts.includes(fact)) : [],
    };
  });
}
