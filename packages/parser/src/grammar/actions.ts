import { code } from '../diagnostics/reporter.ts';
import type { Node } from '../syntax/basics.ts';
import type { ActionMember, ActionTarget } from '../syntax/members.ts';
import {
  after,
  at,
  behind,
  expected,
  isRecording,
  peek,
  report,
  separated,
  skip,
  spanFrom,
  take,
} from './cursor.ts';
import { expression } from './expressions.ts';
import { form, forms, meantKeyword } from './forms.ts';
import { bracketed, endsItem } from './lists.ts';
import { name, text } from './names.ts';
import { block } from './statements.ts';

type Clause = Node &
  Partial<Pick<ActionMember, 'keys' | 'when' | 'refusal' | 'weight' | 'priority' | 'cooldown'>>;

const clauseForms = [
  form<Clause>('keys', () => ({ keys: separated(',', () => text('a key')) })),
  form<Clause>('when', () => ({ when: expression(), refusal: after('else', () => text('a reason')) })),
  form<Clause>('weight', () => ({ weight: expression() })),
  form<Clause>('priority', () => ({ priority: expression() })),
  form<Clause>('cooldown', () => {
    const cooldown = expression();
    take(at('turn') ? 'turn' : 'turns');
    return { cooldown };
  }),
];
const clause = forms(() => clauseForms);

/** In any order, and each may start a line of its own. */
function clauses(): Partial<Clause> {
  if (isRecording()) return clause.read() ?? {};
  const merged: Partial<Clause> = {};
  const seen = new Set<string>();
  for (;;) {
    if (at('line break') && clause.keywords().includes(peek(2).kind) && peek(3).kind !== '=') skip();
    const keyword = peek();
    if (seen.has(keyword.kind))
      report(keyword, { message: `this action already has ${code(keyword.image)}` });
    const read = clause.read();
    if (!read) break;
    seen.add(keyword.kind);
    Object.assign(merged, read);
  }
  if (!at('{') && !endsItem(peek())) {
    const meant = at('if') ? 'when' : meantKeyword(peek().image, clause.keywords());
    const hint = 'before its `{` an action may have `keys`, `when`, `weight`, `priority` and `cooldown`';
    expected('`{`', meant ? { label: `did you mean \`${meant}\`?` } : { hint });
  }
  return merged;
}

function target(): ActionTarget {
  const first = peek();
  const chosen = name('the name of a target');
  if (!at('in')) expected('`in`', { hint: 'a target is chosen from a list, as in `foe in enemies`' });
  return {
    name: chosen,
    list: behind('in', expression),
    condition: after('if', expression),
    span: spanFrom(first),
  };
}

export const action = form<ActionMember>('action', () => ({
  kind: 'action',
  name: name('the name of the action'),
  shownName: at('a quote') ? text('a name') : undefined,
  targets: after('(', () => bracketed(')', target)) ?? [],
  keys: [],
  ...clauses(),
  body: block(),
}));
