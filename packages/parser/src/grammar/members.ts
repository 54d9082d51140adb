import { isName } from '../lexer/tokens.ts';
import type { Expression } from '../syntax/expressions.ts';
import type * as Syntax from '../syntax/members.ts';
import { action } from './actions.ts';
import { after, at, behind, eachAfter, expected, peek, report, skip, spanFrom, take } from './cursor.ts';
import { rule } from './engine.ts';
import { continued, expression } from './expressions.ts';
import { form, forms, meantKeyword, notAForm, type Form } from './forms.ts';
import { settleFirstWord } from './keyword-or-name.ts';
import { bracketed, endsItem } from './lists.ts';
import { key, name, names, text, type } from './names.ts';
import { block } from './statements.ts';

const parameter = rule((): Syntax.Parameter => {
  const first = peek();
  return { name: name(), type: after(':', type), value: after('=', continued), span: spanFrom(first) };
});

export function parameters(): Syntax.Parameter[] {
  return after('(', () => bracketed(')', parameter)) ?? [];
}

export const fn = form<Syntax.FunctionDeclaration>('fn', () => {
  const called = name('the name of the function');
  if (!at('(')) expected('`(`');
  const head = { kind: 'fn', name: called, parameters: parameters(), result: after(':', type) } as const;
  if (at('line break') && peek(2).kind === '=') skip();
  if (!at('=') && !at('{')) expected('`{` or `=`');
  return { ...head, body: after('=', continued) ?? block() };
});

/** One plain name in brackets is a key. Anything else is a list of axes. */
function brackets(): Pick<Syntax.VarMember, 'key' | 'axes'> {
  const axes = eachAfter('[', (): Expression => {
    const inside = peek(2).kind === ']' && isName(peek()) ? name() : undefined;
    const axis = inside ? ({ kind: 'name', name: inside, span: inside.span } as const) : expression();
    take(']');
    return axis;
  });
  const [first] = axes;
  if (!first) return {};
  return axes.length === 1 && first.kind === 'name' ? { key: first.name } : { axes };
}

export const stat = form<Syntax.StatMember>('stat', () => ({
  kind: 'stat',
  name: name('the name of the stat'),
  ...brackets(),
  type: after(':', type),
  value: after('=', continued),
  atLeast: after('at', () => behind('least', expression)),
}));

function afterVar(): Omit<Syntax.VarMember, 'span'> {
  const head = { kind: 'var', name: name(), ...brackets(), type: after(':', type) } as const;
  return { ...head, value: head.type && !at('=') ? undefined : behind('=', continued) };
}

export const variable = form<Syntax.VarMember>('var', afterVar);

function variableWith(manner: 'secret' | 'private' | 'active'): Form<Syntax.VarMember> {
  return form<Syntax.VarMember>(manner, () => {
    const other = (['secret', 'private', 'active'] as const).find((word) => word !== manner && at(word));
    if (other) skip();
    const isActive = manner === 'active' || other === 'active';
    if (other && !isActive) report(peek(0), { message: 'a var is `secret` or `private`, not both' });
    const hidden = [manner, other].find((word) => word === 'secret' || word === 'private');
    return { ...behind('var', afterVar), ...(hidden && { hidden }), ...(isActive && { isActive }) };
  });
}

export const hiddenVariables = [variableWith('secret'), variableWith('private')];

export const show = form<Syntax.ShowMember>('show', () => ({
  kind: 'show',
  names: names('the name of a stat, var or function'),
}));

export const requirement = form<Syntax.RequireMember>('require', () => ({
  kind: 'require',
  condition: expression(),
  message: after('else', () => text('a reason')),
}));

export const reaction = form<Syntax.ReactionMember>('on', () => ({
  kind: 'on',
  event: name('the name of an event'),
  parameters: parameters(),
  layer: after('layer', expression),
  body: block(),
}));

const modify = form<Syntax.ModifyMember>('modify', () => ({
  kind: 'modify',
  layer: after('layer', expression),
  body: block(),
}));

/** What classes, statuses, items and jobs can all carry. */
export const attached: Form<Syntax.AttachedMember>[] = [action, reaction, modify];

function pool(keyword: 'pool' | 'life'): Form<Syntax.PoolMember> {
  return form<Syntax.PoolMember>(keyword, () => ({
    kind: 'pool',
    life: keyword === 'life',
    name: name(),
    value: after('=', continued),
    starts: after('starts', expression),
  }));
}

const glyphs = (['glyph', 'remains'] as const).map((kind) =>
  form<Syntax.GlyphMember>(kind, () => ({ kind, text: text('a character') })),
);

function capacity(): Expression | 'any' {
  return at('any') && skip() ? 'any' : expression();
}

export const valueMember = rule((): Syntax.ValueMember => {
  const first = peek();
  return {
    kind: 'value',
    name: name(),
    key: after('[', key),
    value: behind('=', continued),
    span: spanFrom(first),
  };
});

export function startsValueMember(): boolean {
  return isName(peek()) && (peek(2).kind === '=' || peek(2).kind === '[');
}

/** Reads one line of a block that holds these forms and `name = value`. */
function orValues<T>(place: string, list: Form<T>[]): () => T | Syntax.ValueMember | undefined {
  const { read, keywords } = forms(() => list);
  return () => {
    settleFirstWord();
    const member = read();
    if (member) return member;
    const isAlone = endsItem(peek(2)) && !meantKeyword(peek().image, keywords());
    const isValue =
      startsValueMember() ||
      (isName(peek()) && (isAlone || /^(?::|==|a number|a dice roll)$/.test(peek(2).kind)));
    return isValue ? valueMember() : notAForm(place, keywords(), ['`name = value`']);
  };
}

export const classMember = orValues<Syntax.ClassMember>('a class', [
  stat,
  variable,
  ...hiddenVariables,
  variableWith('active'),
  form<Syntax.FormulaMember>('formula', () => ({
    kind: 'formula',
    name: name(),
    value: after('=', continued),
  })),
  pool('pool'),
  pool('life'),
  form<Syntax.LabelMember>('label', () => ({
    kind: 'label',
    name: name(),
    text: after('=', () => text('text')),
  })),
  ...glyphs,
  form<Syntax.SlotMember>('slot', () => ({ kind: 'slot', name: name(), holds: after('holds', capacity) })),
  requirement,
  ...attached,
  fn,
  show,
  form<Syntax.PolicyMember>('policy', () => ({ kind: 'policy', body: block() })),
]);

export const unitMember = orValues<Syntax.UnitMember>('a unit', [
  ...glyphs,
  form<Syntax.JobMember>('job', () => ({ kind: 'job', job: name('the name of a job') })),
  form<Syntax.WearsMember>('wears', () => ({ kind: 'wears', items: names('the name of an item') })),
]);
