import type { TerrainMap } from '@fray/abi';
import { demand, type Happening, type Model } from './model.ts';

const RULE = 'terrain changes only as told';

function namesOf(map: TerrainMap | undefined): string[] | undefined {
  return map && Array.from(map.tiles, (kind) => map.kinds[kind]?.name ?? '');
}

/** Each level starts as it is drawn, whatever became of it the last time. */
export function followTerrain(model: Model, event: Happening): void {
  if (!model.program.rules.terrain) return;
  if (event.kind === 'stage-end') model.terrain = undefined;
  if (event.kind === 'restart') model.terrain = model.restartTerrain?.slice() ?? model.terrain;
  if (event.kind !== 'stage' && event.kind !== 'terrain') return;
  const board = model.view.board();
  if (!board) return;
  if (event.kind === 'stage')
    model.terrain = namesOf(model.levels.find(({ name }) => name === board.name)?.terrain);
  else if (model.terrain) model.terrain[event.at.y * board.width + event.at.x] = event.terrain;
}

export function checkTerrain({ terrain, view }: Model, event: Happening): void {
  // A change is told as it is being made.
  if (!terrain || event.kind === 'terrain') return;
  const shown = namesOf(view.board()?.terrain) ?? [];
  const wrong = shown.findIndex((name, at) => name !== terrain[at]);
  demand(wrong < 0, RULE, () => `tile ${wrong} is ${shown[wrong]}, not ${terrain[wrong]}`);
}
