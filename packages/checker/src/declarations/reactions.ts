import type * as S from '@fray/parser';
import { requireHitUnchanged } from '../analysis/purity.ts';
import { warnOfStrayDraw } from '../analysis/stray-draw.ts';
import { nativeType } from '../code/built-ins.ts';
import { declareLocal, innerScope, type Scope } from '../code/scope.ts';
import { checkBlock } from '../code/statements.ts';
import { checkConstant } from '../constants/check.ts';
import { schedule, settle } from '../context/agenda.ts';
import { didYouMean, howMany, quote, report, reportDuplicate, type Context } from '../context/context.ts';
import { isExcused } from '../context/globals.ts';
import { noteDeclaration, noteReference, offer, type SymbolInfo } from '../context/symbols.ts';
import type { BuiltInEvent, GameEvent, Reaction, Type } from '../program/index.ts';
import { phraseType } from '../types/describe.ts';
import { resolveType } from '../types/resolve.ts';
import { ERROR, isSubtype, NUMBER, required } from '../types/types.ts';
import { named } from './clauses.ts';
import { declareParameters, describeParameters } from './parameters.ts';

interface KnownEvent {
  event: BuiltInEvent;
  reaches: 'rules' | 'units' | 'both';
  /** The type of its one parameter, as written. */
  parameter: string | undefined;
  symbol: SymbolInfo;
}

function known(
  event: BuiltInEvent,
  reaches: KnownEvent['reaches'],
  doc: string,
  parameter?: string,
): [string, KnownEvent] {
  const detail = `on ${event}${parameter ? `(${parameter})` : ''}`;
  return [
    event,
    {
      event,
      reaches,
      parameter: parameter?.split(': ')[1],
      symbol: { name: event, kind: 'event', detail, doc },
    },
  ];
}

const builtInEvents = new Map([
  known('start', 'both', 'The battle begins, or the unit is spawned.'),
  known('end', 'both', 'The battle is over.'),
  known('draw', 'rules', 'No team is left. May `restart`.'),
  known('round_start', 'both', 'A round begins.'),
  known('round_end', 'both', 'A round is over.'),
  known('turn_start', 'units', "The unit's turn begins."),
  known('turn_end', 'units', "The unit's turn is over."),
  known('dealing', 'units', 'The unit is about to deal damage. May change the hit.', 'hit: Hit'),
  known('taking', 'units', 'The unit is about to take damage. May change the hit.', 'hit: Hit'),
  known('damaged', 'units', 'The unit has taken damage.', 'hit: Hit'),
  known('dealt', 'units', 'The unit has dealt damage.', 'hit: Hit'),
  known('healed', 'units', 'The unit has been healed.', 'hit: Hit'),
  known('dying', 'units', "The unit's life has reached 0. Restoring some saves it."),
  known('death', 'units', 'The unit has died.', 'killer: Unit?'),
  known('kill', 'units', 'The unit has killed another.', 'victim: Unit'),
  known('moved', 'units', 'The unit has moved.', 'from: Tile'),
  known('applied', 'units', 'A status has been put on the unit.', 'status: Status'),
  known(
    'guess',
    'both',
    'An automatic player imagines what its team cannot see. Replaces the usual guess.',
    'viewer: Team',
  ),
  known('expire', 'units', 'A status of the unit has run out.', 'status: Status'),
]);

export function declareEvent(context: Context, syntax: S.EventDeclaration): void {
  const event: GameEvent = { ...named(syntax.name), parameters: [] };
  noteDeclaration(
    context,
    event,
    'event',
    () => `event ${event.name}(${describeParameters(event.parameters)})`,
  );
  const earlier = context.ledger.events.get(event.name);
  if (earlier)
    reportDuplicate(context, `the event ${quote(event.name)} is declared twice`, event.span, earlier.span);
  else if (event.name !== '') {
    context.ledger.events.set(event.name, event);
    context.program.events.push(event);
  }
  schedule(
    context,
    'members',
    () => (event.parameters = declareParameters(context, event.name, syntax.parameters)),
  );
}

export function checkLayer(scope: Scope, syntax: S.Expression | undefined): number {
  const layer = syntax && checkConstant(scope, syntax, NUMBER, 'a layer');
  return layer?.kind === 'number' ? layer.value : 0;
}

