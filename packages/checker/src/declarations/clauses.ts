import type * as S from '@fray/parser';
import { requirePure } from '../analysis/purity.ts';
import { checkAs } from '../code/expressions.ts';
import type { Scope } from '../code/scope.ts';
import { quote, report, reportDuplicate, textOf, warn, type Context } from '../context/context.ts';
import { findGlobal } from '../context/globals.ts';
import type { Appearance, Class, Named, Requirement } from '../program/index.ts';
import { BOOL } from '../types/types.ts';
import { noteBareCondition } from './bare-conditions.ts';

export function named(name: S.Name): Named {
  return { name: name.text, span: name.span };
}

export function ofKind<Node extends { kind: string }, Kind extends Node['kind']>(
  nodes: readonly Node[],
  ...kinds: Kind[]
): (Node & { kind: Kind })[] {
  return nodes.filter((node): node is Node & { kind: Kind } => (kinds as string[]).includes(node.kind));
}

/** A clause that may be given only once. `word` is how it is written, where that is not its kind. */
export function single<Node extends S.Node & { kind: string }, Kind extends Node['kind']>(
  context: Context,
  nodes: readonly Node[],
  kind: Kind,
  word: string = kind,
): (Node & { kind: Kind }) | undefined {
  const [first, ...others] = ofKind(nodes, kind);
  for (const other of others) {
    if (first)
      reportDuplicate(
        context,
        `${quote(word)} is given twice`,
        keywordSpan(other, word),
        keywordSpan(first, word),
      );
  }
  return first;
}

export function keywordSpan({ span }: S.Node, word: string): S.Span {
  return { ...span, end: Math.min(span.end, span.start + word.length) };
}

export function checkRequirement(
  scope: Scope,
  syntax: S.Expression,
  message: S.Text | undefined,
  word = 'require',
): Requirement {
  const condition = checkAs(scope, syntax, BOOL);
  requirePure(scope.context, condition, quote(word));
  if (message && /\{[^{}]+\}/.test(message.text)) {
    warn(scope.context, message.span, 'the reason of a `require` is shown as it stands, braces and all', {
      hint: 'Only `say` and `assert` put values in braces.',
    });
  }
  const text = message?.text ?? textOf(scope.context, syntax.span);
  if (!message) noteBareCondition(scope.context.sources, text);
  return { condition, message: text, span: syntax.span };
}

export function checkRequirements(
  scope: Scope,
  members: readonly (S.ClassMember | S.ItemMember | S.TaskMember)[],
): Requirement[] {
  return ofKind(members, 'require').map(({ condition, message }) =>
    checkRequirement(scope, condition, message),
  );
}

/** A class that stands in for one that could not be found. It may have any member. */
function unknownClass(context: Context, name: S.Name): Class {
  const standIn = newClass(name);
  context.ledger.orphans.add(standIn);
  return standIn;
}

export function newClass(name: S.Name): Class {
  return {
    kind: 'class',
    ...named(name),
    parent: undefined,
    fields: [],
    given: new Map(),
    requirements: [],
    methods: new Map(),
    slots: [],
    policy: undefined,
    shown: [],
    actions: [],
    reactions: [],
    modifiers: [],
    glyph: undefined,
    remains: undefined,
    labels: new Map(),
  };
}

/** The class after `for`. Without one, or with `Unit`, any unit will do. */
export function findBearer(context: Context, name: S.Name | undefined): Class | undefined {
  if (!name || (name.text === 'Unit' && !context.globals.has(name.text))) return undefined;
  return findGlobal(context, name, ['class'])?.value ?? unknownClass(context, name);
}

export function setGlyphs(
  context: Context,
  target: Appearance,
  members: readonly (S.ClassMember | S.UnitMember)[],
): void {
  for (const kind of ['glyph', 'remains'] as const) {
    const text = single(context, members, kind)?.text;
    if (text && [...text.text].length === 1) target[kind] = text.text;
    else if (text) report(context, text.span, 'a glyph is one character');
  }
}
