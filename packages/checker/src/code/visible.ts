import type { Context } from '../context/context.ts';
import type { Referent } from '../context/symbols.ts';
import { membersOf } from '../declarations/fields.ts';
import { conductOf, lineage, type Type } from '../program/index.ts';
import { required, unitOf } from '../types/types.ts';
import { globalNatives, memberNatives, statusNatives, teamNatives, type Native } from './built-ins.ts';
import type { Scope } from './scope.ts';

function symbolsOf(natives: Map<string, Native> | undefined): Referent[] {
  return [...(natives?.values() ?? [])].map((native) => native.symbol);
}

/** All that a bare name could mean, nearest first: for completion, and to guess at misspellings. */
export function* visibleNames(scope: Scope, wanted: Type | undefined): Generator<Referent> {
  const { context, self, attachment } = scope;
  const expected = wanted && required(wanted);
  if (expected?.kind === 'member') yield* expected.of.members;
  if (expected?.kind === 'action') yield* context.actionNames.values();
  for (let at: Scope | undefined = scope; at; at = at.parent) yield* at.locals.values();
  if (scope.subject) yield* visibleMembers(context, scope.subject.type);
  if (attachment) yield* attachment.fields;
  if (attachment?.kind === 'status') yield* symbolsOf(statusNatives);
  if (self) yield* visibleMembers(context, unitOf(self.class));
  if (scope.ownTeam) yield* symbolsOf(teamNatives);
  for (const global of context.globals.values()) yield global.value;
  for (const name of scope.trial?.names() ?? []) yield { name, kind: 'value', detail: name };
  for (const members of context.members.values()) yield* members;
  yield* symbolsOf(globalNatives);
}

/** All that could follow a dot. */
export function* visibleMembers(context: Context, type: Type): Generator<Referent> {
  if (type.kind === 'unit' && type.of) {
    for (const owner of lineage(type.of).reverse()) {
      for (const member of membersOf(context, owner).values())
        if (member.kind !== 'label') yield member.value;
    }
  }
  if (type.kind === 'team' || type.kind === 'hit') yield* context.program[type.kind].fields;
  if (type.kind === 'member') yield* type.of.columns;
  if (type.kind === 'piece') yield* type.of.fields;
  yield* conductOf(type)?.methods.values() ?? [];
  yield* symbolsOf(memberNatives[type.kind]);
}

export function namesOf(subjects: Iterable<Referent>): string[] {
  return Array.from(subjects, (subject) => subject.name);
}
