import {
  conductsIn,
  contains,
  functionsOf,
  reactionsOf,
  walk,
  type Code,
  type Field,
  type Fn,
  type Program,
  type Reaction,
} from '@fray/checker';
import type { Span } from '@fray/parser';
import { groupsOf } from '@fray/tables';

/** What could give a hidden var away, in a game that has any. */
export interface SecretRules {
  hasPrivateVars: boolean;
  /** Whether what is rolled there has nothing to do with a hidden var. */
  isOpenRoll(span: Span): boolean;
  /** The picks that may have. */
  picks: ReadonlySet<string>;
}

/** One action, reaction, function or the like. */
interface Rule {
  code: Code[];
  /** What other rules reach it by: a function's name, an event, or the column of a cell of dice. */
  handle?: unknown;
  /** It gives a hidden var its starting value. */
  startsHidden?: boolean;
}

function rulesOf(program: Program): Rule[] {
  const { classes, jobs, items, statuses, pieces, rules, team, templates, rosters } = program;
  const [behaviours, conducts] = [[...classes, ...jobs, ...items, ...statuses], conductsIn(program)];
  const functions: Fn[] = [
    ...program.functions,
    ...classes.flatMap(({ methods }) => [...methods.values()]),
    ...conducts.flatMap(functionsOf),
  ];
  const reactions: Reaction[] = [
    ...[...behaviours, rules].flatMap((each) => each.reactions),
    ...conducts.flatMap(reactionsOf),
  ];
  const givers = [...classes, ...items, ...statuses, ...pieces, ...templates, ...rosters, rules, team];
  const bodies: (Code[] | undefined)[] = [
    ...behaviours.flatMap((each) =>
      each.actions.map((action) => [...action.targets.map(({ among }) => among), ...action.body]),
    ),
    ...classes.map(({ policy }) => policy),
    ...program.policies.flatMap(({ forClass, forTeam }) => [...forClass.values(), forTeam]),
    ...program.tasks.map(({ effect }) => effect),
    ...program.missions.map(({ body, reward }) => [...body, ...reward]),
    ...program.scenarios.map(({ setup }) => setup),
    rules.round,
  ];
  return [
    ...functions.map(({ body, name }) => ({ code: body, handle: name })),
    ...reactions.map(({ body, event }) => ({
      code: body,
      handle: typeof event === 'string' ? undefined : event,
    })),
    ...program.enumerations.flatMap(({ members }) =>
      members.flatMap(({ dice = [] }) =>
        [...dice].map(([column, cell]) => ({ code: [cell], handle: column })),
      ),
    ),
    ...givers.flatMap(({ given }) =>
      [...given].map(([field, { value, byKey }]) => ({
        code: [...(value ? [value] : []), ...(byKey?.values() ?? [])],
        handle: field.role === 'formula' ? field : undefined,
        startsHidden: field.hidden !== undefined,
      })),
    ),
    ...bodies.map((code = []) => ({ code })),
  ];
}

function fieldsNamedBy(node: Code): Field[] {
  if (node.kind === 'field' || node.kind === 'set-field') return [node.field];
  return node.kind === 'make' ? node.piece.fields : node.kind === 'apply' ? node.status.fields : [];
}

/** The handle of what takes values from this code. */
function receiverOf(node: Code): unknown {
  return node.kind === 'call'
    ? node.fn.name
    : node.kind === 'emit' || node.kind === 'emit-to'
      ? node.event
      : undefined;
}

/** The handle of what gives this code a value. */
function giverOf(node: Code): unknown {
  return node.kind === 'call'
    ? node.fn.name
    : node.kind === 'cell'
      ? node.column
      : node.kind === 'field'
        ? node.field
        : undefined;
}

/** Those that name a hidden var, those that call or emit to such a rule, and what any of these get a value from. */
function secretAmong(rules: Rule[]): Set<Rule> {
  const has = ({ code }: Rule, test: (node: Code) => boolean): boolean =>
    code.some((each) => contains(each, test));
  const secret = new Set(
    rules.filter(
      (rule) => rule.startsHidden || has(rule, (node) => fieldsNamedBy(node).some(({ hidden }) => hidden)),
    ),
  );
  const spread = (
    linkOf: (node: Code) => unknown,
    link: (user: Rule, used: Rule) => [from: Rule, to: Rule],
  ): void => {
    const [byHandle, next] = [groupsOf(rules, ({ handle }) => handle), new Map<Rule, Set<Rule>>()];
    for (const user of rules)
      walk(user.code, (node) => {
        for (const used of linkOf(node) === undefined ? [] : (byHandle.get(linkOf(node)) ?? [])) {
          const [from, to] = link(user, used);
          next.set(from, (next.get(from) ?? new Set<Rule>()).add(to));
        }
      });
    for (const rule of secret) for (const other of next.get(rule) ?? []) secret.add(other);
  };
  spread(receiverOf, (user, used) => [used, user]);
  spread(giverOf, (user, used) => [user, used]);
  return secret;
}

/** Undefined for a game that hides nothing. */
export function secretRulesOf(program: Program): SecretRules | undefined {
  const { classes, items, statuses, pieces, rules, team } = program;
  const fields = [...classes, ...items, ...statuses, ...pieces, rules, team].flatMap((each) => each.fields);
  if (!fields.some(({ hidden }) => hidden)) return undefined;
  const all = rulesOf(program);
  const secret = secretAmong(all);
  const placeOf = ({ file, start }: Span): string => `${start} ${file}`;
  const [open, picks] = [new Set<string>(), new Set<string>()];
  for (const rule of all) if (!secret.has(rule)) walk(rule.code, ({ span }) => open.add(placeOf(span)));
  for (const { code } of secret)
    walk(code, (node) => {
      open.delete(placeOf(node.span));
      if (node.kind === 'pick') picks.add(node.name);
    });
  return {
    hasPrivateVars: fields.some(({ hidden }) => hidden === 'private'),
    isOpenRoll: (span) => open.has(placeOf(span)),
    picks,
  };
}
