import type { Coordinates } from '@fray/abi';
import type { BattleView } from '@fray/engine';
import { blankLine, isInSight, logLine, marksOn, place } from '@fray/play';
import type { Dialogue } from './dialogue.ts';
import { ruledBoard } from './situation.ts';

export interface TileRequest<Word extends string> {
  title: string;
  range: readonly Coordinates[];
  /** The unit whose tile `here` means. */
  actor?: string;
  /** What 0 does. */
  leave: string;
  /** Other answers, typed in full. */
  words?: readonly Word[];
}

/** `3,2`, `3 2` or `(3, 2)`; or a unit's mark or name, for its tile. */
function tileNamed(answer: string, view: BattleView, actor: string | undefined): Coordinates | undefined {
  const [, x, y] = /^\(?\s*(\d+)[\s,]+(\d+)\s*\)?$/.exec(answer) ?? [];
  if (x !== undefined) return { x: Number(x), y: Number(y) };
  const [board, units] = [view.board(), view.units()];
  const markOf = board && marksOn(board, units, true);
  const name = answer.toLowerCase() === 'here' ? actor : answer;
  const inSight = units.filter((unit) => isInSight(unit) || unit.name === actor);
  const unit =
    inSight.find((each) => markOf?.(each) === answer) ??
    inSight.find((each) => each.name.toLowerCase() === name?.toLowerCase());
  return unit?.position;
}

/** Draws the range on the board, and asks until one of its tiles is named. Undefined means leaving. */
export async function chooseTile<Word extends string = never>(
  dialogue: Dialogue,
  view: BattleView,
  { title, range, actor, leave, words = [] }: TileRequest<Word>,
): Promise<Coordinates | Word | undefined> {
  const inRange = (tile: Coordinates | undefined): Coordinates | undefined =>
    range.find(({ x, y }) => x === tile?.x && y === tile.y);
  const others = [...(inRange(tileNamed('here', view, actor)) ? ['here'] : []), ...words];
  const help = `Type a tile in [ ] as x,y, such as ${range[0]?.x},${range[0]?.y}${others.length > 0 ? `, or ${others.join(', ')}` : ''}. 0) ${leave}`;
  await dialogue.show([
    blankLine,
    logLine(title, 'heading'),
    ...ruledBoard(view, range).map((line) => ({ ...line, depth: 1 })),
    logLine(help, 'plain', 1),
  ]);
  for (;;) {
    const answer = await dialogue.ask('>');
    if (['0', leave.toLowerCase()].includes(answer.toLowerCase())) return undefined;
    const named = tileNamed(answer, view, actor);
    const chosen = words.find((word) => word === answer.toLowerCase()) ?? inRange(named);
    if (chosen) return chosen;
    await dialogue.object(named ? `${place(named)} is not in range.` : help);
  }
}
