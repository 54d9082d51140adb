import type { BattleView } from '@fray/engine';
import { boardKey, drawBoard, terrainLegend } from './board.ts';
import { logLine, type LogLine } from './line.ts';
import { isInSight, isTactical, marksOn } from './marks.ts';

/** Gives the board if it has changed, and as a stage begins. Terrain and hexes come with a ruler and an up-to-date key. */
export function createBoardTeller(): (view: BattleView, begins: boolean) => LogLine[] {
  let lastDrawn = '';
  let explained = new Set<string>();
  return (view, begins) => {
    const board = view.board();
    if (!board) return [];
    const units = view.units();
    const ruled = isTactical(board);
    const rows = drawBoard(board, units, { ruled });
    if (rows.join('\n') === lastDrawn && !begins) return [];
    lastDrawn = rows.join('\n');
    const markOf = marksOn(board, units, ruled);
    const meanings = [
      ...units.filter(isInSight).map((unit) => `${markOf(unit)} ${unit.name}`),
      ...terrainLegend(board),
    ];
    const needsKey = begins || (ruled && meanings.some((each) => !explained.has(each)));
    if (needsKey) explained = new Set(meanings);
    return [
      ...rows.map((row, at) => logLine(row, ruled && at === 0 ? 'aside' : 'plain', 1)),
      ...(needsKey ? boardKey(board, units) : []).map((text) => logLine(text, 'aside', 1)),
    ];
  };
}