export function checkReaction(scope: Scope, syntax: S.ReactionMember): Reaction | undefined {
  const { context } = scope;
  const found = findEvent(scope, syntax.event);
  const inner = innerScope(scope, { body: !found || found.event === 'draw' ? 'on-draw' : 'reaction' });
  const extra = found && syntax.parameters[found.types.length];
  if (extra)
    report(
      context,
      extra.span,
      `${quote(syntax.event.text)} has ${howMany(found.types.length, 'parameter')}`,
    );

  const parameters = syntax.parameters.map((parameter, at) =>
    declareLocal(inner, parameter.name, parameterType(context, parameter, found?.types[at] ?? ERROR)),
  );
  const layer = checkLayer(scope, syntax.layer);
  const body = checkBlock(inner, syntax.body);
  if (!found) return undefined;
  warnOfStrayDraw(context, body);
  if (found.event === 'damaged' || found.event === 'dealt' || found.event === 'healed') {
    requireHitUnchanged(context, body, `\`on ${found.event}\``);
  }
  return { event: found.event, span: syntax.event.span, layer, parameters, body };
}

function findEvent(
  { context, self, subject }: Scope,
  name: S.Name,
): { event: Reaction['event']; types: Type[] } | undefined {
  const { events } = context.ledger;
  const here = self ? 'units' : subject ? 'nowhere' : 'rules';
  const isHeard = (reaches: KnownEvent['reaches']): boolean =>
    here !== 'nowhere' && (reaches === here || reaches === 'both');
  const candidates = (): { name: string }[] => [
    ...(here === 'rules' ? [] : events.values()),
    ...[...builtInEvents.values()].filter(({ reaches }) => isHeard(reaches)).map((each) => each.symbol),
  ];
  offer(context, name.span, candidates);
  const own = events.get(name.text);
  const builtIn = builtInEvents.get(name.text);
  if (own && here !== 'rules') {
    noteReference(context, name.span, own);
    settle(context, own.parameters, name.span);
    return { event: own, types: parameterTypes(context, own) };
  }
  if (builtIn && isHeard(builtIn.reaches)) {
    noteReference(context, name.span, builtIn.symbol);
    return { event: builtIn.event, types: parameterTypes(context, builtIn.event) };
  }

  if (builtIn && here === 'nowhere') {
    report(context, name.span, `a piece or row hears ${quote(name.text)} only through a unit that holds it`, {
      hint: 'Write `for Class` after the name of the piece or table, and keep it in an `active var` of that class.',
    });
  } else if (own || builtIn) {
    report(
      context,
      name.span,
      `${quote(name.text)} happens to ${self ? 'the rules, not to a unit' : 'a unit, not to the rules'}`,
      {
        hint: self
          ? 'Move this into `rules { }`.'
          : 'Move this into a class. For every unit, use the class they all descend from.',
      },
    );
  } else if (!isExcused(context, name)) {
    const label = didYouMean(context, name.text, () => candidates().map((each) => each.name));
    report(context, name.span, `there is no event ${quote(name.text)}`, {
      label,
      hint: label
        ? undefined
        : `The events are: ${candidates()
            .slice(0, 30)
            .map((each) => each.name)
            .join(', ')}.`,
    });
  }
  return undefined;
}

/** A parameter may ask for less than the event brings, and then filters it. */
function parameterType(context: Context, { name, type, value }: S.Parameter, brought: Type): Type {
  if (value) report(context, value.span, "a reaction's parameter takes no default");
  if (!type) return brought;
  const asked = resolveType(context, type);
  const narrows = asked.kind === 'unit' && isSubtype(asked, required(brought));
  if (narrows || isSubtype(required(brought), asked) || isSubtype(brought, asked)) return asked;
  const isClassOrNone = asked.kind === 'optional' && isSubtype(asked.of, required(brought));
  report(context, type.span, `${quote(name.text)} is ${phraseType(brought)}, not ${phraseType(asked)}`, {
    hint: isClassOrNone ? 'To react only when there is one, leave out the `?`.' : undefined,
  });
  return ERROR;
}

/** What an event brings. */
export function parameterTypes(context: Context, event: Reaction['event']): Type[] {
  if (typeof event !== 'string') return event.parameters.map(({ type }) => type);
  const written = builtInEvents.get(event)?.parameter;
  return written ? [nativeType(context, written)] : [];
}
