import { plural } from '@fray/abi';
import { suggest, type Diagnostic, type Span } from '@fray/parser';
import type { Files } from '../files/files.ts';
import type { ActionName, Member, Policy, Program } from '../program/index.ts';
import type { Global } from './globals.ts';
import { createLedger, type Ledger } from './ledger.ts';
import { createRecorder, type Probe, type Recorder } from './symbols.ts';

/** Everything known so far about the program being checked. */
export interface Context {
  files: Files;
  sources: Map<string, string>;
  diagnostics: Diagnostic[];
  program: Program;
  globals: Map<string, Global>;
  /** Enum members and table rows, by their bare names. */
  members: Map<string, Member[]>;
  policies: Map<string, Policy>;
  actionNames: Map<string, ActionName>;
  /** Names whose declarations failed. Using one is not a second mistake. */
  broken: Set<string>;
  /** A file could not be read, so any unknown name may be declared there. */
  incomplete: boolean;
  /** How many more names may be compared in search of misspellings. */
  suggestionBudget: number;
  ledger: Ledger;
  recorder: Recorder;
}

export function createContext(file: string, files: Files, probe?: Probe): Context {
  const sources = new Map<string, string>();
  return {
    files,
    sources,
    diagnostics: [],
    program: emptyProgram(file, sources),
    globals: new Map(),
    members: new Map(),
    policies: new Map(),
    actionNames: new Map(),
    broken: new Set(),
    incomplete: false,
    suggestionBudget: 1_000_000,
    ledger: createLedger(),
    recorder: createRecorder(probe),
  };
}

function emptyProgram(file: string, sources: Map<string, string>): Program {
  return {
    file,
    sources,
    workbooks: new Map(),
    params: [],
    enumerations: [],
    charts: [],
    classes: [],
    templates: [],
    groups: [],
    rosters: [],
    rosterSets: [],
    statuses: [],
    items: [],
    jobs: [],
    functions: [],
    pieces: [],
    events: [],
    policies: [],
    rules: { fields: [], given: new Map(), round: undefined, reactions: [], grid: 4 },
    team: { fields: [], given: new Map() },
    hit: { fields: [], given: new Map() },
    levels: [],
    tasks: [],
    missions: [],
    taverns: [],
    picks: [],
    records: [],
    keyedRecords: new Map(),
    trueOrFalseRecords: new Set(),
    scenarios: [],
    tests: [],
  };
}

export type Details = Pick<Diagnostic, 'label' | 'hint' | 'related'>;

export function report(context: Context, span: Span | undefined, message: string, details?: Details): void {
  context.diagnostics.push({ severity: 'error', message, span, ...details });
}

export function warn(context: Context, span: Span | undefined, message: string, details?: Details): void {
  context.diagnostics.push({ severity: 'warning', message, span, ...details });
}

export function reportDuplicate(context: Context, message: string, span: Span, first: Span): void {
  const [earlier, later] =
    span.file === first.file && span.start < first.start ? [span, first] : [first, span];
  report(context, later, message, { related: [{ span: earlier, label: 'the first is here' }] });
}

/** A label for a misspelt name. The search is rationed, so that a file full of mistakes stays quick. */
export function didYouMean(
  context: Context,
  name: string,
  candidates: () => Iterable<string>,
): string | undefined {
  if (context.suggestionBudget <= 0) return undefined;
  const names = [...candidates()];
  context.suggestionBudget -= names.length + context.globals.size;
  const nearest = suggest(name, names);
  return nearest === undefined ? undefined : `did you mean ${quote(nearest)}?`;
}

export function quote(name: string): string {
  return `\`${name}\``;
}

/** "a, b and c", cut short if there are many. */
export function listed(items: string[], joiner: 'and' | 'or' = 'and'): string {
  const shown = items.length > 8 ? [...items.slice(0, 6), `${items.length - 6} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${joiner} ${shown.at(-1)}`;
}

export function howMany(count: number, noun: string): string {
  return `${count === 0 ? 'no' : count} ${plural(count, noun)}`;
}

/** The text of a span, on one line. */
export function textOf(context: Context, span: Span): string {
  return (context.sources.get(span.file) ?? '').slice(span.start, span.end).replace(/\s*[\r\n]\s*/g, ' ');
}
