import type { BattleEvent } from '@fray/abi';
import {
  conductsIn,
  functionsOf,
  reactionsOf,
  walk,
  type Behaviour,
  type Expression,
  type Program,
  type Reaction,
  type Statement,
  type Type,
} from '@fray/checker';

/** What the events leave untold. A program is made to `say` these, which changes nothing in its battles. */
export type Probe =
  /** The scenario's `setup`, and the rules' `on start`, `on draw` and `on end`. */
  | { kind: 'setup' | 'opening' | 'drawn' | 'closing' }
  /** A reaction begins; a statement that changes something is complete. */
  | { kind: 'reacting' | 'done' }
  /** `damage` or `heal` begins, with or without a `source:`. */
  | { kind: 'hit' | 'credited-hit' }
  | { kind: 'hit-done' | 'together' | 'together-ending' | 'together-done' | 'death-done' }
  | { kind: 'dying' | 'dying-done'; unit: string }
  | { kind: 'heard'; unit: string; name: string }
  /** `win` and `lose` name a team, and `draw` none. */
  | { kind: 'verdict' | 'loss'; name: string }
  /** A step that may be tried again is reached. */
  | { kind: 'retriable' }
  /** The number of stacks that is about to be applied, cleared or assigned. */
  | { kind: 'applying' | 'clearing' | 'assigning'; value: number }
  /** What the clause of a status or action came to. */
  | { kind: 'length' | 'limit' | 'cooldown'; unit: string; name: string; value: number };

type Part = string | Expression;

const MARK = '\u0001';
const [FIRST, LAST] = [-1e9, 1e9];
const HEARD = ['start', 'end', 'round_start', 'round_end', 'healed'] as const;
const OPERATIONS = new Set<Statement['kind']>([
  'expression',
  'set-field',
  'turn',
  'perform',
  'emit',
  'emit-to',
]);
const UNIT: Type = { kind: 'unit', of: undefined };

export function probeOf(event: BattleEvent): Probe | undefined {
  if (event.kind !== 'say' || !event.text.startsWith(MARK)) return undefined;
  const [, kind, unit, name, value] = event.text.split(MARK);
  return { kind, unit, name, value: Number(value) } as Probe;
}

