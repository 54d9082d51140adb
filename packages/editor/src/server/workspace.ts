import { checkProgram, memoryFiles, type Checked, type Files, type Probe } from '@fray/checker';
import type { Span } from '@fray/parser';
import { dirname, resolve } from 'pathe';
import type { Location, TextDocumentPositionParams, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { EditorHost } from './serve.ts';

export interface Cursor extends Probe {
  document: TextDocument;
}

/** The files as the editor sees them: open ones from memory, the rest from disk. */
export class Workspace {
  /** The URIs of the project's folders. */
  folders: string[] = [];
  readonly #checked = new Map<string, Checked>();
  readonly #layouts = new Map<string, TextDocument>();
  /** The files and folders that checks have asked the disk for, present or not. */
  readonly #asked = new Set<string>();

  constructor(
    readonly host: EditorHost,
    readonly documents: TextDocuments<TextDocument>,
  ) {}

  /** Any file may be used by any other, so a change anywhere makes every result stale. */
  forget(): void {
    this.#checked.clear();
    this.#layouts.clear();
  }

  /** Whether a change on disk there could change a result. */
  dependsOn(uri: string): boolean {
    const path = comparable(this.pathOf(uri));
    if (this.#asked.has(path) || this.#asked.has(dirname(path))) return true;
    // An editor reports a folder that was moved or deleted, and not each file in it.
    return [...this.#asked].some((asked) => asked.startsWith(`${path}/`));
  }

  check(file: string): Checked {
    const checked = this.#checked.get(file) ?? this.checkWith(file, new Map());
    this.#checked.set(file, checked);
    return checked;
  }

  /** Checks a file as if `texts` were what those files held. */
  checkWith(file: string, texts: ReadonlyMap<string, string>, probe?: Probe): Checked {
    const open = this.documents
      .all()
      .map((document) => [this.pathOf(document.uri), document.getText()] as const);
    const { files } = this.host;
    const noted = (path: string): string => (this.#asked.add(comparable(path)), path);
    const disk: Files = {
      ...files,
      read: (path) => files.read(noted(path)),
      list: (folder) => files.list(noted(folder)),
    };
    return checkProgram(file, memoryFiles(new Map([...open, ...texts]), disk), { probe });
  }

  openFiles(): string[] {
    return this.documents
      .keys()
      .filter(isProgram)
      .map((uri) => this.pathOf(uri));
  }

  /** Every file that might use a name: those that are open, and those in the project's folders. */
  allFiles(): string[] {
    const saved = this.folders.flatMap((uri) => this.host.filesUnder(this.pathOf(uri)));
    return [...new Set([...this.openFiles(), ...saved])];
  }

  cursor({ textDocument, position }: TextDocumentPositionParams): Cursor | undefined {
    const document = this.documents.get(textDocument.uri);
    return document && { document, file: this.pathOf(document.uri), offset: document.offsetAt(position) };
  }

  /** A buffer that was never saved has no path, and gets one that no file has. */
  private pathOf(uri: string): string {
    try {
      return this.host.pathOf(uri);
    } catch {
      return `/${encodeURIComponent(uri)}`;
    }
  }

  /** An open file keeps the URI that the editor gave it, since editors differ in how they escape one. */
  uriOf(file: string): string {
    return this.documents.keys().find((uri) => this.pathOf(uri) === file) ?? this.host.uriOf(file);
  }

  /** A cell of a workbook is shown at the line that reads its sheet. */
  locate(place: Span, { sources, sheetRequests }: Checked): Location {
    const span = sheetRequests.get(place.file) ?? place;
    const text = sources.get(span.file) ?? '';
    let layout = this.#layouts.get(span.file);
    if (layout?.getText() !== text) layout = TextDocument.create(this.uriOf(span.file), 'fray', 0, text);
    this.#layouts.set(span.file, layout);
    return {
      uri: layout.uri,
      range: { start: layout.positionAt(span.start), end: layout.positionAt(span.end) },
    };
  }
}

/** Some file systems ignore case, and a needless check does no harm. */
function comparable(path: string): string {
  return resolve(path).toLowerCase();
}

/** A copy from elsewhere, such as an old version under `git:`, lies beside none of the files that it uses. */
function isProgram(uri: string): boolean {
  return /^(file|untitled):/i.test(uri);
}
