import type { Span } from '@fray/parser';
import type { Level } from '../../program/index.ts';
import type { Legend } from './legend.ts';

/** Where a level is drawn in glyphs, and what they mean there. */
export interface Drawing {
  span: Span;
  legend: Legend;
  /** Whether its hexes have spaces between them. */
  isStaggered: boolean;
}

// Kept beside the level, since it is no part of what the level means.
const drawings = new WeakMap<Level, Drawing>();

export function noteDrawing(level: Level, drawing: Drawing): void {
  drawings.set(level, drawing);
}

/** Undefined for a level from a map editor or a sheet. */
export function drawingOf(level: Level): Drawing | undefined {
  return drawings.get(level);
}
