import type { Name, Span, TypeSyntax } from '@fray/parser';
import { didYouMean, quote, report, type Context } from '../context/context.ts';
import { describeGlobal, isExcused } from '../context/globals.ts';
import { noteReference, offer, type SymbolInfo } from '../context/symbols.ts';
import type { Named, Type } from '../program/index.ts';
import { phraseType } from './describe.ts';
import * as types from './types.ts';

const simpleTypes = new Map<string, Type>([
  ['number', types.NUMBER],
  ['bool', types.BOOL],
  ['Team', types.TEAM],
  ['Tile', types.TILE],
  ['Direction', types.DIRECTION],
  ['Item', types.ITEM],
  ['Job', types.JOB],
  ['Status', types.STATUS],
  ['Action', types.ACTION],
  ['Choice', types.CHOICE],
  ['Hit', types.HIT],
  ['Roster', types.ROSTER],
  ['Level', types.LEVEL],
  ['Mission', types.MISSION],
  ['Template', { kind: 'template', of: undefined }],
]);

const typeSymbols = ['Unit', ...simpleTypes.keys()].map((name): SymbolInfo => ({
  name,
  kind: 'type',
  detail: `type ${name}`,
}));

/** What other languages call them. */
const foreignNames = new Map([
  ...['int', 'integer', 'float', 'double', 'num'].map((name) => [name, 'number'] as const),
  ['boolean', 'bool'],
]);

/** The type of a unit that could be any of the program's. */
export function anyUnit(context: Context): Type {
  return types.unitOf(context.ledger.rootClass);
}

export function builtInType(context: Context, name: string): Type | undefined {
  return name === 'Unit' ? anyUnit(context) : simpleTypes.get(name);
}

export function resolveType(context: Context, syntax: TypeSyntax): Type {
  switch (syntax.kind) {
    case 'named':
      return resolveTypeName(context, syntax.name);
    case 'optional':
      return optionalType(context, resolveType(context, syntax.inner), syntax.span);
    case 'list':
      return listType(context, resolveType(context, syntax.element), syntax.span);
  }
}

function optionalType(context: Context, inner: Type, span: Span): Type {
  if (inner.kind !== 'list') return types.optional(inner);
  report(context, span, 'a list cannot be `none`', { hint: 'Let an empty list stand for nothing.' });
  return types.ERROR;
}

export function listType(context: Context, element: Type, span: Span): Type {
  if (element.kind !== 'list') return types.listOf(element);
  report(context, span, 'a list cannot hold lists');
  return types.ERROR;
}

function resolveTypeName(context: Context, name: Name): Type {
  const candidates = (): (Named | SymbolInfo)[] => [
    ...context.program.classes,
    ...context.program.enumerations,
    ...context.program.pieces,
    ...typeSymbols,
  ];
  offer(context, name.span, candidates);
  const global = context.globals.get(name.text);
  if (global?.kind === 'class' || global?.kind === 'enumeration') {
    noteReference(context, name.span, global.value);
    return global.kind === 'class' ? types.unitOf(global.value) : { kind: 'member', of: global.value };
  }
  if (global?.kind === 'piece') {
    noteReference(context, name.span, global.value);
    return { kind: 'piece', of: global.value };
  }
  const builtIn = builtInType(context, name.text);
  if (builtIn || isExcused(context, name)) return builtIn ?? types.ERROR;

  const native = foreignNames.get(name.text.toLowerCase());
  if (global) report(context, name.span, `${quote(name.text)} is ${describeGlobal(global)}, not a type`);
  else {
    report(context, name.span, `there is no type ${quote(name.text)}`, {
      label: native
        ? `did you mean ${quote(native)}?`
        : didYouMean(context, name.text, () => candidates().map((each) => each.name)),
      hint: /^(string|text)$/i.test(name.text)
        ? 'There is no text in a battle. Use an enum, or a `label`.'
        : undefined,
    });
  }
  return types.ERROR;
}

/** The type of something declared with a value and no type. It holds any unit's name if it holds one. */
export function inferredType(context: Context, value: { type: Type; span: Span }, name: string): Type {
  const { type, span } = value;
  if (type.kind === 'none') {
    report(context, span, `\`none\` does not say what ${quote(name)} may hold`, {
      hint: `Give it a type: \`${name}: ${context.ledger.rootClass?.name ?? 'Unit'}?\`, for one.`,
    });
    return types.ERROR;
  }
  return type.kind === 'template' ? { kind: 'template', of: undefined } : type;
}

const CONSTANT_HINTS: Partial<Record<Type['kind'], string>> = {
  unit: 'For the name of a unit, use the type `Template`.',
  piece: 'Pieces are made in play, and kept in a `var`. For what one is made from, use a row of a table.',
};

/** Whether values of a type exist before any battle. */
function hasConstants(type: Type): boolean {
  if (type.kind === 'optional' || type.kind === 'list') return hasConstants(type.of);
  return !['unit', 'team', 'tile', 'choice', 'hit', 'piece'].includes(type.kind);
}

/** The type, unless it is one that `what` cannot have since that is settled before any battle. */
export function constantType(context: Context, type: Type, span: Span, what: string): Type {
  if (hasConstants(type)) return type;
  report(context, span, `${what} is settled before the battle, so it cannot be ${phraseType(type)}`, {
    hint: CONSTANT_HINTS[types.required(type.kind === 'list' ? type.of : type).kind],
  });
  return types.ERROR;
}
