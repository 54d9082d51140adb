import { decodeText, type Span } from '@fray/parser';
import { type Context, quote, report } from '../context/context.ts';

const MAX_FILE_BYTES = 20 * 1024 * 1024;

/** Reads and decodes a file, and keeps its text for diagnostics. `span` is where it was asked for. */
export function readText(context: Context, path: string, span: Span | undefined): string | undefined {
  const known = context.sources.get(path);
  if (known !== undefined) return known;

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
  if (bytes.length > MAX_FILE_BYTES) {
    report(context, span, `${quote(path)} is larger than the limit of 20 MB`);
    return undefined;
  }
  const text = decodeText(bytes);
  context.sources.set(path, text);
  return text;
}
