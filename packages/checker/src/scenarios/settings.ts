import type { Knob, Name, ScenarioDeclaration, SetLine, SweepLine, TestDeclaration } from '@fray/parser';
import { checkConstant, checkFixed } from '../constants/check.ts';
import { quote, reportDuplicate, type Context } from '../context/context.ts';
import type { Expression, Target } from '../program/index.ts';
import { fixed, linesOf, mistake, ROUND_LIMIT, settingScope, type Draft, type StandIn } from './draft.ts';
import { reportLoops } from './param-values.ts';
import { declareStandIn, newNameOf, roleOf } from './stand-ins.ts';
import { checkSweptValues } from './sweep-values.ts';
import { checkTarget, choosersOf, sameTarget, typeOfTarget, writeKnob } from './targets.ts';

type Change = SetLine | SweepLine;
type TrialSyntax = ScenarioDeclaration | TestDeclaration;

export function changesOf(trial: TrialSyntax): Change[] {
  return linesOf([...trial.lines], 'set', 'sweep');
}

/** Checks the `set` and `sweep` lines. An override takes the place of the line that changes the same thing. */
export function draftTrial(context: Context, trial: TrialSyntax, overrides: SetLine[]): Draft {
  const draft: Draft = { context, standIns: new Map(), sweeps: [], settings: [], sets: new Map() };
  const changes = changesOf(trial);
  const teamNames = declareNewNames(draft, trial, changes, overrides);

  const chosen: { line: Change; target: Target }[] = [];
  for (const line of [...changes, ...overrides]) {
    const target = newNameOf(context, line) ? undefined : checkTarget(draft, line.knob);
    if (!target) continue;
    const earlier = chosen.find((other) => sameTarget(other.target, target));
    if (!earlier) chosen.push({ line, target });
    else if (changes.includes(line)) reportChangedTwice(context, line, earlier.line);
    else earlier.line = line;
  }
  for (const { line, target } of chosen) {
    const { knob } = line;
    if (line.kind === 'set') {
      draft.settings.push({
        name: writeKnob(knob),
        span: knob.span,
        target,
        value: checkValue(draft, line, target),
      });
      continue;
    }
    const values = checkSweptValues(context, line, typeOfTarget(context, target));
    if (values)
      draft.sweeps.push({ kind: 'values', name: writeKnob(knob, 'plain'), span: knob.span, target, values });
  }
  reportLoops(draft);
  for (const declare of teamNames) declare();
  draft.sweeps.sort((a, b) => a.span.start - b.span.start);
  return draft;
}

/** The teams of a set depend on all the values that change, so declaring the names of teams is left to the caller. */
function declareNewNames(
  draft: Draft,
  trial: TrialSyntax,
  changes: Change[],
  overrides: SetLine[],
): (() => void)[] {
  const { context } = draft;
  const teamNames: (() => void)[] = [];
  const firstLines = new Map<string, Change>();
  let mentions: Map<string, number> | undefined;
  // Sweeps come first, since a `set` may use a swept name from any line.
  for (const line of [...linesOf(changes, 'sweep'), ...linesOf(changes, 'set')]) {
    const name = newNameOf(context, line);
    if (!name) continue;
    const first = firstLines.get(name.text);
    if (first) {
      reportChangedTwice(context, line, first);
      continue;
    }
    firstLines.set(name.text, line);
    mentions ??= countMentions(context, trial);
    const override = overrides.findLast((other) => newNameOf(context, other)?.text === name.text);
    const used = (mentions.get(name.text) ?? 0) > 1 || name.text === ROUND_LIMIT;
    if (name.text === ROUND_LIMIT && mentions.get(name.text) === 1) draft.limitsRounds = true;
    const role = roleOf(name.text, trial.lines);
    const declare = (): void => {
      declareStandIn(draft, override ?? line, name, role, used);
      const standIn = draft.standIns.get(name.text);
      if (standIn && 'choice' in standIn && standIn.choice.kind !== 'fixed')
        draft.sweeps.push(standIn.choice);
    };
    if (role !== 'team' || context.globals.has(name.text)) declare();
    else {
      draft.standIns.set(name.text, teamToCome(name, override ?? line));
      teamNames.push(declare);
    }
  }
  return teamNames;
}

/** Enough for a line that misuses the name to be told so. */
function teamToCome({ text: name, span }: Name, line: Change): StandIn {
  const choice =
    line.kind === 'set'
      ? fixed({ name, span, entries: [], given: new Map() })
      : { kind: 'rosters' as const, name, span, values: [] };
  return { name, span, role: 'team', choice };
}

function checkValue(draft: Draft, line: SetLine, target: Target): Expression {
  const [scope, type] = [settingScope(draft), typeOfTarget(draft.context, target)];
  if (target.kind !== 'cell' && target.kind !== 'chart') {
    return checkFixed(scope, line.value, type, 'a value that is set');
  }
  const value = checkConstant(scope, line.value, type, 'a value in a table');
  return value ? { kind: 'constant', value, type, span: line.value.span } : mistake(line.value.span);
}

function reportChangedTwice(context: Context, line: Change, first: Change): void {
  const message = `${quote(writeKnob(line.knob))} is set or swept twice`;
  reportDuplicate(context, message, line.knob.span, first.knob.span);
}

/** How often each name is written anywhere in the trial, other than after a dot. */
function countMentions(context: Context, trial: TrialSyntax): Map<string, number> {
  const counts = new Map<string, number>();
  const visit = (node: unknown): void => {
    if (typeof node !== 'object' || node === null) return;
    if (isName(node)) counts.set(node.text, (counts.get(node.text) ?? 0) + 1);
    else if ('object' in node && 'optional' in node) visit(node.object);
    else if (isKnob(node)) choosersOf(context, node).forEach(visit);
    else Object.values(node).forEach(visit);
  };
  visit({ ...trial, name: undefined });
  return counts;
}

function isName(node: object): node is Name {
  return 'quoted' in node;
}

function isKnob(node: object): node is Knob {
  return 'path' in node && 'keys' in node;
}
