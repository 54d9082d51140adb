import type { Span, Text } from '@fray/parser';
import { quote, type Context } from '../../context/context.ts';
import { isWithin, keepText, MAX_TEXT_MEGABYTES, readBytes } from '../../files/read.ts';
import { Unreadable } from './unreadable.ts';

/** A data file whose format is known. */
export type Opened = { file: string } & (
  { format: 'zip'; bytes: Uint8Array } | { format: 'text' | 'json' | 'xml'; text: string }
);

const MAX_MEGABYTES = 64;
export const READ_FORMATS = 'Fray reads CSV, `.xlsx` and JSON, and the maps of Tiled and LDtk.';
export const SAVE_AS_WORKBOOK = 'Save it as an `.xlsx` workbook, or as CSV.';

/** By the bytes that they start with. */
const BINARY_FORMATS: [start: string, name: string, hint: string][] = [
  [
    '\xd0\xcf\x11\xe0',
    'an old Excel workbook, or one with a password',
    'Save it as an `.xlsx` workbook with no password.',
  ],
  ['SQLite format 3', 'an SQLite database', 'Export the table as CSV or JSON.'],
  ['%PDF-', 'a PDF document', READ_FORMATS],
  ['\x89PNG', 'a picture', READ_FORMATS],
  ['\x1f\x8b', 'compressed with gzip', 'Unpack it first.'],
  ['\x04\x08[', 'Ruby data, as the older RPG Makers write', 'Export it as JSON or CSV.'],
  ['version https://git-lfs', 'only a pointer to a file in Git LFS', 'Fetch the file with `git lfs pull`.'],
];

const TEXT_FORMATS: [extension: RegExp, name: string][] = [
  [/\.ya?ml$/i, 'YAML'],
  [/\.toml$/i, 'TOML'],
  [/\.(jsonl|ndjson)$/i, 'JSON Lines'],
  [/\.(asset|prefab)$/i, 'a Unity asset'],
  [/\.(tres|tscn)$/i, 'a Godot resource'],
  [/\.(lua|[jt]s|py|rb|gd|cs)$/i, 'program code'],
  [/\.gsheet$/i, 'only a link to a Google sheet'],
];

/** Undefined, with an error, if there is no such file. Its contents count for more than its extension. */
export function openFile(context: Context, { text: path, span: askedAt }: Text): Opened | undefined {
  if (/^[a-z][\w+.-]+:\/\//i.test(path))
    throw new Unreadable(`${quote(path)} is an address, and nothing is fetched`, {
      span: askedAt,
      hint: 'Save a copy beside the game.',
    });
  return openResolved(context, context.files.resolve(askedAt.file, path), askedAt);
}

export function openResolved(context: Context, file: string, askedAt: Span): Opened | undefined {
  context.ledger.data.files.add(file);
  // Every sheet of a workbook comes from the same save.
  const bytes = context.program.workbooks.get(file) ?? readBytes(context, file, askedAt, MAX_MEGABYTES);
  if (!bytes) return undefined;
  const head = String.fromCharCode(...bytes.subarray(0, 32));
  if (head.startsWith('PK\x03\x04')) {
    context.program.workbooks.set(file, bytes);
    return { file, format: 'zip', bytes };
  }
  const [, name, hint] = BINARY_FORMATS.find(([start]) => head.startsWith(start)) ?? [];
  if (name) throw new Unreadable(`${quote(file)} is ${name}`, { hint });

  const text = keepText(context, file, bytes);
  if (text.includes('\0')) throw new Unreadable(`${quote(file)} is not a text file`, { hint: READ_FORMATS });
  const format = formatOf(file, text.slice(0, 10_000).trimStart());
  if (format !== 'text') return { file, format, text };
  return isWithin(context, file, askedAt, bytes, MAX_TEXT_MEGABYTES) ? { file, format, text } : undefined;
}

function formatOf(file: string, start: string): 'text' | 'json' | 'xml' {
  if (/^<(\?xml|!doctype|!--|(map|tileset|template|html|table)\s*[\s>])/i.test(start)) return 'xml';
  const isNamedJson = /\.(json[c5]?|cdb|t[ms]?j|ldtkl?)$/i.test(file) && start !== '';
  const looksLikeJson = /^(\[\s*(null\s*,\s*)?)?\{\s*"[^"\n]*"\s*:/.test(start) && !otherFormat(file);
  return isNamedJson || looksLikeJson ? 'json' : 'text';
}

/** The name of a text format that is not read, if the file has its extension. */
export function otherFormat(file: string): string | undefined {
  return TEXT_FORMATS.find(([extension]) => extension.test(file))?.[1];
}
