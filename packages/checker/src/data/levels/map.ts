import { MAX_UNITS, withCommas } from '@fray/abi';
import { writeName, writeText, type Span } from '@fray/parser';
import { listed, quote, report, warn, type Context } from '../../context/context.ts';
import { lifeOf, type Level, type Named, type Spot } from '../../program/index.ts';
import { noteDrawing } from './drawings.ts';
import type { Legend, Meaning } from './legend.ts';
import { GLYPH, mapLines, type MapLine } from './lines.ts';
import { reachableFrom } from './reach.ts';

export const MAX_SIDE = 500;
const MAX_STRANGE_GLYPHS = 5;
const MAX_UNREACHABLE = 5;

/** Undefined after a mistake. `origin` is where the text stands in its file. */
export function readMap(
  context: Context,
  named: Named,
  text: string,
  origin: Span,
  legend: Legend,
): Level | undefined {
  const lines = mapLines(text, origin);
  const where = lines[0]?.span ?? named.span;
  const isStaggered =
    context.program.rules.grid === 6 && !legend.has(' ') && lines.some((line) => line.text.includes(' '));
  const width = checkShape(context, named, lines, where, isStaggered);
  if (width === undefined) return undefined;
  const stagger = isStaggered ? staggerOf(lines) : undefined;

  const level = emptyLevel(named, width, lines.length);
  noteDrawing(level, { span: origin, legend, isStaggered });
  const drawnAt = new Map<Spot, Span>();
  const strange = new Set<string>();
  for (const [y, line] of lines.entries()) {
    for (const [column, match] of [...line.text.matchAll(GLYPH)].entries()) {
      const glyph = match[0].normalize('NFC');
      const meaning = legend.get(glyph);
      const start = line.span.start + match.index;
      const span = { file: origin.file, start, end: start + match[0].length };
      if (isStaggered && glyph === ' ') continue;
      const x = stagger === undefined ? column : (column + stagger - (y & 1)) / 2;
      if (!Number.isInteger(x)) return reportOutOfLine(context, span);
      if (meaning && place(level, meaning, { x, y })) {
        if (meaning.terrain && meaning.kind !== 'unit')
          (level.terrainGlyphs ??= new Map()).set(meaning.terrain, glyph);
        const occupant = meaning.kind === 'unit' ? level.occupants.at(-1) : undefined;
        if (occupant) drawnAt.set(occupant, span);
        continue;
      }
      if (!strange.has(glyph) && strange.size < MAX_STRANGE_GLYPHS) reportGlyph(context, glyph, span, legend);
      strange.add(glyph);
    }
  }
  if (strange.size > 0) return undefined;
  return finishLevel(context, level, where, drawnAt);
}

/** All wall. */
export function emptyLevel(named: Named, width: number, height: number): Level {
  return {
    ...named,
    width,
    height,
    floor: new Uint8Array(width * height),
    entrances: [],
    starts: new Map(),
    occupants: [],
  };
}

/** Undefined, with an error, if the level cannot be played. */
export function finishLevel(
  context: Context,
  level: Level,
  where: Span,
  drawnAt: Map<Spot, Span>,
): Level | undefined {
  if (level.occupants.length >= MAX_UNITS) {
    report(context, where, `the level ${quote(level.name)} has ${withCommas(level.occupants.length)} units`, {
      label: `the limit for a battle, visitors included, is ${withCommas(MAX_UNITS)}`,
    });
  } else if (level.entrances.length + level.starts.size === 0) {
    report(context, where, `the level ${quote(level.name)} has no place to start`, {
      hint: 'Mark it with `@` for a crawl, or with `1`, `2` and so on for the sides of a battle.',
    });
  } else {
    warnOfEnemies(context, level, where, drawnAt);
    return level;
  }
  return undefined;
}

/** Hexes may be drawn with a space after each, and every other row one space in. This is 1 if the first row is. */
function staggerOf([first]: MapLine[]): number {
  return (first?.text.search(/\S/) ?? 0) % 2;
}

function reportOutOfLine(context: Context, span: Span): undefined {
  report(context, span, 'this hex is out of line', {
    hint: 'Draw a space between hexes and start every other row one space in, or use no spaces at all.',
  });
  return undefined;
}

