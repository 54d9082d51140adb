import type { Coordinates } from '@fray/abi';
import type { Ground } from '@fray/play';

/** The width of a tile in the drawing. */
export const TILE = 32;
const HEX_RADIUS = TILE / Math.sqrt(3);
/** A larger level is shown in part. */
const MOST = { columns: 40, rows: 26 };

export interface Window {
  left: number;
  top: number;
  columns: number;
  rows: number;
}

/** It moves in strides, so that the ground does not slide at every step. */
export function windowOn({ width, height }: Ground, around: Coordinates): Window {
  const start = (size: number, most: number, centre: number): number => {
    const stride = Math.floor(most / 4);
    return Math.max(0, Math.min(size - most, Math.round((centre - most / 2) / stride) * stride));
  };
  return {
    left: start(width, MOST.columns, around.x),
    top: start(height, MOST.rows, around.y),
    columns: Math.min(width, MOST.columns),
    rows: Math.min(height, MOST.rows),
  };
}

export function centreOf({ x, y }: Coordinates, isHex: boolean): Coordinates {
  return isHex
    ? { x: TILE * (x + 0.5 + (y % 2) / 2), y: HEX_RADIUS * (1 + 1.5 * y) }
    : { x: TILE * (x + 0.5), y: TILE * (y + 0.5) };
}

export function boxOf(
  { left, top, columns, rows }: Window,
  isHex: boolean,
): [number, number, number, number] {
  return isHex
    ? [TILE * left, 1.5 * HEX_RADIUS * top, TILE * (columns + 0.5), HEX_RADIUS * (1.5 * rows + 0.5)]
    : [TILE * left, TILE * top, TILE * columns, TILE * rows];
}

/** A tile's outline, as an SVG path. */
export function outlineOf(tile: Coordinates, isHex: boolean, inset = 0.5): string {
  const { x, y } = centreOf(tile, isHex);
  const half = TILE / 2 - inset;
  if (!isHex) return `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}z`;
  const side = (2 * half) / Math.sqrt(3);
  return `M${x} ${y - side}l${half} ${side / 2}v${side}l${-half} ${side / 2}l${-half} ${-side / 2}v${-side}z`;
}

/** The tile under a point of the drawing. */
export function tileAt(point: Coordinates, isHex: boolean): Coordinates {
  if (!isHex) return { x: Math.floor(point.x / TILE), y: Math.floor(point.y / TILE) };
  const y = Math.floor((point.y - HEX_RADIUS / 4) / (1.5 * HEX_RADIUS));
  return { x: Math.floor(point.x / TILE - (y % 2) / 2), y };
}

export function isSameTile(a: Coordinates | undefined, b: Coordinates | undefined): boolean {
  return a !== undefined && a.x === b?.x && a.y === b.y;
}
