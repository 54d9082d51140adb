import { withCommas } from '@fray/abi';
import { MAX_CHAIN } from '../context/agenda.ts';
import { quote, report, type Context } from '../context/context.ts';
import type { Statement } from '../program/index.ts';
import { walk, type Code } from './walk.ts';

/** A policy's code is written out wherever it is called or followed. */
const MAX_WRITTEN_OUT = 1_000;

type Decides = 'actions' | 'picks';

const DECIDED: Partial<Record<Code['kind'], Decides>> = {
  try: 'actions',
  'try-best': 'actions',
  'try-pick': 'picks',
  'on-pick': 'picks',
};

/** The bodies that a call or a `follow` may run as part of a policy. */
function partsBehind({ program, ledger }: Context, node: Code, decides: Decides): Statement[][] {
  if (node.kind === 'call' && node.fn.tries) {
    const family = new Set([node.fn]);
    for (const fn of node.exact ? [] : family)
      for (const override of ledger.overrides.get(fn) ?? []) family.add(override);
    return [...family].map(({ body }) => body);
  }
  if (node.kind !== 'follow') return [];
  if (decides === 'picks') return node.policy?.forTeam ? [node.policy.forTeam] : [];
  return node.policy
    ? [...node.policy.forClass.values()]
    : program.classes.flatMap(({ policy }) => (policy ? [policy] : []));
}

/** Reports policies that come back to themselves, grow too large, or reach a `try` of the other kind. */
export function checkPolicyCalls(context: Context): void {
  const { classes, policies } = context.program;
  const roots: Record<Decides, (Statement[] | undefined)[]> = {
    actions: [
      ...classes.map(({ policy }) => policy),
      ...policies.flatMap(({ forClass }) => [...forClass.values()]),
    ],
    picks: policies.map(({ forTeam }) => forTeam),
  };
  for (const decides of ['actions', 'picks'] as const) {
    const sizes = new Map<Statement[], number>();
    for (const body of roots[decides]) if (body) sizeOf(context, body, decides, sizes, new Set());
  }
}

function sizeOf(
  context: Context,
  body: Statement[],
  decides: Decides,
  sizes: Map<Statement[], number>,
  open: Set<Statement[]>,
): number {
  const known = sizes.get(body);
  if (known !== undefined) return known;
  let size = 1;
  open.add(body);
  walk(body, (node) => {
    if ((DECIDED[node.kind] ?? decides) !== decides) reportOtherKind(context, node, decides);
    const parts = partsBehind(context, node, decides);
    if (node.kind === 'follow' && node.policy && parts.length === 0)
      report(
        context,
        node.span,
        `${quote(node.policy.name)} has no part for ${decides === 'picks' ? 'Team' : 'a class'} to follow`,
      );
    for (const part of parts) {
      if (open.has(part)) {
        report(context, node.span, 'this leads back to the policy or function that it is in', {
          hint: 'What holds a `try` cannot call itself. Use a loop.',
        });
      } else if (
        open.size >= MAX_CHAIN ||
        (size += sizeOf(context, part, decides, sizes, open)) > MAX_WRITTEN_OUT
      ) {
        report(context, node.span, 'this policy reaches too many others, and functions that `try`', {
          label: `the limit is ${withCommas(MAX_WRITTEN_OUT)} calls, at most ${MAX_CHAIN} deep`,
        });
        size = -Infinity;
      }
    }
  });
  open.delete(body);
  sizes.set(body, size);
  return size;
}

function reportOtherKind(context: Context, { span }: Code, decides: Decides): void {
  const [what, reacher] = decides === 'picks' ? ['chooses an action', 'Team'] : ['answers a pick', 'a class'];
  report(context, span, `this ${what}, but a policy for ${reacher} reaches it`, {
    hint: 'Keep actions and picks in separate functions.',
  });
}
