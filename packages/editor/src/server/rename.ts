import type { Checked } from '@fray/checker';
import { parseExpression, splitSheetSource, writeName, type Span } from '@fray/parser';
import { basename } from 'pathe';
import * as Lsp from 'vscode-languageserver';
import { eachPlaceOnce, placeKey, referenceAt, usesByProgram, type Reference } from './symbols.ts';
import type { Workspace } from './workspace.ts';

export function prepareRename(
  workspace: Workspace,
  params: Lsp.PrepareRenameParams,
): { range: Lsp.Range; placeholder: string } {
  const { span, symbol, checked } = renameable(workspace, params);
  return { range: workspace.locate(span, checked).range, placeholder: symbol.name };
}

/** Renames in every file of the workspace, after checking that each program would still mean the same. */
export function rename(workspace: Workspace, params: Lsp.RenameParams): Lsp.WorkspaceEdit {
  // Files that are not open may have changed on disk unannounced.
  workspace.forget();
  const { symbol } = renameable(workspace, params);
  const name = unquoted(params.newName.trim());
  if (name === '') refuse('A name cannot be empty.');
  const programs = usesByProgram(workspace, symbol);
  const edits = eachPlaceOnce(programs)
    .filter(spellsName)
    .map((use) => ({ ...use, newText: spell(name, use) }));

  const texts = new Map<string, string>();
  for (const { span, checked, newText } of edits.toSorted((a, b) => b.span.start - a.span.start)) {
    const text = texts.get(span.file) ?? checked.sources.get(span.file) ?? '';
    texts.set(span.file, text.slice(0, span.start) + newText + text.slice(span.end));
  }
  for (const file of programs.keys()) {
    const harm = harmDone(workspace.check(file), workspace.checkWith(file, texts));
    if (harm) refuse(`Renaming ${symbol.name} to ${name} would break ${basename(file)}: ${harm}.`);
  }

  const changes: Record<string, Lsp.TextEdit[]> = {};
  for (const { span, checked, newText } of edits) {
    const { uri, range } = workspace.locate(span, checked);
    (changes[uri] ??= []).push({ range, newText });
  }
  return { changes };
}

function renameable(workspace: Workspace, params: Lsp.TextDocumentPositionParams): Reference {
  const found = referenceAt(workspace, params) ?? refuse('There is no name here to rename.');
  const declaration = found.symbol.declaration ?? refuse(`${found.symbol.name} is built in.`);
  refuseBundled(declaration, found.symbol.name, workspace);
  return found;
}

function refuseBundled({ file }: Span, name: string, workspace: Workspace): void {
  const { files } = workspace.host;
  const ruleset = files.rulesets().find((each) => files.ruleset(each) === file);
  if (ruleset !== undefined && !workspace.allFiles().includes(file))
    refuse(`${name} belongs to the bundled ruleset ${ruleset}.`);
}

function unquoted(typed: string): string {
  const { expression, diagnostics } = parseExpression('', typed);
  return expression.kind === 'name' && diagnostics.length === 0 ? expression.name.text : typed;
}

function isData({ file }: Span): boolean {
  return /\.(?:csv|tsv|txt|json|cdb|tmx|tmj|ldtkl?)$/i.test(file) || splitSheetSource(file) !== undefined;
}

/** The cells under a heading count as uses of its stat, though only the heading holds the name. */
function spellsName({ span, symbol, checked }: Reference): boolean {
  const written = checked.sources.get(span.file)?.slice(span.start, span.end) ?? '';
  const fold = (text: string): string =>
    text
      .normalize()
      .toLowerCase()
      .replace(/[\s_-]/g, '');
  return fold(isData(span) ? written : unquoted(written)) === fold(symbol.name);
}

function spell(name: string, { span }: Reference): string {
  if (!isData(span)) return writeName(name);
  const book = splitSheetSource(span.file)?.book;
  if (book) refuse(`That name is in ${basename(book)}, which only a spreadsheet can change.`);
  return /[",;\t|\r\n\\<&]/.test(name)
    ? refuse(`That name would split a cell of ${basename(span.file)}.`)
    : name;
}

function harmDone(before: Checked, after: Checked): string | undefined {
  const errors = ({ diagnostics }: Checked): string[] =>
    diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  const [old, now] = [errors(before), errors(after)];
  if (now.length > old.length) return now.find((message) => !old.includes(message)) ?? now[0];
  return bindings(before) === bindings(after)
    ? undefined
    : 'another use of that name would change its meaning';
}

/** Which names in a program stand for the same thing, whatever they are called. */
function bindings({ symbols }: Checked): string {
  const numbers = new Map<object, number>();
  return [...new Map(symbols.references.map((use) => [placeKey(use.span), use])).values()]
    .sort(({ span: a }, { span: b }) => a.file.localeCompare(b.file) || a.start - b.start)
    .map(({ symbol }) => numbers.get(symbol) ?? numbers.set(symbol, numbers.size).size - 1)
    .join();
}

function refuse(reason: string): never {
  throw new Lsp.ResponseError(Lsp.LSPErrorCodes.RequestFailed, reason);
}
