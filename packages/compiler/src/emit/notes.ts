import type { Cause, Coordinates, Format, Note, NoteOf, PieceState } from '@fray/abi';
import type { Field, Piece, Type } from '@fray/checker';
import type { Span } from '@fray/parser';
import type { Value } from '../ir/ir.ts';
import { add, convert, ge, int, mul, or, ZERO } from '../ir/values.ts';
import type { Context, Shown } from './context.ts';
import { cellOf } from './field-cells.ts';
import { causeFormat, detailsOf, elementOf, formatOf, inner, kindOf } from './representation.ts';

type Sent<Read = unknown> = Shown<Read> & { type?: Type };
type AnyPart = Sent | AnyPart[] | string | number | boolean | Span | undefined;

/** A field of a note: known now, or worked out when the code runs. */
type Part<Read> = Sent<Read> | (Read extends (infer Item)[] ? (Item | Sent<Item>)[] : Read);

type Parts<Kind extends Note['kind']> = {
  [Field in Exclude<keyof NoteOf<Kind>, 'kind'>]: Part<NoteOf<Kind>[Field]>;
};

const shownAs =
  <Read>(format: Format) =>
  (value: Value): Shown<Read> => ({ format, value });

export const asNumber = shownAs<number>({ as: 'number' });
export const asBool = shownAs<boolean>({ as: 'bool' });
export const asUnit = shownAs<string>({ as: 'unit' });
export const asTeam = shownAs<string>({ as: 'team' });
export const asTile = shownAs<Coordinates>({ as: 'tile' });
export const asTemplate = shownAs<string>({ as: 'template' });
export const asCause = shownAs<Cause>({ as: 'cause' });
export const asName = (c: Context, value: Value): Shown<string> => ({ format: causeFormat(c), value });
export const asOneOf = (names: string[], value: Value): Shown<string> => ({
  format: { as: 'name', names },
  value,
});

/** Any value of the language, in words. A list must be in memory. */
export function asText(c: Context, value: Value, type: Type): Sent<string> {
  return { format: { as: 'text', of: formatOf(c, type) }, value, type };
}

/** As `asText`, for one of several, of which those that are `none` are left out. */
export function asTextIfAny(c: Context, value: Value, type: Type): Sent<string> {
  return { format: { as: 'text-if-any', of: formatOf(c, type) }, value, type };
}

/** A piece with a secret, a list or another piece in it is like no other. */
export function asPieceState(c: Context, value: Value, piece: Piece): Sent<PieceState> {
  const isPlain = ({ hidden, index, axes, type }: Field): boolean =>
    !hidden && !index && !axes && !['list', 'piece'].includes(inner(type).kind);
  if (!piece.fields.every(isPlain)) return asNumber(value);
  return asText(c, value, { kind: 'piece', of: { ...piece, shown: piece.fields } });
}

function sendPiece(c: Context, at: Value, piece: Piece): void {
  send(c, at, undefined);
  c.when(at, () => {
    for (const field of [...(piece.face ? [piece.face] : []), ...detailsOf(piece)])
      send(c, c.load(cellOf(c, field), at), field.type);
  });
}

function send(c: Context, value: Value, type: Type | undefined): void {
  const bare = type && inner(type);
  if (bare?.kind === 'piece') sendPiece(c, value, bare.of);
  else if (type?.kind === 'list') {
    const length = c.load(c.cells.list.length, value);
    const element = c.cells.list[kindOf(type.of)];
    send(c, length, undefined);
    c.count(ZERO, length, 1, {}, (at) => send(c, c.load(element, add(value, mul(at, 8))), elementOf(type)));
  } else if (bare?.kind === 'choice') {
    send(
      c,
      c.either(
        value,
        'i32',
        () => c.load(c.cells.choice.cause, value),
        () => 0,
      ),
      undefined,
    );
  } else c.host('part', convert(value, 'f64'));
}

function formatFor(c: Context, part: AnyPart): Format {
  if (Array.isArray(part)) return { as: 'tuple', items: part.map((each) => formatFor(c, each)) };
  if (typeof part !== 'object' || !('format' in part)) return { as: 'literal', value: part };
  send(c, part.value, part.type);
  return part.format;
}

/** Tells the engine something, come what may. */
export function tell<Kind extends Note['kind']>(c: Context, kind: Kind, parts: Parts<Kind>): void {
  const fields = Object.entries(parts as Record<string, AnyPart>).map(([name, part]): [string, Format] => [
    name,
    formatFor(c, part),
  ]);
  c.host('note', int(c.notes.push({ kind, fields }) - 1));
}

/** Whether the battle is only being imagined, by a `what_if` or in looking ahead. */
export function isImagined(c: Context): Value {
  return or(c.load(c.cells.control.imagining), c.load(c.cells.control.playout));
}

export function whenReal(c: Context, write: () => void): void {
  c.unless(isImagined(c), write);
}

/** Working out what to show must not use up the side stream, or a replay would part from its batch. */
function sparingSideDice(c: Context, write: () => void): void {
  const restore = c.remember(c.cells.control.sideDice);
  write();
  restore();
}

/** Runs rules for the engine's sake, in the middle of a battle that must go on as if they had not run. */
export function leavingNoTrace(c: Context, write: () => void): void {
  const { scratch, steps, sideDice } = c.cells.control;
  c.markWritten(steps);
  const restore = c.remember(scratch, steps, sideDice);
  write();
  restore();
}

/** While the condition holds, what `write` runs tells no events and uses up no side dice. */
export function unnoticedIf(c: Context, condition: Value, write: () => void): void {
  const { sideDice, verbosity } = c.cells.control;
  const restore = c.remember(sideDice, verbosity);
  c.when(condition, () => c.store(verbosity, 0));
  write();
  c.when(condition, restore);
}

function whenHeard(c: Context, verbosity: number, write: () => void): void {
  if (!c.plan.events) return;
  const isWanted = ge(c.load(c.cells.control.verbosity), verbosity);
  c.when(isWanted, () => whenReal(c, () => sparingSideDice(c, write)));
}

/** An event for the log. It costs nothing in a batch. */
export function trace<Kind extends Note['kind']>(c: Context, kind: Kind, parts: () => Parts<Kind>): void {
  whenHeard(c, 1, () => tell(c, kind, parts()));
}

export function whenExplaining(c: Context, write: () => void): void {
  whenHeard(c, 2, write);
}

/** An event that the stage tallies count too. */
export function milestone<Kind extends Note['kind']>(c: Context, kind: Kind, parts: () => Parts<Kind>): void {
  const byStage = c.plan.figures.includes('stages') || c.plan.figures.includes('attrition');
  if (c.plan.events || c.plan.tallies || (byStage && kind === 'stage'))
    whenReal(c, () => tell(c, kind, parts()));
}
