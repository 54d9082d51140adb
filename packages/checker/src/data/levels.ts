import type { LegendDeclaration, LevelDeclaration, LevelsDeclaration, Span } from '@fray/parser';
import { type Context, quote, report } from '../context/context.ts';
import { declare } from '../context/globals.ts';
import { readText } from '../files/read.ts';
import type { Level, Named } from '../program/index.ts';
import { levelFilesAmong, withoutExtension } from './levels/folder.ts';
import { extendLegend, type Legend, standardLegend } from './levels/legend.ts';
import { readMap } from './levels/map.ts';

export function declareLevels(
  context: Context,
  declarations: (LegendDeclaration | LevelDeclaration | LevelsDeclaration)[],
): void {
  if (declarations.length === 0) return;
  const entries = declarations.flatMap((each) => (each.kind === 'legend' ? each.entries : []));
  const shared = extendLegend(context, standardLegend(context), entries);
  for (const declaration of declarations) {
    if (declaration.kind === 'legend') continue;
    const named = { name: declaration.name.text, span: declaration.name.span };
    const legend = extendLegend(context, shared, declaration.legend);
    if (declaration.kind === 'level') {
      const level = readLevel(context, named, declaration, legend);
      if (!level) context.broken.add(named.name);
      else if (declare(context, { kind: 'level', value: level })) context.program.levels.push(level);
    } else {
      const levels = readFolder(context, declaration, legend);
      if (!levels) context.broken.add(named.name);
      else if (declare(context, { kind: 'levels', value: { ...named, levels } })) {
        for (const level of levels) context.program.levels.push(level);
      }
    }
  }
}

function readLevel(
  context: Context,
  named: Named,
  { map, path }: LevelDeclaration,
  legend: Legend,
): Level | undefined {
  if (map) return readMap(context, named, map.text, map.span, legend);
  return (
    path && readFile(context, named, context.files.resolve(path.span.file, path.text), path.span, legend)
  );
}

function readFolder(context: Context, { path }: LevelsDeclaration, legend: Legend): Level[] | undefined {
  const { files } = context;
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
  const levels = levelFilesAmong(entries).flatMap((entry) => {
    const file = files.resolve(path.span.file, `${path.text || '.'}/${entry}`);
    if (files.list(file)) return [];
    const named = { name: withoutExtension(entry).normalize('NFC'), span: { file, start: 0, end: 0 } };
    return [readFile(context, named, file, path.span, legend)];
  });
  if (levels.length === 0) report(context, path.span, `the folder ${quote(folder)} has no level files`);
  return levels.length > 0 && levels.every((level) => level !== undefined) ? levels : undefined;
}

function readFile(
  context: Context,
  named: Named,
  file: string,
  askedAt: Span,
  legend: Legend,
): Level | undefined {
  const text = readText(context, file, askedAt);
  if (text === undefined) return undefined;
  if (!text.includes('\0'))
    return readMap(context, named, text, { file, start: 0, end: text.length }, legend);
  report(context, askedAt, `${quote(file)} is not a text file, so it cannot be a level`);
  return undefined;
}
