import type { Declaration, Diagnostic, Sources, Span } from '@fray/parser';
import { checkPolicyCalls } from './analysis/policy-calls.ts';
import { checkEffects } from './analysis/purity.ts';
import { warnOfRunningRounds } from './analysis/running-rounds.ts';
import { warnOfBlindGuesses } from './analysis/secrets.ts';
import { checkValueCycles } from './analysis/value-cycles.ts';
import { provisionally, runStage } from './context/agenda.ts';
import { createContext, type Context } from './context/context.ts';
import { buildSymbolIndex } from './context/symbol-index.ts';
import type { Probe, SymbolIndex } from './context/symbols.ts';
import { isDamaged } from './context/syntax-errors.ts';
import { withoutFloods } from './data/flood.ts';
import { declareLevels } from './data/levels.ts';
import { reportPlainBreaches } from './data/requirements.ts';
import { declareClassMembers, linkClasses } from './declarations/classes.ts';
import { ofKind } from './declarations/clauses.ts';
import { declareAll } from './declarations/declare.ts';
import { declareImportedUnits, linkUnits } from './declarations/units.ts';
import type { Files } from './files/files.ts';
import { loadDeclarations } from './files/load.ts';
import { noteOrigin } from './origin.ts';
import type { Program } from './program/index.ts';
import { declareRosterSets } from './scenarios/roster-sets.ts';
import { checkTrials, type TrialOptions } from './scenarios/trials.ts';

export interface CheckOptions extends TrialOptions {
  /** Where to gather completions. */
  probe?: Probe;
}

export interface Checked {
  /** Undefined if there is any error. */
  program: Program | undefined;
  /** By file, then by position. */
  diagnostics: Diagnostic[];
  sources: Sources;
  /** Where each sheet of a workbook is asked for, since an editor cannot open one. */
  sheetRequests: ReadonlyMap<string, Span>;
  /** There even if the program has errors. Built when first read. */
  readonly symbols: SymbolIndex;
}

/** Reads a file and all it uses, resolves every name and types every expression. */
export function checkProgram(file: string, files: Files, options: CheckOptions = {}): Checked {
  const context = createContext(file, files, options.probe);
  const declarations = loadDeclarations(context, file);
  const fromParser = new Set(context.diagnostics);
  checkDeclarations(context, declarations, options);
  noteOrigin(context.program, options);

  const found = inReadingOrder(
    context,
    context.diagnostics.filter(
      (each) => fromParser.has(each) || !each.span || !isDamaged(context, each.span),
    ),
  );
  const diagnostics = withoutFloods(context, found);
  let symbols: SymbolIndex | undefined;
  return {
    program: diagnostics.some((each) => each.severity === 'error') ? undefined : context.program,
    diagnostics,
    sources: context.sources,
    sheetRequests: context.ledger.data.sheetRequests,
    get symbols() {
      return (symbols ??= buildSymbolIndex(context));
    },
  };
}

function checkDeclarations(context: Context, declarations: Declaration[], options: TrialOptions): void {
  const { classes, units, imports } = declareAll(context, declarations);
  linkClasses(context, classes);
  runStage(context, 'rows');
  declareClassMembers(context, classes);
  runStage(context, 'members');
  provisionally(context, () => declareImportedUnits(context, imports, units));
  linkUnits(context, units);
  declareLevels(context, ofKind(declarations, 'legend', 'level', 'levels'));
  const sets = ofKind(declarations, 'rosters');
  declareRosterSets(
    context,
    sets.filter(({ where }) => !where),
  );
  for (const { name, where } of sets) if (where) context.ledger.lateSets.add(name.text);
  runStage(context, 'bodies');
  runStage(context, 'team-policies');

  context.ledger.lateSets.clear();
  declareRosterSets(
    context,
    sets.filter(({ where }) => where),
  );
  const trials = ofKind(declarations, 'scenario', 'test').filter(
    (each) => each.span.file === context.program.file,
  );
  // One line that cannot be read changes what the other lines of a scenario or test mean.
  for (const { span } of trials.filter((each) => isDamaged(context, each.span)))
    context.ledger.syntaxErrors.push(span);
  if (context.sources.has(context.program.file)) checkTrials(context, trials, options);

  runStage(context, 'whole');
  checkEffects(context);
  checkPolicyCalls(context);
  checkValueCycles(context);
  reportPlainBreaches(context);
  warnOfRunningRounds(context);
  warnOfBlindGuesses(context);
}

/** Sorted, with each said once. */
function inReadingOrder(context: Context, diagnostics: Diagnostic[]): Diagnostic[] {
  const ranks = new Map([...context.sources.keys()].map((file, rank) => [file, rank]));
  const rankOf = ({ span }: Diagnostic): number => (span ? (ranks.get(span.file) ?? ranks.size) : -1);
  const distinct = new Map(
    diagnostics.map((each) => [`${rankOf(each)} ${each.span?.start} ${each.message}`, each]),
  );
  return [...distinct.values()].sort(
    (a, b) => rankOf(a) - rankOf(b) || (a.span?.start ?? 0) - (b.span?.start ?? 0),
  );
}
