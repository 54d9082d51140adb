import { decodeText, encoderFor } from '@fray/parser';
import type { Workspace } from './workspace.ts';

export interface Decoded {
  /** With the file's own line endings. */
  exact: string;
  encode(text: string): Uint8Array;
}

const decoded = new WeakMap<Uint8Array, Decoded>();
const EMPTY = new Uint8Array();

export function decodedOf(bytes: Uint8Array = EMPTY): Decoded {
  const own = decoded.get(bytes) ?? { exact: decodeText(bytes), encode: encoderFor(bytes) };
  decoded.set(bytes, own);
  return own;
}

/** A file of the project as text. What is written keeps its encoding, and for `write` its line endings. */
export function textFile(
  workspace: Workspace,
  path: string,
): { exact: string; text: string; writeExact(text: string): void; write(text: string): void } {
  const { exact, encode } = decodedOf(workspace.files.value.get(path));
  const ending = /\r\n?|\n/.exec(exact)?.[0] ?? '\n';
  const writeExact = (text: string): void => {
    const bytes = encode(text);
    decoded.set(bytes, { exact: text, encode });
    workspace.write(path, bytes);
  };
  return {
    exact,
    text: exact.replace(/\r\n?/g, '\n'),
    writeExact,
    write: (text) => writeExact(text.replaceAll('\n', ending)),
  };
}
