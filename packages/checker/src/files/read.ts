import { decodeText, type Span } from '@fray/parser';
import { type Context, quote, report } from '../context/context.ts';

export const MAX_TEXT_MEGABYTES = 20;

/** Reads and decodes a file, and keeps its text for diagnostics. `span` is where it was asked for. */
export function readText(context: Context, path: string, span: Span | undefined): string | undefined {
  const known = context.sources.get(path);
  if (known !== undefined) return known;

  const bytes = readBytes(context, path, span, MAX_TEXT_MEGABYTES);
  return bytes && keepText(context, path, bytes);
}

export function keepText(context: Context, path: string, bytes: Uint8Array): string {
  const text = context.sources.get(path) ?? decodeText(bytes);
  context.sources.set(path, text);
  return text;
}

export function readBytes(
  context: Context,
  path: string,
  span: Span | undefined,
  megabytes: number,
): Uint8Array | undefined {
  const bytes = context.files.read(path);
  if (!bytes) {
    const isFolder = context.files.list(path) !== undefined;
    report(
      context,
      span,
      isFolder ? `${quote(path)} is a folder, not a file` : `cannot find ${quote(path)}`,
      {
        hint: span && !isFolder ? 'A path starts from the folder of the file it is written in.' : undefined,
      },
    );
    return undefined;
  }
  return isWithin(context, path, span, bytes, megabytes) ? bytes : undefined;
}

export function isWithin(
  context: Context,
  path: string,
  span: Span | undefined,
  bytes: Uint8Array,
  megabytes: number,
): boolean {
  if (bytes.length <= megabytes * 2 ** 20) return true;
  report(context, span, `${quote(path)} is larger than the limit of ${megabytes} MB`);
  return false;
}
