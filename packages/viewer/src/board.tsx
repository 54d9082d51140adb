import type { Coordinates } from '@fray/abi';
import type { Ground, UnitCard } from '@fray/play';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { brief, shareOfLife } from './scene.ts';
import { boxOf, centreOf, outlineOf, TILE, tileAt, windowOn, type Window } from './tiles.ts';

const TERRAIN_COLOURS = 8;
const TEAM_COLOURS = 5;
/** How large a tile may be drawn, in pixels. */
const TILE_PIXELS = { least: 13, most: 52 };

export interface BoardProps {
  ground: Ground;
  units: readonly UnitCard[];
  /** What a large level is shown around. */
  around: Coordinates;
  actor?: string | undefined;
  /** Tiles that can be chosen, and one that is pointed at. */
  marked?: readonly Coordinates[];
  pointed?: Coordinates | undefined;
  onTile?(tile: Coordinates, isDragged: boolean): void;
}

export function teamClass(team: number): string {
  return `team-${team % TEAM_COLOURS}`;
}

function tileClass(kind: number): string {
  return kind < 0 ? 'wall' : kind === 0 ? 'floor' : `terrain-${(kind - 1) % TERRAIN_COLOURS}`;
}

function drawGround(
  { width, isHex, tiles, terrains }: Ground,
  { left, top, columns, rows }: Window,
): VNode[] {
  const outlines = new Map<number, string>();
  const glyphs: VNode[] = [];
  for (let y = top; y < top + rows; y++) {
    for (let x = left; x < left + columns; x++) {
      const kind = tiles[y * width + x] ?? -1;
      outlines.set(kind, (outlines.get(kind) ?? '') + outlineOf({ x, y }, isHex, kind < 0 ? -0.3 : 0.5));
      if (kind > 0)
        glyphs.push(
          <text class="glyph" {...centreOf({ x, y }, isHex)}>
            {terrains[kind - 1]?.glyph}
          </text>,
        );
    }
  }
  return [...[...outlines].map(([kind, path]) => <path class={tileClass(kind)} d={path} />), ...glyphs];
}

function Token({ unit, isActor, isHex }: { unit: UnitCard; isActor: boolean; isHex: boolean }): VNode | null {
  const { name, at, mark, life, state, team } = unit;
  if (!at || !mark) return null;
  const { x, y } = centreOf(at, isHex);
  return (
    <g class={`token ${teamClass(team)} ${state}`} style={{ transform: `translate(${x}px, ${y}px)` }}>
      <title>{life && state !== 'dead' ? `${name}, ${brief(life.value)} of ${brief(life.max)}` : name}</title>
      {isActor && <circle class="ring" r="15" />}
      {state !== 'dead' && <circle r="12" />}
      <text class={mark.length > 2 ? 'long' : undefined}>{mark}</text>
      {life && state !== 'dead' && (
        <>
          <rect class="empty" x="-11" y="10" width="22" height="4" rx="2" />
          <rect class="life" x="-11" y="10" width={22 * shareOfLife(unit)} height="4" rx="2" />
        </>
      )}
    </g>
  );
}

export function Board({ ground, units, around, actor, marked = [], pointed, onTile }: BoardProps): VNode {
  const { name, width, height, isHex, tiles, terrains } = ground;
  const shown = windowOn(ground, around);
  const { left, top, columns, rows } = shown;
  const drawn = useMemo(() => drawGround(ground, shown), [ground, left, top]);
  const present = useMemo(() => new Set(tiles), [ground]);
  const box = boxOf(shown, isHex);
  const isShown = ({ at }: UnitCard): boolean =>
    at !== undefined && at.x >= left && at.x < left + columns && at.y >= top && at.y < top + rows;
  const touch = (event: PointerEvent, isDragged: boolean): void => {
    const toDrawing = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const tile = tileAt(new DOMPoint(event.clientX, event.clientY).matrixTransform(toDrawing), isHex);
    if (tile.x >= 0 && tile.y >= 0 && tile.x < width && tile.y < height) onTile?.(tile, isDragged);
  };
  const isPart = columns < width || rows < height;
  return (
    <div class="board">
      <div
        class="drawing"
        tabIndex={0}
        role="img"
        aria-label={`The board of ${name}, ${width} by ${height} tiles`}
      >
        <svg
          viewBox={box.join(' ')}
          style={{
            minWidth: `${(box[2] / TILE) * TILE_PIXELS.least}px`,
            maxWidth: `${(box[2] / TILE) * TILE_PIXELS.most}px`,
          }}
          onPointerDown={(event) => event.button === 0 && touch(event, false)}
          onPointerMove={(event) => event.buttons === 1 && touch(event, true)}
        >
          {drawn}
          <path class="marked" d={marked.map((tile) => outlineOf(tile, isHex, 1.5)).join('')} />
          {units
            .filter(isShown)
            .toSorted((a, b) => Number(b.state === 'dead') - Number(a.state === 'dead'))
            .map((unit) => (
              <Token key={unit.name} unit={unit} isActor={unit.name === actor} isHex={isHex} />
            ))}
          {pointed && <path class="pointed" d={outlineOf(pointed, isHex, 1.5)} />}
        </svg>
      </div>
      <ul class="key">
        {terrains.map(
          (terrain, at) =>
            present.has(at + 1) && (
              <li>
                <i class={tileClass(at + 1)} aria-hidden="true">
                  {terrain.glyph}
                </i>{' '}
                {terrain.name}
              </li>
            ),
        )}
        {isPart && (
          <li>{`Columns ${left} to ${left + columns - 1} of ${width}, rows ${top} to ${top + rows - 1} of ${height}`}</li>
        )}
      </ul>
    </div>
  );
}
