import { code } from '../diagnostics/reporter.ts';
import { isWord } from '../lexer/tokens.ts';
import type { Declaration, TeamDeclaration } from '../syntax/declarations.ts';
import type * as Syntax from '../syntax/members.ts';
import { action } from './actions.ts';
import { attachmentDeclarations, forClass } from './attachments.ts';
import { after, at, behind, expected, peek, report, skip, take } from './cursor.ts';
import { continued } from './expressions.ts';
import { form, forms, meantKeyword, only, type Form } from './forms.ts';
import { levelDeclarations } from './levels.ts';
import { braced } from './lists.ts';
import { classMember, fn, hiddenVariables, parameters, reaction, show, stat, variable } from './members.ts';
import { missionDeclarations } from './missions.ts';
import { name, names, path, type } from './names.ts';
import { scenarioDeclarations } from './scenarios.ts';
import { block } from './statements.ts';
import { table } from './tables.ts';
import { teamDeclarations } from './teams.ts';

const use = form<Declaration>('use', () => {
  if (at('a quote')) return { kind: 'use', bundled: false, target: path('a path') };
  const { text, span } = name('a ruleset, or a path in double quotes');
  if (at('.') || at('/'))
    report(span, { message: 'the path of a file goes in double quotes', label: 'as in `use "rules.fray"`' });
  return { kind: 'use', bundled: true, target: { text, span } };
});

const grid = form<Syntax.GridMember>('grid', () => {
  if (at('hex') && skip()) return { kind: 'grid', directions: 6 };
  const { image } = peek();
  if (image === '4' || image === '8') take('a number');
  else expected('`4`, `8` or `hex`');
  return { kind: 'grid', directions: image === '8' ? 8 : 4 };
});

const rulesForms: Form<Syntax.RulesMember>[] = [
  form<Syntax.RoundMember>('round', () => ({ kind: 'round', body: block() })),
  reaction,
  variable,
  ...hiddenVariables,
  grid,
  form<Syntax.TerrainMember>('terrain', () => ({
    kind: 'terrain',
    of: name('the name of an enum or table'),
    usual: behind('=', () => name('the terrain of plain floor')),
  })),
  form<Syntax.VictoryMember>('victory', () => behind('manual', () => ({ kind: 'victory' }))),
  form<Syntax.SidesMember>('sides', () => ({ kind: 'sides', names: names('a name for the side') })),
  show,
];
const rulesMember = only('`rules`', () => rulesForms);
const teamMember = only<TeamDeclaration['members'][number]>('`team`', () => [
  stat,
  variable,
  ...hiddenVariables,
  show,
]);
const pieceMember = only<Syntax.PieceMember>('a piece', () => [
  stat,
  variable,
  ...hiddenVariables,
  fn,
  action,
  reaction,
  show,
]);
const hitMember = only('`hit`', () => [variable]);

const classDeclaration = form<Declaration>('class', () => {
  const called = name('the name of the class');
  if (peek().image === 'extends') report(skip(), { message: 'Fray has no `extends`', label: 'write `:`' });
  const parent =
    peek(0).image === 'extends' && called.text !== 'extends'
      ? name()
      : after(':', () => name('the name of a class'));
  return { kind: 'class', name: called, parent, members: braced(classMember) };
});

const declarationForms: Form<Declaration>[] = [
  use,
  form<Declaration>('param', () => ({
    kind: 'param',
    name: name(),
    type: after(':', type),
    value: behind('=', continued),
  })),
  form<Declaration>('enum', () => ({
    kind: 'enum',
    name: name('the name of the enum'),
    members: braced(name, { commas: true }),
  })),
  form<Declaration>('event', () => ({
    kind: 'event',
    name: name('the name of the event'),
    parameters: parameters(),
  })),
  fn,
  classDeclaration,
  form<Declaration>('piece', () => ({
    kind: 'piece',
    name: name('the name of the piece'),
    forClass: forClass(),
    members: braced(pieceMember),
  })),
  ...teamDeclarations,
  ...attachmentDeclarations,
  form<Declaration>('policy', () => ({
    kind: 'policy',
    name: name('the name of the policy'),
    parameters: parameters(),
    forClass: behind('for', () => name('the name of a class')),
    body: block(),
  })),
  form<Declaration>('rules', () => ({ kind: 'rules', members: braced(rulesMember) })),
  form<Declaration>('team', () => ({ kind: 'team', members: braced(teamMember) })),
  form<Declaration>('hit', () => ({ kind: 'hit', members: braced(hitMember) })),
  table,
  ...levelDeclarations,
  ...missionDeclarations,
  ...scenarioDeclarations,
];
const declarations = forms(() => declarationForms);

/** Where the lines that are often tried at the top of a file belong. */
const homes = new Map(
  Object.entries({
    'it belongs in a `class`': 'stat life pool formula label glyph slot action require modify',
    'it belongs in a `scenario`':
      'battle league crawl send train runs precision seed max_rounds set sweep measure expect tune aim',
    'it belongs in `rules`': 'round grid terrain victory sides',
    'it belongs in a `class` or in `rules`': 'on var secret private show',
    'a constant is declared with `param`': 'let const',
  }).flatMap(([advice, words]) => words.split(' ').map((word): [string, string] => [word, advice])),
);

export function declaration(): Declaration | undefined {
  const read = declarations.read();
  if (!read) return notADeclaration();
  // A declaration that lacks its name can only cause further errors.
  const heading = read.kind === 'use' ? read.target : 'name' in read ? read.name : undefined;
  return heading?.span.start === heading?.span.end && heading ? undefined : read;
}

function notADeclaration(): undefined {
  const token = peek();
  const hint =
    'a file holds declarations such as `use`, `param`, `class`, `unit`, `roster`, `scenario` and `test`';
  if (!isWord(token)) return void expected('a declaration', { hint });
  const meant = meantKeyword(token.image, declarations.keywords());
  const label =
    homes.get(peek(2).kind === '=' ? 'let' : token.image) ?? (meant && `did you mean \`${meant}\`?`);
  report(token, {
    message: `${code(token.image)} cannot start a declaration`,
    ...(label ? { label } : { hint }),
  });
  return undefined;
}
