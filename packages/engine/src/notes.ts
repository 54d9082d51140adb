import { required, type Build, type Format, type Note, type NoteLayout } from '@fray/abi';
import { positionOfTile } from './board.ts';

export interface Reader {
  build: Build;
  unitName(address: number): string | undefined;
  teamName(position: number): string | undefined;
}

/** Rounds off the noise of binary fractions. */
function numberText(value: number): string {
  return String(Math.abs(value) < 1e11 ? Number(value.toPrecision(12)) : Math.round(value));
}

function isNone(value: unknown): boolean {
  return value === undefined || Number.isNaN(value);
}

export function textOf(value: unknown): string {
  if (isNone(value)) return 'none';
  if (typeof value === 'number') return numberText(value);
  if (Array.isArray(value)) return value.length > 0 ? value.map(textOf).join(', ') : 'none';
  if (typeof value === 'object' && value && 'x' in value && 'y' in value)
    return `(${textOf(value.x)}, ${textOf(value.y)})`;
  return String(value);
}

/** `Jab`, or `Jab (upgraded, cost 0)`. What is false or `none` goes unsaid. */
function pieceText(
  reader: Reader,
  { kind, face, shown }: Format & { as: 'piece' },
  next: () => number,
): string {
  const name = face ? textOf(readValue(reader, face, next)) : kind;
  const details = shown.flatMap(([label, format]) => {
    const value = readValue(reader, format, next);
    return value === true ? [label] : value === false || isNone(value) ? [] : [`${label} ${textOf(value)}`];
  });
  return details.length > 0 ? `${name} (${details.join(', ')})` : name;
}

export function readValue(reader: Reader, format: Format, next: () => number): unknown {
  const { build } = reader;
  switch (format.as) {
    case 'literal':
      return format.value;
    case 'tuple':
      return format.items.map((item) => readValue(reader, item, next)).filter((item) => item !== undefined);
    case 'list':
      return Array.from({ length: next() }, () => readValue(reader, format.of, next));
    case 'text':
      return textOf(readValue(reader, format.of, next));
    case 'text-if-any': {
      const value = readValue(reader, format.of, next);
      return isNone(value) ? undefined : textOf(value);
    }
    case 'piece':
      return next() ? pieceText(reader, format, next) : undefined;
    case 'name':
      return format.names[next() - 1];
    case 'number':
      return next() + 0;
    case 'bool':
      return next() !== 0;
    case 'maybe-bool':
      return [undefined, false, true][next()];
    case 'unit':
      return reader.unitName(next());
    case 'team':
      return reader.teamName((next() - build.addresses.teams.start) / build.addresses.teams.stride);
    case 'tile':
      return positionOfTile(build, next());
    case 'template':
      return build.templates[next() - 1]?.name;
    case 'cause': {
      const cause = build.causes[next()];
      return cause && { kind: cause.kind, name: cause.name };
    }
  }
}

/** A note with its numbers turned into names and values. The compiler's `tell` holds each layout to its type. */
export function readNote(reader: Reader, { kind, fields }: NoteLayout, numbers: number[]): Note {
  const note: Record<string, unknown> = { kind };
  let at = 0;
  const next = (): number => required(numbers[at++]);
  for (const [name, format] of fields) note[name] = readValue(reader, format, next);
  return note as Note;
}
