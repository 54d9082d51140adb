import { writeName, type Name } from '@fray/parser';
import { didYouMean, quote, type Context } from '../context/context.ts';
import { describeGlobal, isExcused } from '../context/globals.ts';
import { noteReference } from '../context/symbols.ts';
import { findMember, isOrphan } from '../declarations/fields.ts';
import { isKindOf, type Class, type Expression, type Type } from '../program/index.ts';
import { describeType, phraseType } from '../types/describe.ts';
import { required, unitOf } from '../types/types.ts';
import { globalNatives, memberNatives, statusNatives } from './built-ins.ts';
import { isPoolMethod } from './dice-pools.ts';
import { reportHyphenatedName } from './hyphens.ts';
import { brief } from './mismatch.ts';
import { fail, mistake } from './nodes.ts';
import type { Scope } from './scope.ts';
import { namesOf, visibleMembers, visibleNames } from './visible.ts';

/** Where one of these is wanted, a quoted name or a cell of a data file is meant as a name, and not as text. */
const declaredKinds = new Set<Type['kind']>([
  'template',
  'roster',
  'level',
  'mission',
  'status',
  'item',
  'job',
]);

/** What other languages call them. */
const foreignNames = new Map([
  ['this', 'self'],
  ['null', 'none'],
  ['nil', 'none'],
  ['None', 'none'],
  ['True', 'true'],
  ['False', 'false'],
  ['length', 'count()'],
  ['size', 'count()'],
  ['filter', 'where'],
  ['push', 'add'],
  ['append', 'add'],
  ['insert', 'add(x, at: 1)'],
  ['pop', 'remove_at'],
  ['neighbors', 'neighbours'],
  ['line', 'tiles_between'],
  ['random', 'roll'],
  ['print', 'say'],
]);

function guess(context: Context, name: Name, candidates: () => string[]): string | undefined {
  const native = foreignNames.get(name.text);
  return native ? `did you mean ${quote(native)}?` : didYouMean(context, name.text, candidates);
}

/** Says why a bare name, read as a value or called, means nothing of the kind here. */
export function reportUnknownName(
  scope: Scope,
  name: Name,
  wanted: Type | undefined,
  called = false,
): Expression {
  const { context, self } = scope;
  const { text, span } = name;
  const global = context.globals.get(text);
  if (global) noteReference(context, span, global.value);
  if (isExcused(context, name) || isOrphan(context, self?.class)) return mistake(span);

  if (context.ledger.lateSets.has(text)) {
    return fail(scope, span, `${quote(text)} has a \`where\`, so only a scenario can draw from it`, {
      hint: `For a mission, list the teams: \`rosters ${writeName(text)} { A, B }\`.`,
    });
  }
  const expected = wanted && required(wanted);
  const hyphenated = reportHyphenatedName(scope, span, () => [
    ...namesOf(visibleNames(scope, wanted)),
    ...[...context.ledger.rows.values()].flatMap((rows) => [...rows.keys()]),
    ...context.globals.keys(),
  ]);
  if (hyphenated) return hyphenated;
  const own = self?.class && findMember(context, self.class, text);
  const native = (self && memberNatives.unit?.get(text)) ?? globalNatives.get(text);
  // No built-in gives a member, and a quoted name, which every cell of a data file is, is meant as one.
  if (expected?.kind === 'member' && (name.quoted || (native?.parameters && !own && !global))) {
    return fail(scope, span, `${expected.of.name} has no ${quote(text)}`, {
      label: didYouMean(context, text, () => namesOf(expected.of.members)),
    });
  }
  if (own?.kind === 'label') return reportLabel(scope, name);
  if (!called && (own?.kind === 'method' || global?.kind === 'fn' || native?.parameters))
    return reportUncalled(scope, name);
  if (global) {
    const hints: Partial<Record<typeof global.kind, string>> = {
      chart: `Look a value up with \`${text}[row][column]\`.`,
      status: `Put it on a unit with \`apply(unit, ${text}(…))\`.`,
      piece: `Make one with \`${text}(…)\`.`,
    };
    const message = `${quote(text)} is ${describeGlobal(global)}, not ${called ? 'a function' : 'a value'}`;
    return fail(scope, span, message, { hint: hints[global.kind] });
  }

  if (expected?.kind === 'error') return mistake(span);
  if (text === 'this' && scope.ownTeam && !self) {
    return fail(scope, span, 'there is nothing called `this` here', { label: 'did you mean `team`?' });
  }
  const hint = whereItLives(scope, text);
  const label = hint ? undefined : guess(context, name, () => namesOf(visibleNames(scope, wanted)));
  if (expected?.kind === 'member' && !hint)
    return fail(scope, span, `${expected.of.name} has no ${quote(text)}`, { label });
  const isNameWanted = expected !== undefined && declaredKinds.has(expected.kind);
  const textHint =
    name.quoted && !label && !isNameWanted
      ? 'Quotes make a name here. There is no text in a battle.'
      : undefined;
  return fail(
    scope,
    span,
    called ? `there is no function ${quote(text)}` : `there is nothing called ${quote(text)} here`,
    {
      label,
      hint: hint ?? textHint,
    },
  );
}