/** The width, if the lines make a map. */
function checkShape(
  context: Context,
  named: Named,
  lines: MapLine[],
  where: Span,
  isStaggered: boolean,
): number | undefined {
  const lengthOf = ({ text }: MapLine): number =>
    text.length > 8 * MAX_SIDE ? text.length : (text.match(GLYPH)?.length ?? 0);
  const tilesIn = (line: MapLine, y: number): number =>
    isStaggered ? Math.ceil((lengthOf(line) + staggerOf(lines) - (y & 1)) / 2) : lengthOf(line);
  const width = lines.reduce((widest, line, y) => Math.max(widest, tilesIn(line, y)), 0);
  const gap = lines.find((line) => line.text === '');
  if (lines.length === 0) report(context, where, `the level ${quote(named.name)} has an empty map`);
  else if (width > MAX_SIDE || lines.length > MAX_SIDE) {
    report(context, where, `the level ${quote(named.name)} is ${width} × ${lines.length} tiles`, {
      label: `the limit is ${MAX_SIDE} × ${MAX_SIDE}`,
    });
  } else if (gap) {
    report(context, gap.span, 'there is an empty line inside this map', {
      hint: 'Remove it, and any title above it. Each line of a map is a row of tiles.',
    });
  } else return width;
  return undefined;
}

/** False if the glyph does not mean one thing. */
export function place(level: Level, meaning: Meaning, spot: Spot): boolean {
  if (meaning.kind === 'broken') return false;
  if (meaning.kind === 'unit') {
    const [template, rival] = meaning.templates;
    if (!template || rival) return false;
    level.occupants.push({ ...spot, template });
  } else if (meaning.kind === 'start') {
    const spots = level.starts.get(meaning.side) ?? [];
    level.starts.set(meaning.side, spots);
    spots.push(spot);
  } else if (meaning.kind === 'entrance') level.entrances.push(spot);
  if (meaning.terrain)
    (level.terrain ??= new Uint32Array(level.floor.length))[spot.y * level.width + spot.x] =
      meaning.terrain.index + 1;
  level.floor[spot.y * level.width + spot.x] = Number(meaning.kind !== 'wall');
  return true;
}

function reportGlyph(context: Context, glyph: string, span: Span, legend: Legend): void {
  const meaning = legend.get(glyph);
  const entry = (value: string): string => quote(`legend { ${writeText(glyph)} = ${value} }`);
  if (meaning?.kind === 'unit') {
    const names = meaning.templates.map((template) => template.name);
    report(context, span, `${quote(glyph)} is the glyph of ${listed(names)}`, {
      hint: `Say which is meant, as in ${entry(writeName(names.at(-1) ?? ''))}.`,
    });
  } else if (meaning || context.incomplete) return;
  else if (/^\s$/.test(glyph)) {
    report(context, span, `there is a ${glyph === '\t' ? 'tab' : 'space'} inside this map`, {
      hint: `Line the rows up and draw floor as \`.\`, or give it a meaning with ${entry('wall')}.`,
    });
  } else {
    const otherCase = [glyph.toLowerCase(), glyph.toUpperCase()].find((each) => legend.has(each));
    report(context, span, `nothing has the glyph ${quote(glyph)}`, {
      label: otherCase && `did you mean ${quote(otherCase)}?`,
      hint: `A map holds \`#\`, \`.\`, \`@\`, \`1\` to \`9\` and the glyphs of units. Add others with ${entry('floor')}.`,
    });
  }
}

function warnOfEnemies(context: Context, level: Level, where: Span, drawnAt: Map<Spot, Span>): void {
  const enemies = level.occupants.filter(({ template }) => lifeOf(template.class));
  if (enemies.length === 0 && level.starts.size === 0) {
    warn(context, where, `the level ${quote(level.name)} has no enemies`, {
      hint: 'It is cleared in 0 rounds.',
    });
  }
  const starts = [level.entrances, ...level.starts.values()].flat();
  const reached = reachableFrom(level, starts, context.program.rules.grid);
  const sealed = enemies.filter(({ x, y }) => !reached[y * level.width + x]);
  for (const [index, enemy] of sealed.slice(0, MAX_UNREACHABLE).entries()) {
    const more = index === MAX_UNREACHABLE - 1 ? sealed.length - MAX_UNREACHABLE : 0;
    warn(
      context,
      drawnAt.get(enemy),
      `nobody can walk to this ${enemy.template.name}${more > 0 ? `, or to ${more} more` : ''}`,
      {
        hint: 'Unless it can be killed from afar, the level ends in a timeout.',
      },
    );
  }
}
