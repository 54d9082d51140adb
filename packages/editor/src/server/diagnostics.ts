import type { Checked } from '@fray/checker';
import { cellAt, splitSheetSource, type Diagnostic, type Span } from '@fray/parser';
import * as Lsp from 'vscode-languageserver';
import type { Workspace } from './workspace.ts';

/** Long enough to skip the checks between quick keystrokes. */
const typingPause = 100;

const severities = {
  error: Lsp.DiagnosticSeverity.Error,
  warning: Lsp.DiagnosticSeverity.Warning,
  note: Lsp.DiagnosticSeverity.Information,
};

/** Gives a function to call after each change. It checks the open files once typing pauses. */
export function diagnosticsPublisher(
  workspace: Workspace,
  send: (params: Lsp.PublishDiagnosticsParams) => void,
): () => void {
  let shown: string[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const publish = (): void => {
    const found = collect(workspace);
    for (const uri of shown) if (!found.has(uri)) send({ uri, diagnostics: [] });
    for (const [uri, diagnostics] of found) {
      send({ uri, version: workspace.documents.get(uri)?.version, diagnostics: [...diagnostics.values()] });
    }
    shown = [...found.keys()];
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(publish, typingPause);
  };
}

/** By URI. A mistake in a file that several others use is found by each, and kept once. */
function collect(workspace: Workspace): Map<string, Map<string, Lsp.Diagnostic>> {
  const found = new Map(workspace.documents.keys().map((uri) => [uri, new Map<string, Lsp.Diagnostic>()]));
  for (const [uri, diagnostic] of workspace.openFiles().flatMap((file) => diagnosticsOf(workspace, file))) {
    const own = found.get(uri) ?? new Map<string, Lsp.Diagnostic>();
    found.set(uri, own.set(JSON.stringify([diagnostic.range, diagnostic.message]), diagnostic));
  }
  return found;
}

function diagnosticsOf(workspace: Workspace, file: string): [string, Lsp.Diagnostic][] {
  const top: Span = { file, start: 0, end: 0 };
  try {
    const checked = workspace.check(file);
    return checked.diagnostics.map((diagnostic) =>
      convert({ ...diagnostic, span: diagnostic.span ?? top }, checked, workspace),
    );
  } catch (error) {
    // A file that cannot be read must not end the server.
    const message = `this file could not be checked: ${error instanceof Error ? error.message : String(error)}`;
    return [
      [
        workspace.uriOf(file),
        { range: Lsp.Range.create(0, 0, 0, 0), severity: severities.error, source: 'fray', message },
      ],
    ];
  }
}

function convert(
  diagnostic: Diagnostic & { span: Span },
  checked: Checked,
  workspace: Workspace,
): [string, Lsp.Diagnostic] {
  const { severity, message, span, label, related, hint } = diagnostic;
  const { uri, range } = workspace.locate(span, checked);
  const cell = cellAt(checked.sources.get(span.file) ?? '', span);
  const lead = cell ? `${splitSheetSource(span.file)?.sheet}!${cell}: ` : '';
  return [
    uri,
    {
      range,
      severity: severities[severity],
      source: 'fray',
      message: [lead + message, label, hint].filter(Boolean).join('\n'),
      relatedInformation: related?.map((place) => ({
        location: workspace.locate(place.span, checked),
        message: place.label,
      })),
    },
  ];
}
