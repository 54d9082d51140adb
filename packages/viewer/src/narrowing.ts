import type { Coordinates } from '@fray/abi';
import type { Click, UnitCard } from '@fray/play';

/** A click, and the moves that it leaves open. */
export interface Way extends Click {
  moves: number[];
}

/** Where a person stands in choosing among moves. */
export interface Narrowing {
  /** What all the open moves start with. */
  settled: string[];
  buttons: Way[];
  /** The tiles that can be clicked: those that are targets, and those that targets stand on. */
  tiles: (Way & { tile: Coordinates })[];
}

function sharedClicks(moves: readonly Click[][]): number {
  const [first = []] = moves;
  const differing = first.findIndex(({ text }, at) => moves.some((move) => move[at]?.text !== text));
  return differing < 0 ? first.length : differing;
}

/** Whether it makes no odds which of the open moves is made. */
export function isDecided(moves: readonly Click[][], open: readonly number[]): boolean {
  const own = open.map((at) => moves[at] ?? []);
  return sharedClicks(own) === own[0]?.length;
}

export function narrowing(
  moves: readonly Click[][],
  open: readonly number[],
  units: readonly UnitCard[],
): Narrowing {
  const own = open.map((at) => moves[at] ?? []);
  const depth = sharedClicks(own) - Number(isDecided(moves, open));
  const places = new Map(units.map(({ name, at, state }) => [name, state === 'hidden' ? undefined : at]));
  const placed = (click: Click): Click => ({ ...click, tile: click.tile ?? places.get(click.text) });
  const [buttons, tiles] = [new Map<string, Way>(), new Map<string, Narrowing['tiles'][number]>()];
  for (const move of open) {
    const clicks = (moves[move] ?? []).slice(depth).map(placed);
    const [next, onBoard] = [clicks[0], clicks.find(({ tile }) => tile)];
    if (next) {
      if (!buttons.has(next.text)) buttons.set(next.text, { ...next, moves: [] });
      buttons.get(next.text)?.moves.push(move);
    }
    if (onBoard?.tile) {
      const { tile } = onBoard;
      const key = `${tile.x} ${tile.y}`;
      if (!tiles.has(key)) tiles.set(key, { ...onBoard, tile, moves: [] });
      tiles.get(key)?.moves.push(move);
    }
  }
  const settled = (own[0] ?? []).slice(0, depth).map(({ text }) => text);
  return { settled, buttons: [...buttons.values()], tiles: [...tiles.values()] };
}
