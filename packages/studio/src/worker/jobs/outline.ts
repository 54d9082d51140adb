import { drawingOf, type Level, type Meaning, type Program } from '@fray/checker';
import { programOf, type Problem } from '@fray/game';
import { parse, decodeText, splitSheetSource, type Span } from '@fray/parser';
import { dirname } from 'pathe';
import { isRules } from '../../project/paths.ts';
import type { Job } from '../desk.ts';

/** A glyph of a level's legend. */
export interface Brush {
  glyph: string;
  title: string;
  kind: Meaning['kind'];
  /** The side that starts there, from 0. */
  side: number;
  /** Among the outline's `terrains`. */
  terrain: number | undefined;
}

export interface LevelOutline {
  name: string;
  file: string;
  /** Absent for a level from a map editor or a sheet. */
  drawing?: { span: Span; isStaggered: boolean; brushes: Brush[] };
}

/** What a file without errors holds. */
export interface Outline {
  warnings: readonly Problem[];
  levels: LevelOutline[];
  isHex: boolean;
  terrains: string[];
  /** The sheets that are read from workbooks, as lines of cells between tabs. */
  workbookSheets: Map<string, string>;
}

function brushOf([glyph, meaning]: [string, Meaning], { rules }: Program): Brush {
  const terrain = meaning.terrain === rules.terrain?.usual ? undefined : meaning.terrain;
  const plain = { wall: 'Wall', floor: 'Floor', entrance: 'Entrance', broken: '' };
  const own =
    meaning.kind === 'unit'
      ? meaning.templates.map(({ name }) => name).join(' or ')
      : meaning.kind === 'start'
        ? `Side ${meaning.side} starts`
        : plain[meaning.kind];
  const title = !meaning.terrain
    ? own
    : meaning.kind === 'floor'
      ? meaning.terrain.name
      : `${own} on ${meaning.terrain.name}`;
  const side = meaning.kind === 'start' ? meaning.side - 1 : Number(meaning.kind === 'unit');
  return { glyph, title, kind: meaning.kind, side, terrain: terrain?.index };
}

function levelOutline(level: Level, program: Program): LevelOutline {
  const drawn = drawingOf(level);
  const brushes = [...(drawn?.legend ?? [])].map((entry) => brushOf(entry, program));
  const drawing = drawn && { span: drawn.span, isStaggered: drawn.isStaggered, brushes };
  return { name: level.name, file: (drawn ?? level).span.file, drawing };
}

export function outline({ desk }: Job, file: string): Outline {
  const game = desk.saved(file);
  const program = programOf(game);
  return {
    warnings: game.warnings,
    levels: program.levels.map((level) => levelOutline(level, program)),
    isHex: program.rules.grid === 6,
    terrains: program.rules.terrain?.usual.of.members.map(({ name }) => name) ?? [],
    workbookSheets: new Map([...program.sources].filter(([source]) => splitSheetSource(source))),
  };
}

/** The paths that the rules have asked for and that a server may have. */
export function missing({ desk }: Job): string[] {
  const { files, folders } = desk.asked;
  // The folder of a missing file is listed only to suggest a name.
  const searched = new Set([...files].map(dirname));
  return [...files, ...[...folders].filter((folder) => !searched.has(folder))];
}

const scenariosByText = new Map<string, string[]>();

/** The names of the scenarios in each file that has any. It only parses, so errors hide none. */
export function studies({ desk }: Job): Map<string, string[]> {
  const found = new Map<string, string[]>();
  const known = new Map(scenariosByText);
  scenariosByText.clear();
  for (const [file, bytes] of desk.snapshot.files) {
    const text = isRules(file) ? decodeText(bytes) : '';
    if (!text.includes('scenario')) continue;
    const names =
      known.get(text) ??
      parse(file, text).tree.declarations.flatMap((each) => (each.kind === 'scenario' ? each.name.text : []));
    scenariosByText.set(text, names);
    if (names.length > 0) found.set(file, names);
  }
  return found;
}
