import { quote } from '../../context/context.ts';
import type { Spot } from '../../program/index.ts';
import { member, type Json } from '../formats/json.ts';
import { Unreadable } from '../formats/unreadable.ts';
import { numberAt, sizeAt, textAt } from './fields.ts';
import type { Stagger } from './tile-map.ts';

/** How a map's pixels fall on its tiles. */
export interface Geometry {
  shape: 'square' | Stagger;
  isIsometric: boolean;
  /** A tile's size, in the pixels that objects are placed by. */
  width: number;
  height: number;
  tileAt(pixel: Spot): Spot;
}

export function geometryOf(map: Json): Geometry {
  const orientation = textAt(map, 'orientation');
  const [isIsometric, height] = [orientation === 'isometric', sizeAt(map, 'tileheight')];
  // An isometric map is a square grid seen at a slant, and measures both ways in tile heights.
  const width = isIsometric ? height : sizeAt(map, 'tilewidth');
  if (orientation === 'orthogonal' || isIsometric)
    return {
      shape: 'square',
      isIsometric,
      width,
      height,
      tileAt: ({ x, y }) => ({ x: Math.floor(x / width), y: Math.floor(y / height) }),
    };
  if (orientation !== 'hexagonal') {
    throw new Unreadable(`a map whose orientation is ${quote(orientation)} is not read`, {
      span: (member(map, 'orientation') ?? map).span,
      hint: 'Orthogonal, isometric and hexagonal maps are.',
    });
  }
  const shape: Stagger = {
    axis: textAt(map, 'staggeraxis') === 'x' ? 'x' : 'y',
    shifted: textAt(map, 'staggerindex') === 'even' ? 'even' : 'odd',
  };
  const side = numberAt(map, 'hexsidelength', 0);
  const tileAt = (pixel: Spot): Spot =>
    shape.axis === 'y'
      ? hexAt(pixel, width, height, side, shape)
      : swapped(hexAt(swapped(pixel), height, width, side, shape));
  return { shape, isIsometric, width, height, tileAt };
}

export function swapped({ x, y }: Spot): Spot {
  return { x: y, y: x };
}

/** The hex with the nearest centre, in a map of shifted rows. */
function hexAt({ x, y }: Spot, width: number, height: number, side: number, { shifted }: Stagger): Spot {
  const pitch = (height + side) / 2;
  const inRow = (row: number): Spot & { distance: number } => {
    const shift = (row & 1) === Number(shifted === 'odd') ? width / 2 : 0;
    const column = Math.floor((x - shift) / width);
    const [across, down] = [x - shift - (column + 0.5) * width, y - row * pitch - height / 2];
    return { x: column, y: row, distance: across * across + down * down };
  };
  const row = Math.floor(y / pitch);
  const [upper, lower] = [inRow(row - 1), inRow(row)];
  const nearest = upper.distance < lower.distance ? upper : lower;
  return { x: nearest.x, y: nearest.y };
}
