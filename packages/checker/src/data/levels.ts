import type { LegendDeclaration, LegendEntry, LevelDeclaration, LevelsDeclaration } from '@fray/parser';
import { quote, report, warn, type Context } from '../context/context.ts';
import { declare } from '../context/globals.ts';
import type { Level, Named } from '../program/index.ts';
import { refuseStrayClauses, type SheetChoice } from './formats/open-sheet.ts';
import { openFile, type Opened } from './formats/open.ts';
import { attempt } from './formats/unreadable.ts';
import { levelFilesAmong, withoutExtension } from './levels/folder.ts';
import { extendLegend, isForGlyph, standardLegend, type Legend } from './levels/legend.ts';
import { readMap } from './levels/map.ts';
import { mapsIn } from './maps/open-map.ts';
import { describeKey, layerUse, tileRules, type TileLegend } from './maps/tile-legend.ts';
import { levelOfTiles } from './maps/tile-level.ts';

/** The legend of one declaration, and whether any of its maps has had tiles in place of glyphs. */
interface Reading extends TileLegend {
  hasTiles: boolean;
}

export function declareLevels(
  context: Context,
  declarations: (LegendDeclaration | LevelDeclaration | LevelsDeclaration)[],
): void {
  if (declarations.length === 0) return;
  const entries = declarations.flatMap((each) => (each.kind === 'legend' ? each.entries : []));
  const standard = standardLegend(context);
  const [sharedGlyphs, sharedRules] = [
    extendLegend(context, standard, entries),
    tileRules(context, standard, entries),
  ];
  let isOnlyDrawn = declarations.some(({ kind }) => kind !== 'legend');
  for (const declaration of declarations) {
    if (declaration.kind === 'legend') continue;
    const named = { name: declaration.name.text, span: declaration.name.span };
    const reading: Reading = {
      glyphs: extendLegend(context, sharedGlyphs, declaration.legend),
      rules: [...tileRules(context, sharedGlyphs, declaration.legend), ...sharedRules],
      used: new Set(),
      hasTiles: false,
    };
    const levels =
      declaration.kind === 'level'
        ? readLevel(context, named, declaration, reading)
        : readFolder(context, declaration, reading);
    const [value] = levels ?? [];
    if (!levels || !value) context.broken.add(named.name);
    else if (
      declare(
        context,
        declaration.kind === 'level'
          ? { kind: 'level', value }
          : { kind: 'levels', value: { ...named, levels } },
      )
    )
      for (const level of levels) context.program.levels.push(level);

    isOnlyDrawn &&= !reading.hasTiles;
    if (!reading.hasTiles) refuseTileEntries(context, declaration.legend);
    else if (levels) warnOfUnused(context, declaration.legend, reading);
  }
  if (isOnlyDrawn) refuseTileEntries(context, entries);
}

function refuseTileEntries(context: Context, entries: LegendEntry[]): void {
  for (const { glyph, tiles } of entries.filter((entry) => !isForGlyph(entry))) {
    report(context, glyph.span, 'a glyph is one character', {
      hint: tiles && 'Write it in quotes. Numbers, layers and `else` are for maps from an editor or a sheet.',
    });
  }
}

/** With `else`, a misspelt name or a wrong number would otherwise turn walls into floor unnoticed. */
function warnOfUnused(context: Context, entries: LegendEntry[], { used }: TileLegend): void {
  for (const entry of entries.filter((each) => each.tiles !== 'else' && !used.has(each)))
    warn(context, entry.glyph.span, `${quote(describeKey(entry))} stands for nothing on the map`);
}

function readLevel(
  context: Context,
  named: Named,
  { map, source }: LevelDeclaration,
  reading: Reading,
): Level[] | undefined {
  const level = map && readMap(context, named, map.text, map.span, reading.glyphs);
  return level ? [level] : source && readFile(context, source, reading, named);
}

function readFolder(context: Context, { path }: LevelsDeclaration, reading: Reading): Level[] | undefined {
  const { files } = context;
  if (/\.(ldtk|json)$/i.test(path.text)) return readFile(context, { path }, reading);
  const folder = files.resolve(path.span.file, path.text);
  const entries = files.list(folder);
  if (!entries) {
    const isFile = files.read(folder) !== undefined;
    report(
      context,
      path.span,
      isFile ? `${quote(folder)} is a file, not a folder` : `cannot find the folder ${quote(folder)}`,
      {
        hint: isFile
          ? 'One file is read with `level`, without the s.'
          : 'A path starts from the folder of the file it is written in.',
      },
    );
    return undefined;
  }
  const read = levelFilesAmong(entries)
    .map((entry) => ({ ...path, text: `${path.text || '.'}/${entry}` }))
    .filter(({ text }) => !files.list(files.resolve(path.span.file, text)))
    .map((each) => readFile(context, { path: each }, reading));
  if (read.length === 0) report(context, path.span, `the folder ${quote(folder)} has no level files`);
  return read.every((levels) => levels !== undefined) ? read.flat() : undefined;
}

/** With no name given, every level of the file, each called as the file calls it, or after the file. */
function readFile(
  context: Context,
  choice: SheetChoice,
  reading: Reading,
  given?: Named,
): Level[] | undefined {
  const hadTiles = reading.hasTiles;
  // A file that cannot be opened, or is empty, is no reason to fault its legend.
  reading.hasTiles = true;
  const levels = attempt(context, choice.path.span, () => {
    const opened = openFile(context, choice.path);
    if (!opened) return undefined;
    const span = { file: opened.file, start: 0, end: 0 };
    const named = given ?? {
      name: withoutExtension(choice.path.text.replace(/^.*\//s, '')).normalize('NFC'),
      span,
    };
    if (opened.format === 'text' && isDrawn(opened, reading.glyphs)) {
      refuseStrayClauses(opened, choice);
      if (opened.text.trim() !== '') reading.hasTiles = hadTiles;
      return [readMap(context, named, opened.text, { ...span, end: opened.text.length }, reading.glyphs)];
    }
    return mapsIn(context, opened, choice, layerUse(reading), given ? 'one' : 'all').map((map) => {
      return levelOfTiles(
        context,
        !given && map.name ? { name: map.name, span: map.span } : named,
        map,
        reading,
      );
    });
  });
  return levels?.every((level) => level !== undefined) ? levels : undefined;
}

/** A map is in cells if it is a CSV file, or holds only numbers and a separator that is no glyph. */
function isDrawn({ file, text }: Opened & { text: string }, glyphs: Legend): boolean {
  const start = text.slice(0, 10_000).trim();
  const separator = /[,;\t]/.exec(start)?.[0];
  return !separator || !(/\.[ct]sv$/i.test(file) || (/^[-\d\s,;]+$/.test(start) && !glyphs.has(separator)));
}