function whereItLives(scope: Scope, name: string): string | undefined {
  const { context, self } = scope;
  const holder = classWith(context, name, self?.class);
  if (holder && self && isKindOf(holder, self.class)) {
    return `It belongs to ${holder.name}. Declare this in or \`for\` that class, or test with \`if let x = self as ${holder.name} { … }\`.`;
  }
  if (holder && !self) return `It belongs to ${holder.name}. Say whose, as in \`unit.${name}\`.`;
  if (holder) return `It belongs to ${holder.name}.`;
  if (memberNatives.unit?.has(name) && !self)
    return `It belongs to a unit. Say whose, as in \`unit.${name}\`.`;
  if (statusNatives.has(name)) return `Only a status has a bare ${quote(name)}.`;
  if (findMember(context, context.program.team, name)) return `It belongs to a team: write \`team.${name}\`.`;
  if (findMember(context, context.program.hit, name)) return `It belongs to a hit: write \`hit.${name}\`.`;
  if (!context.actionNames.has(name)) return undefined;
  return `${quote(name)} is an action. Use \`try ${name}\` in a policy, or \`perform ${name}(…)\` to act out of turn.`;
}

/** A class that declares a member, by preference one that descends from `near`. */
function classWith(context: Context, name: string, near: Class | undefined): Class | undefined {
  if (context.suggestionBudget <= 0) return undefined;
  context.suggestionBudget -= context.program.classes.length;
  const holders = context.program.classes.filter((each) => context.ledger.owned.get(each)?.has(name));
  return holders.find((each) => isKindOf(each, near)) ?? holders[0];
}

function reportUncalled(scope: Scope, name: Name): Expression {
  return fail(scope, name.span, `${quote(name.text)} is a function`, {
    hint: `Call it with brackets: \`${name.text}(…)\`.`,
  });
}

export function reportNotCallable(scope: Scope, name: Name): Expression {
  return fail(scope, name.span, `${quote(name.text)} is a value, not a function`, {
    hint: 'Leave the brackets out.',
  });
}

function reportLabel(scope: Scope, name: Name): Expression {
  return fail(scope, name.span, `${quote(name.text)} is a label, which rules cannot read`, {
    hint: 'A label is text for logs and sheets. To tell units apart, use a stat that holds an enum.',
  });
}

/** Says why a name cannot follow the dot after a value. */
export function reportUnknownMember(
  scope: Scope,
  object: Expression,
  name: Name,
  called: boolean,
): Expression {
  const { context } = scope;
  const { type } = object;
  const { text, span } = name;
  if (isExcused(context, name) || (type.kind === 'unit' && isOrphan(context, type.of))) return mistake(span);

  const own = type.kind === 'unit' && type.of ? findMember(context, type.of, text) : undefined;
  if (own?.kind === 'label') return reportLabel(scope, name);
  const members = namesOf(visibleMembers(context, type));
  const hyphenated = reportHyphenatedName(scope, span, () => members);
  if (hyphenated) return hyphenated;
  if (members.includes(text)) return called ? reportNotCallable(scope, name) : reportUncalled(scope, name);

  if (type.kind === 'roster') {
    return fail(
      scope,
      span,
      `${quote(brief(scope, object))} is not a team in play, so it has no ${quote(text)}`,
      {
        hint: 'Only a scenario or a test can name a team in play by its roster. For the rules, write `rules { sides first, second }`.',
      },
    );
  }
  if (type.kind === 'template') {
    return fail(
      scope,
      span,
      `${quote(brief(scope, object))} is not a unit in play, so it has no ${quote(text)}`,
      {
        hint: 'In rules, reach units through `self`, a target or a list such as `enemies`.',
      },
    );
  }
  const hint = memberHint(scope, object, text);
  const label = hint ? undefined : guess(context, name, () => members);
  const noun = called
    ? 'function '
    : type.kind === 'unit'
      ? 'stat '
      : type.kind === 'member'
        ? 'column '
        : '';
  const holder =
    type.kind === 'unit' || type.kind === 'member' || type.kind === 'piece'
      ? describeType(type)
      : phraseType(type);
  return fail(scope, span, `${type.kind === 'list' ? 'a list' : holder} has no ${noun}${quote(text)}`, {
    label,
    hint,
  });
}

function memberHint(scope: Scope, object: Expression, name: string): string | undefined {
  const { context } = scope;
  const { type } = object;
  const text = brief(scope, object);
  const has = (other: Type): boolean => namesOf(visibleMembers(context, other)).includes(name);
  if (type.kind === 'list' && has(type.of))
    return `It belongs to each item. Reach them with \`for\` or \`.map(x => x.${name})\`.`;
  if (type.kind === 'number' && name === 'max') return 'Only a `pool` or `life` has a maximum.';
  if (type.kind === 'team' && memberNatives.list?.has(name))
    return `For its members, write \`${text}.units.${name}(…)\`.`;
  if (type.kind === 'piece' && type.of.face && has(type.of.face.type))
    return `It belongs to its row: write \`${text}.${type.of.face.name}.${name}\`.`;
  if (type.kind === 'number' && isPoolMethod(name))
    return `Only dice have it, as in \`4d6.${name}(…)\` or \`dice(n, 6).${name}(…)\`.`;
  if (type.kind !== 'unit') return undefined;

  const holder = classWith(context, name, type.of);
  if (holder && isKindOf(holder, type.of) && has(unitOf(holder))) {
    return `${holder.name} has it. Narrow the list with \`.of(${holder.name})\`, or test with \`if let x = ${text} as ${holder.name} { … }\`.`;
  }
  if (memberNatives.tile?.has(name)) return `For where it stands, write \`${text}.tile.${name}\`.`;
  if (findMember(context, context.program.team, name))
    return `It belongs to the team: write \`${text}.team.${name}\`.`;
  return context.actionNames.has(name)
    ? `${quote(name)} is an action. To use it, write \`perform ${text}.${name}(…)\`.`
    : undefined;
}
