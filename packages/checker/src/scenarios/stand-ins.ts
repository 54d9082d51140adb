import type { Expression as Syntax, Name, ScenarioLine, SetLine, SweepLine, TestLine } from '@fray/parser';
import { standsAlone } from '../code/campaign-values.ts';
import { checkFixed } from '../constants/check.ts';
import { didYouMean, quote, report, type Context } from '../context/context.ts';
import { describeGlobal, findGlobal } from '../context/globals.ts';
import { noteDeclaration } from '../context/symbols.ts';
import { asPolicyReference, checkTactics, describeTactics } from '../declarations/tactics.ts';
import { fieldsOf, type Fixed, type Named, type SweepOf, type Tactics } from '../program/index.ts';
import { join, typeOfConstant } from '../types/types.ts';
import { findLevels, findTeams } from './contestants.ts';
import { fixed, settingScope, type Draft, type Role, type StandIn } from './draft.ts';
import { outlineOf } from './steps.ts';
import { checkListed, checkSweptValues } from './sweep-values.ts';
import { isBare } from './targets.ts';

type Line = ScenarioLine | TestLine;

/** The name that a `set` or `sweep` line brings in, unless the line changes something declared. */
export function newNameOf(context: Context, line: SetLine | SweepLine): Name | undefined {
  const [name] = line.knob.path;
  return name && isBare(line.knob) && context.globals.get(name.text)?.kind !== 'param' ? name : undefined;
}

/** How the contest uses a name decides what it can stand for. */
export function roleOf(name: string, lines: Line[]): Role {
  const is = (other: Name | undefined): boolean => other?.text === name;
  for (const line of lines) {
    const sides = 'sides' in line ? line.sides : 'side' in line && line.kind !== 'goal' ? [line.side] : [];
    if (sides.some((side) => is(side.name)) || ('entrants' in line && line.entrants.some(is))) return 'team';
    if (sides.some((side) => is(side.policy?.name)) || ('policy' in line && is(line.policy?.name)))
      return 'policy';
    if (('level' in line && is(line.level)) || ('levels' in line && line.levels.some(is))) return 'level';
    if ('mission' in line && is(line.mission)) return 'mission';
  }
  return 'value';
}

export function declareStandIn(
  draft: Draft,
  line: SetLine | SweepLine,
  name: Name,
  role: Role,
  used: boolean,
): void {
  const { context } = draft;
  const named = { name: name.text, span: name.span };
  const standIn = (isFree(context, name, used) && checkStandIn(draft, line, named, role)) || {
    ...named,
    role: 'broken',
  };
  noteDeclaration(context, standIn, 'param');
  draft.standIns.set(name.text, standIn);
}

function isFree(context: Context, name: Name, used: boolean): boolean {
  const taken = context.globals.get(name.text);
  if (taken) {
    report(
      context,
      name.span,
      `${quote(name.text)} is ${describeGlobal(taken)}, which cannot be set or swept`,
      {
        hint: 'Name a param, a stat as `Unit.stat`, or a new name that the other lines use.',
      },
    );
  } else if (!used && name.text !== '' && !context.incomplete && !context.broken.has(name.text)) {
    const owner = context.program.classes.find((each) =>
      fieldsOf(each).some((field) => field.name === name.text),
    );
    report(context, name.span, `${quote(name.text)} is not a param, and no other line uses it`, {
      label: didYouMean(context, name.text, () => context.program.params.map((param) => param.name)),
      hint: owner && `Say whose stat it is, as in \`${owner.name}.${name.text}\`.`,
    });
  }
  return !taken && used;
}

function checkStandIn(
  draft: Draft,
  line: SetLine | SweepLine,
  named: Named,
  role: Role,
): StandIn | undefined {
  const { context } = draft;
  const choose = <Kind extends string, Value>(
    kind: Kind,
    find: (syntax: Syntax) => Value[] | undefined,
    describe: (value: Value) => string,
  ): Fixed<Value> | SweepOf<Kind, Value> | undefined => {
    if (line.kind === 'set') {
      const found = find(line.value);
      if (found?.length === 1 && found[0]) return fixed(found[0]);
      if (found)
        report(context, line.value.span, `\`set\` takes one ${role}`, { hint: 'Use `sweep` for several.' });
      return undefined;
    }
    const elements = line.values.kind === 'list' ? line.values.elements : [line.values];
    const found = elements.flatMap((element): (Value | undefined)[] => find(element) ?? [undefined]);
    const values = checkListed(context, line, found, describe);
    return values && { ...named, kind, values };
  };
  const byName =
    <Value>(find: (name: Name) => Value[] | undefined) =>
    (syntax: Syntax): Value[] | undefined =>
      syntax.kind === 'name' ? find(syntax.name) : notAName(context, syntax, role);
  const nameOf = (value: Named): string => value.name;

  switch (role) {
    case 'team': {
      const choice = choose(
        'rosters',
        byName((name) => findTeams(draft, name)),
        nameOf,
      );
      return choice && { ...named, role, choice };
    }
    case 'level': {
      const choice = choose(
        'levels',
        byName((name) => findLevels(context, name)),
        nameOf,
      );
      return choice && { ...named, role, choice };
    }
    case 'mission': {
      const find = byName((name) => {
        const global = findGlobal(context, name, ['mission', 'tavern'], 'a mission');
        if (global?.kind !== 'mission') return global?.value.missions;
        return standsAlone(context, global.value, name.span) ? [global.value] : undefined;
      });
      const choice = choose('missions', find, nameOf);
      return choice && { ...named, role, choice };
    }
    case 'policy': {
      const choice = choose('tactics', (syntax) => findTactics(draft, syntax), describeTactics);
      return choice && { ...named, role, choice };
    }
    default:
      return checkValue(draft, line, named);
  }
}

function checkValue(draft: Draft, line: SetLine | SweepLine, named: Named): StandIn | undefined {
  if (line.kind === 'set') {
    const value = checkFixed(settingScope(draft), line.value, undefined, 'a value that is set');
    return { ...named, role: 'value', param: { ...named, type: value.type, value } };
  }
  const values = checkSweptValues(draft.context, line, undefined);
  if (!values) return undefined;
  const [first, ...others] = outlineOf(values).map(typeOfConstant);
  const type = others.reduce((all, each) => all && join(all, each), first);
  if (!type || type.kind === 'none') {
    report(draft.context, line.values.span, 'the values of a sweep must all be of one kind');
    return undefined;
  }
  const param = { ...named, type, value: undefined };
  draft.sweeps.push({ ...named, kind: 'values', values, target: { kind: 'param', param } });
  return { ...named, role: 'value', param };
}

function findTactics(draft: Draft, syntax: Syntax): Tactics[] | undefined {
  const { context } = draft;
  const reference = asPolicyReference(syntax);
  if (!reference) return notAName(context, syntax, 'policy');
  const known = context.diagnostics.length;
  const tactics = checkTactics(settingScope(draft), reference);
  return context.diagnostics.length === known ? [tactics] : undefined;
}

function notAName(context: Context, syntax: Syntax, role: Role): undefined {
  if (syntax.kind !== 'missing') report(context, syntax.span, `expected the name of a ${role} here`);
  return undefined;
}
