import { placeOf, renderDiagnostic, type Diagnostic, type Sources } from '@fray/parser';

/** An error or a warning about a game's files. */
export interface Problem {
  readonly severity: 'error' | 'warning' | 'note';
  readonly message: string;
  readonly file?: string;
  /** From 1, like `column`. */
  readonly line?: number;
  readonly column?: number;
  /** The whole diagnostic as the command prints it, with its source line. */
  readonly text: string;
}

/** Diagnostics with the text that they point into. */
export interface Diagnosis {
  readonly diagnostics: readonly Diagnostic[];
  readonly sources: Sources;
}

/**
 * Bad input: a mistake in a file, a bad option, or a rule that fails in mid-battle.
 *
 * @example
 * try {
 *   load('duel.fray');
 * } catch (error) {
 *   if (error instanceof InputError) for (const { line, message } of error.problems) console.log(line, message);
 * }
 */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    super(problems.map((problem) => problem.text).join('\n\n'));
    this.problems = problems;
  }
}

const diagnoses = new WeakMap<InputError, Diagnosis>();

/** An error for diagnostics that may have a place in a file. */
export function diagnosedError(diagnostics: readonly Diagnostic[], sources: Sources): InputError {
  const error = new InputError(diagnostics.map((diagnostic) => problemOf(diagnostic, sources)));
  diagnoses.set(error, { diagnostics, sources });
  return error;
}

/** An error with no place in a file, such as a bad option. */
export function inputError(message: string, hint?: string): InputError {
  return diagnosedError([{ severity: 'error', message, hint }], new Map());
}

export function diagnosisOf(error: InputError): Diagnosis {
  return diagnoses.get(error) ?? { diagnostics: error.problems, sources: new Map() };
}

export function problemOf(diagnostic: Diagnostic, sources: Sources): Problem {
  const { severity, message, span } = diagnostic;
  const source = span && sources.get(span.file);
  const position = span && source !== undefined ? placeOf(source, span) : {};
  const place = span ? { file: span.file, ...position } : {};
  return { severity, message, ...place, text: renderDiagnostic(diagnostic, sources) };
}