/** A copy of the program that tells probes as it plays. */
export function withProbes(original: Program): Program {
  const program = structuredClone(original);
  const span = { file: program.file, start: 0, end: 0 };
  const self: Expression = { kind: 'self', type: UNIT, span };
  const say = (kind: Probe['kind'], ...parts: Part[]): Statement => ({
    kind: 'say',
    parts: [kind, ...parts].flatMap((part) => [MARK, part]),
    span,
  });
  const on = (event: Reaction['event'], layer: number, line: Statement): Reaction => ({
    event,
    layer,
    parameters: [],
    body: [line],
    span,
  });
  const telling = (
    value: Expression,
    after: (result: Expression) => Statement,
    ...before: Statement[]
  ): Expression => {
    const { type } = value;
    const local = { name: 'probed', type, mutable: false, span };
    const result: Expression = { kind: 'local', local, type, span };
    const body: Statement[] = [...before, { kind: 'set-local', local, value, span }, after(result)];
    return { kind: 'block', body, value: result, type, span: value.span };
  };

  const counting = (kind: Probe['kind'], stacks: Expression): Expression =>
    stacks.kind === 'constant' && stacks.value.kind === 'none'
      ? stacks
      : telling(stacks, (value) => say(kind, '', '', value));

  const probeList = (list: Statement[]): void => {
    const probed = list.flatMap((each) => {
      if (each.kind === 'together') return [say('together'), each, say('together-done')];
      if (each.kind === 'retry') return [say('retriable'), each];
      return OPERATIONS.has(each.kind) ? [each, say('done')] : [each];
    });
    list.splice(0, list.length, ...probed);
  };
  const probeBody = (body: Statement[]): void => {
    const nodes: (Expression | Statement)[] = [];
    walk(body, (node) => node.kind !== 'what-if' && nodes.push(node));
    probeList(body);
    for (const node of nodes) {
      listsIn(node).forEach(probeList);
      if (node.kind === 'together') node.body.push(say('together-ending'));
      if (node.kind === 'damage' || node.kind === 'heal')
        become(
          node,
          telling({ ...node }, () => say('hit-done'), say(node.source ? 'credited-hit' : 'hit')),
        );
      if (node.kind === 'built-in' && node.name === 'win')
        node.args = node.args.map((team) => telling(team, (name) => say('verdict', '', name)));
      if (node.kind === 'built-in' && node.name === 'lose')
        node.args = node.args.map((team) => telling(team, (name) => say('loss', '', name)));
      if (node.kind === 'apply') node.stacks &&= counting('applying', node.stacks);
      if (node.kind === 'built-in' && (node.name === 'apply' || node.name === 'clear')) {
        const kind = node.name === 'apply' ? 'applying' : 'clearing';
        node.args = node.args.map((arg, at) => (at === 2 ? counting(kind, arg) : arg));
      }
      if (node.kind === 'built-in' && node.name === 'set_own_stacks')
        node.args = node.args.map((arg) => counting('assigning', arg));
      if (node.kind === 'built-in' && node.name === 'draw')
        become(node, {
          kind: 'block',
          body: [say('verdict', '', '')],
          value: { ...node },
          type: node.type,
          span,
        });
    }
  };

  const holders: Behaviour[] = [...program.classes, ...program.jobs, ...program.items, ...program.statuses];
  const actions = holders.flatMap((holder) => holder.actions);
  const conducts = conductsIn(program);
  const reactions = [
    ...[...holders, program.rules].flatMap((holder) => holder.reactions),
    ...conducts.flatMap(reactionsOf),
  ];
  const methods = [
    ...program.classes.flatMap((each) => [...each.methods.values()]),
    ...conducts.flatMap(functionsOf),
  ];
  new Set([
    ...[...actions, ...reactions, ...methods, ...program.functions].map(({ body }) => body),
    ...program.missions.flatMap(({ body, reward }) => [body, reward]),
    ...program.tasks.map(({ effect }) => effect),
    ...program.scenarios.map(({ setup }) => setup),
    program.rules.round ?? [],
  ]).forEach(probeBody);
  for (const { body } of reactions) body.unshift(say('reacting'));
  for (const scenario of program.scenarios) scenario.setup = [say('setup'), ...scenario.setup];

  actions.forEach((action, at) => {
    const name = `${action.name.name} ${at}`;
    action.cooldown &&= telling(action.cooldown, (value) => say('cooldown', self, name, value));
  });
  for (const { name, lasts, stacking } of program.statuses) {
    if (lasts) lasts.length = telling(lasts.length, (value) => say('length', self, name, value));
    if (stacking.kind === 'up-to')
      stacking.limit = telling(stacking.limit, (value) => say('limit', self, name, value));
  }

  const mayBeSaved = reactions.some(({ event }) => event === 'dying');
  for (const { parent, reactions: own } of program.classes) {
    if (parent) continue;
    own.push(
      ...HEARD.map((event) => on(event, FIRST, say('heard', self, event))),
      on('death', LAST, say('death-done')),
    );
    if (mayBeSaved)
      own.push(on('dying', FIRST, say('dying', self)), on('dying', LAST, say('dying-done', self)));
  }
  program.rules.reactions.push(
    on('start', FIRST, say('opening')),
    on('draw', FIRST, say('drawn')),
    on('end', FIRST, say('closing')),
  );
  return program;
}

/** Changes a node where it stands, so that whatever holds it need not be known. */
function become(node: Expression, other: Expression): void {
  Object.assign(node, other);
}

function listsIn(node: Expression | Statement): Statement[][] {
  if (node.kind === 'randomly') return [...node.arms.map(({ body }) => body), node.otherwise ?? []];
  if (node.kind === 'if') return 'type' in node ? [] : [node.then, node.otherwise];
  return 'body' in node && node.body ? [node.body] : [];
}
