import type { Name } from '../syntax/basics.ts';
import type { Declaration } from '../syntax/declarations.ts';
import type * as Syntax from '../syntax/scenarios.ts';
import type { Statement } from '../syntax/statements.ts';
import {
  after,
  at,
  behind,
  continueLine,
  eachAfter,
  expected,
  peek,
  separated,
  skip,
  spanFrom,
  takeEither,
} from './cursor.ts';
import { rule } from './engine.ts';
import { climb, continued, expression } from './expressions.ts';
import { form, forms, only, type Form } from './forms.ts';
import { settleFirstWord } from './keyword-or-name.ts';
import { braced } from './lists.ts';
import { key, name, names } from './names.ts';
import { Binding } from './precedence.ts';
import { policyReference, side } from './sides.ts';
import { block, statement } from './statements.ts';

function onLevel(): Name | undefined {
  return after('on', () => name('the name of a level'));
}

const contests = [
  form<Syntax.ContestLine>('battle', () => ({
    kind: 'battle',
    sides: separated('vs', side),
    level: onLevel(),
  })),
  form<Syntax.ContestLine>('league', () => ({
    kind: 'league',
    entrants: names('a unit, roster or group'),
    policy: after('using', policyReference),
    level: onLevel(),
  })),
  form<Syntax.ContestLine>('crawl', () => ({
    kind: 'crawl',
    side: side(),
    levels: behind('through', () => names('the name of a level')),
  })),
  form<Syntax.ContestLine>('send', () => ({
    kind: 'send',
    side: side(),
    mission: behind('on', () => name('the name of a mission')),
  })),
  form<Syntax.ContestLine>('train', () => ({
    kind: 'train',
    side: side(),
    tavern: behind('at', () => name('the name of a tavern')),
  })),
];

function setting(kind: Syntax.SettingLine['kind']): Form<Syntax.SettingLine> {
  return form<Syntax.SettingLine>(kind, () => {
    if (at('=') || at(':'))
      expected('a number', { hint: `write \`${kind}\` and the number, with nothing between` });
    return { kind, value: expression() };
  });
}

export const knob: () => Syntax.Knob = rule(() => {
  const first = peek();
  return { path: separated('.', name), keys: eachAfter('[', key), span: spanFrom(first) };
});

function varied(kind: 'sweep' | 'tune'): Form<Syntax.ScenarioLine> {
  return form<Syntax.ScenarioLine>(kind, () => ({
    kind,
    knob: knob(),
    values: behind('in', continued),
    step: after('step', expression),
  }));
}

/** What scenarios and tests have in common. */
const sharedForms: Form<Syntax.ScenarioLine & Syntax.TestLine>[] = [
  ...contests,
  setting('seed'),
  setting('max_rounds'),
  form<Syntax.SetLine>('set', () => ({ kind: 'set', knob: knob(), value: behind('=', continued) })),
  form<Syntax.SetupLine>('setup', () => ({ kind: 'setup', body: block() })),
];

function bound(): Syntax.ExpectLine['bound'] {
  if (at('==') || at('=') || at('!=')) {
    expected('`in`, `<` or `>`', { hint: 'a sampled number is never exact, so give a range: `in 49%..51%`' });
  }
  const operator = takeEither(['in', '<', '<=', '>', '>='], '`in`, `<` or `>`');
  continueLine();
  if (operator !== 'in') return { operator, value: climb(Binding.sum) };
  const from = climb(Binding.sum);
  if (at('..') && skip()) continueLine();
  else expected('`..` and the top of the range');
  return { operator, from, to: climb(Binding.sum) };
}

const scenarioForms: Form<Syntax.ScenarioLine>[] = [
  ...sharedForms,
  setting('runs'),
  setting('precision'),
  form<Syntax.PlayLine>('play', () => {
    const value = expression();
    takeEither(['round', 'rounds'], '`round` or `rounds`');
    return { kind: 'play-rounds', value };
  }),
  varied('sweep'),
  varied('tune'),
  form<Syntax.MeasureLine>('measure', () => ({
    kind: 'measure',
    name: name('the name of the measure'),
    keys: after('by', () =>
      separated(',', () => ({
        name: name('a name for the key'),
        list: behind('in', () => climb(Binding.range)),
      })),
    ),
    value: behind('=', continued),
    when: after('when', expression),
  })),
  form<Syntax.GoalLine>('goal', () => ({
    kind: 'goal',
    side: name('the name of a side'),
    value: behind('=', continued),
  })),
  form<Syntax.ExpectLine>('expect', () => ({
    kind: 'expect',
    statistic: climb(Binding.sum),
    bound: bound(),
  })),
  form<Syntax.TrackLine>('track', () => ({
    kind: 'track',
    statistics: separated(',', () => climb(Binding.sum)),
  })),
  form<Syntax.AimLine>('aim', () => {
    const order = (['highest', 'lowest'] as const).find(at);
    if (order) skip();
    const statistic = climb(Binding.sum);
    if (!order) return { kind: 'aim', statistic, value: behind('=', continued) };
    if (at('=')) {
      expected('the end of the line', { hint: `\`aim ${order}\` seeks the best value, so it takes none` });
    }
    return { kind: 'aim', statistic, value: order };
  }),
  form<Syntax.ToleranceLine>('tolerance', () => ({
    kind: 'tolerance',
    value: expression(),
    ofMean: after('of', () => behind('mean', () => true)) ?? false,
  })),
];
const scenarioLine = only('a scenario', () => scenarioForms);

const testForms: Form<Syntax.TestLine>[] = [
  ...sharedForms,
  form<Syntax.TeamLine>('team', () => ({ kind: 'team', side: side() })),
  form<Syntax.RollsLine>('rolls', () => ({ kind: 'rolls', values: separated(',', expression) })),
];
const testLine = forms(() => testForms);

const test = form<Declaration>('test', () => {
  const called = name('the name of the test');
  const first = peek();
  const lines: Syntax.TestLine[] = [];
  const step = (): Statement | undefined => {
    settleFirstWord();
    const line = testLine.read();
    if (!line) return statement(testLine.keywords());
    lines.push(line);
    return undefined;
  };
  return { kind: 'test', name: called, lines, body: { statements: braced(step), span: spanFrom(first) } };
});

const scenario = form<Declaration>('scenario', () => ({
  kind: 'scenario',
  name: name('the name of the scenario'),
  lines: braced(scenarioLine),
}));

export const scenarioDeclarations = [scenario, test];
