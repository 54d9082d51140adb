import type { Coordinates } from '@fray/abi';
import type { Ground, UnitCard } from '@fray/play';
import { Board } from '@fray/viewer';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { drawnMap, type DrawnMap } from '../../project/drawn-map.ts';
import type { Brush, LevelOutline, Outline } from '../../worker/jobs/outline.ts';

const MOST_BRUSHES = 80;
const ORDER: Brush['kind'][] = ['floor', 'wall', 'entrance', 'start', 'unit'];
const STEPS: Record<string, Coordinates> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

interface Props {
  outline: Outline;
  level: Required<LevelOutline>;
  /** The map's own text. */
  text: string;
  onChange(text: string, isSameStroke: boolean): void;
}

function pictureOf(
  { width, rows }: DrawnMap,
  { outline, level }: Props,
): { ground: Ground; units: UnitCard[] } {
  const { brushes } = level.drawing;
  const byGlyph = new Map(brushes.map((brush) => [brush.glyph, brush]));
  // Plain floor that is drawn another way must still be told apart.
  const lookalikes = brushes.filter(
    ({ glyph, kind, terrain }) => kind === 'floor' && terrain === undefined && glyph !== '.',
  );
  const units: UnitCard[] = [];
  const tiles = rows.flatMap((row, y) =>
    Array.from({ length: width }, (_, x) => {
      const mark = row[x] ?? '#';
      const {
        kind = 'unit',
        title = 'Not in the legend',
        side: team = 4,
        terrain = -1,
      } = byGlyph.get(mark) ?? {};
      if (kind !== 'wall' && kind !== 'floor')
        units.push({
          name: `${title} (${x}, ${y})`,
          team,
          state: 'alive',
          mark,
          at: { x, y },
          statuses: [],
          facts: [],
          details: [],
        });
      const lookalike = lookalikes.findIndex(({ glyph }) => glyph === mark);
      return kind === 'wall' ? -1 : 1 + (lookalike < 0 ? terrain : outline.terrains.length + lookalike);
    }),
  );
  const terrains = outline.terrains.map((name, at) => ({
    name,
    glyph: brushes.find(({ kind, terrain }) => kind === 'floor' && terrain === at)?.glyph ?? '',
  }));
  terrains.push(...lookalikes.map(({ title, glyph }) => ({ name: title, glyph })));
  return {
    ground: { name: level.name, width, height: rows.length, isHex: outline.isHex, tiles, terrains },
    units,
  };
}

export function Painter(props: Props): VNode {
  const { level, text, onChange } = props;
  const map = useMemo(() => drawnMap(text, level.drawing.isStaggered), [text]);
  const { ground, units } = useMemo(() => pictureOf(map, props), [map, level]);
  const [glyph, setGlyph] = useState('#');
  const [cursor, setCursor] = useState<Coordinates>({ x: 0, y: 0 });
  // The view follows the keys, and stays still under a stroke.
  const [around, setAround] = useState(cursor);
  const sides = Math.max(2, ...units.map(({ mark }) => (/^\d$/.test(mark ?? '') ? Number(mark) + 1 : 0)));
  const brushes = level.drawing.brushes
    .filter(({ kind, side }) => kind !== 'start' || side < sides)
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))
    .slice(0, MOST_BRUSHES);
  const paint = (tile: Coordinates, isDragged = false, own = glyph): void => {
    setCursor(tile);
    if ((map.rows[tile.y]?.[tile.x] ?? '#') !== own) onChange(map.painted(tile, own), isDragged);
  };
  const goTo = ({ x, y }: Coordinates): void => {
    const next = {
      x: Math.max(0, Math.min(ground.width - 1, x)),
      y: Math.max(0, Math.min(ground.height - 1, y)),
    };
    setCursor(next);
    setAround(next);
  };
  const press = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    const typed = level.drawing.brushes.find((brush) => brush.glyph === event.key);
    if (event.ctrlKey || event.metaKey || !(step || typed || event.key === ' ' || event.key === 'Enter'))
      return;
    event.preventDefault();
    if (!step) return paint(cursor, false, typed?.glyph);
    const stride = event.shiftKey ? 10 : 1;
    goTo({ x: cursor.x + stride * step.x, y: cursor.y + stride * step.y });
  };
  const field = (label: string, axis: 'x' | 'y'): VNode => (
    <label>
      {label}{' '}
      <input
        type="number"
        value={cursor[axis]}
        onChange={({ currentTarget }) =>
          goTo({ ...cursor, [axis]: Math.round(currentTarget.valueAsNumber) || 0 })
        }
      />
    </label>
  );
  const under = level.drawing.brushes.find(
    (brush) => brush.glyph === (map.rows[cursor.y]?.[cursor.x] ?? '#'),
  );
  return (
    <div class="painter">
      <div class="brushes" role="radiogroup" aria-label="Brush">
        {brushes.map((brush) => (
          <label key={brush.glyph}>
            <input
              type="radio"
              name="brush"
              checked={brush.glyph === glyph}
              onChange={() => setGlyph(brush.glyph)}
            />
            <i aria-hidden="true">{brush.glyph}</i> {brush.title}
          </label>
        ))}
      </div>
      <div onKeyDown={press}>
        <Board ground={ground} units={units} around={around} pointed={cursor} onTile={paint} />
      </div>
      <div class="row">
        {field('Column', 'x')}
        {field('Row', 'y')}
        <span role="status">{under?.title ?? 'Not in the legend'}</span>
      </div>
      <p class="faint">
        Click or drag to paint. Or move with the arrows, ten tiles with Shift, and press Space or a glyph.
      </p>
    </div>
  );
}
