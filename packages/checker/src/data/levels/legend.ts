import { suggest, writeName, type LegendEntry, type Name } from '@fray/parser';
import { namesOf } from '../../code/visible.ts';
import { report, type Context } from '../../context/context.ts';
import { findGlobal, isExcused } from '../../context/globals.ts';
import { classTemplate } from '../../declarations/class-template.ts';
import { hasDefault } from '../../declarations/fields.ts';
import { templateOf } from '../../declarations/rosters.ts';
import { findRow } from '../../declarations/values.ts';
import { fieldsOf, giversOf, type Member, type Template } from '../../program/index.ts';
import { GLYPH } from './lines.ts';

export type Meaning = { terrain?: Member } & (
  | { kind: 'wall' | 'floor' | 'entrance' | 'broken' }
  | { kind: 'start'; side: number }
  /** With more than one, the glyph is ambiguous. */
  | { kind: 'unit'; templates: Template[] }
);

export type Legend = Map<string, Meaning>;

/** The built-in glyphs and those of the units. A unit's own glyph beats one that others inherit. */
export function standardLegend(context: Context): Legend {
  const owners = new Map<string, { own: Template[]; inherited: Template[] }>();
  const { templates, classes } = context.program;
  const plainClasses = classes.filter(
    (owner) =>
      owner.glyph !== undefined &&
      fieldsOf(owner).every((field) => field.role === 'var' || hasDefault(owner, field)),
  );
  for (const template of [...templates, ...plainClasses.map(classTemplate)]) {
    const giver = giversOf(template).find((each) => each.glyph !== undefined);
    const glyph = giver?.glyph?.normalize('NFC');
    if (glyph === undefined) continue;
    const found = owners.get(glyph) ?? { own: [], inherited: [] };
    (giver?.name === template.name ? found.own : found.inherited).push(template);
    owners.set(glyph, found);
  }

  const legend: Legend = new Map();
  for (const [glyph, { own, inherited }] of owners)
    legend.set(glyph, { kind: 'unit', templates: own.length > 0 ? own : inherited });
  for (let side = 1; side <= 9; side++) legend.set(String(side), { kind: 'start', side });
  return legend.set('#', { kind: 'wall' }).set('.', { kind: 'floor' }).set('@', { kind: 'entrance' });
}

export function extendLegend(context: Context, base: Legend, entries: LegendEntry[]): Legend {
  if (entries.length === 0) return base;
  const legend = new Map(base);
  for (const entry of entries.filter((each) => isForGlyph(each) && !isNothing(context, each))) {
    legend.set(entry.glyph.text.normalize('NFC'), meaningOfEntry(context, base, entry));
  }
  return legend;
}

function findTerrain(context: Context, name: Name): Member | undefined {
  const { terrain } = context.program.rules;
  if (terrain) return findRow(context, terrain.usual.of, name);
  if (isExcused(context, name)) return undefined;
  const of = context.members.get(name.text)?.[0]?.of;
  report(context, name.span, 'these rules have no terrain', {
    hint: `Name an enum or table, and the terrain of plain floor: \`rules { terrain ${of?.name ?? 'Ground'} = ${writeName(of?.members[0]?.name ?? 'Plain')} }\`.`,
  });
  return undefined;
}

/** `Orc on Forest`. */
function withGround(context: Context, { ground }: LegendEntry, meaning: Meaning): Meaning {
  if (!ground) return meaning;
  if (meaning.terrain)
    report(context, ground.span, 'a tile has one terrain', {
      hint: 'Before `on` stands a unit, `wall` or `floor`.',
    });
  const terrain = findTerrain(context, ground);
  return terrain ? { ...meaning, terrain } : { kind: 'broken' };
}

export function isNothing(context: Context, { meaning }: LegendEntry): boolean {
  return meaning.text === 'nothing' && !context.globals.has('nothing') && !context.members.has('nothing');
}

export function isForGlyph({ glyph, tiles, layer }: LegendEntry): boolean {
  return !tiles && !layer && glyph.text.match(GLYPH)?.length === 1;
}

/** `"Player" = "@"` means what that glyph does. */
export function meaningOfEntry(context: Context, glyphs: Legend, entry: LegendEntry): Meaning {
  const { text, quoted } = entry.meaning;
  const isGlyph = quoted && !context.globals.has(text) && !context.members.has(text);
  return withGround(context, entry, (isGlyph ? glyphs.get(text) : undefined) ?? meaningOf(context, entry));
}

function meaningOf(context: Context, { meaning }: LegendEntry): Meaning {
  const { text } = meaning;
  const isDeclared = ['template', 'class'].includes(context.globals.get(text)?.kind ?? '');
  if ((text === 'wall' || text === 'floor') && !isDeclared) return { kind: text };
  const { terrain } = context.program.rules;
  const isUnit = isDeclared || (!terrain && !context.members.has(text));
  const named = terrain && context.ledger.rows.get(terrain.usual.of)?.get(text);
  if (!isUnit && (named || !terrain || suggest(text, namesOf(terrain.usual.of.members)))) {
    const ground = findTerrain(context, meaning);
    return ground ? { kind: 'floor', terrain: ground } : { kind: 'broken' };
  }
  const global = findGlobal(
    context,
    meaning,
    ['template', 'class'],
    terrain ? 'a unit or terrain' : 'a unit',
  );
  const template = global && templateOf(context, global, meaning.span);
  return template ? { kind: 'unit', templates: [template] } : { kind: 'broken' };
}
