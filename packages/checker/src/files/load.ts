import { type Declaration, parse, type UseDeclaration } from '@fray/parser';
import { type Context, didYouMean, listed, quote, report } from '../context/context.ts';
import { findEmptyNames, mayHideNames, noteSyntaxErrors } from '../context/syntax-errors.ts';
import { readText } from './read.ts';

interface OpenFile {
  /** The path as `use` lines resolve it, by which a file is recognised. */
  key: string;
  path: string;
  declarations: Declaration[];
  uses: Iterator<UseDeclaration, undefined>;
}

/** The declarations of a file and of all it uses, each file's after those of the files it uses. */
export function loadDeclarations(context: Context, file: string): Declaration[] {
  const loaded: Declaration[][] = [];
  const open: OpenFile[] = [];
  const states = new Map<string, 'open' | 'loaded'>();
  const keyOf = (path: string): string => context.files.resolve(path, path.replace(/^.*[/\\]/s, ''));

  const enter = (path: string, use: UseDeclaration | undefined): void => {
    const key = keyOf(path);
    if (states.get(key) === 'open' && use) reportLoop(context, use, open, key);
    if (states.has(key)) return;
    const declarations = parseFile(context, path, use);
    const uses = declarations.filter((each) => each.kind === 'use').values();
    open.push({ key, path, declarations, uses });
    states.set(key, 'open');
  };

  enter(file, undefined);
  for (let current = open.at(-1); current; current = open.at(-1)) {
    const use = current.uses.next().value;
    if (use) {
      const path = pathOf(context, use, current.path);
      if (path === undefined) context.incomplete = true;
      else enter(path, use);
    } else {
      open.pop();
      states.set(current.key, 'loaded');
      loaded.push(current.declarations);
    }
  }
  return loaded.flat();
}

function parseFile(context: Context, path: string, use: UseDeclaration | undefined): Declaration[] {
  const text = readText(context, path, use?.target.span);
  if (text === undefined) {
    context.incomplete = true;
    return [];
  }
  const { tree, diagnostics } = parse(path, text);
  noteSyntaxErrors(context, diagnostics, text);
  if (text.includes('""')) noteSyntaxErrors(context, findEmptyNames(tree), text);
  if (mayHideNames(tree, diagnostics, text)) context.incomplete = true;
  return tree.declarations;
}

function pathOf(context: Context, { bundled, target }: UseDeclaration, from: string): string | undefined {
  if (target.text === '') {
    report(context, target.span, '`use` needs a ruleset or a path');
    return undefined;
  }
  if (!bundled) return context.files.resolve(from, target.text);

  const path = context.files.ruleset(target.text);
  if (path === undefined) {
    const known = context.files.rulesets();
    const choices = known.length > 0 ? `The bundled rulesets are ${listed(known.map(quote))}. ` : '';
    report(context, target.span, `there is no bundled ruleset ${quote(target.text)}`, {
      label: didYouMean(context, target.text, () => known),
      hint: `${choices}For a file of your own, write \`use "${target.text}.fray"\`.`,
    });
  }
  return path;
}

function reportLoop(context: Context, use: UseDeclaration, open: OpenFile[], key: string): void {
  const loop = open.slice(open.findIndex((each) => each.key === key)).map((each) => quote(each.path));
  const message = loop.length === 1 ? `${loop[0]} uses itself` : `${listed(loop)} use each other in a loop`;
  report(context, use.target.span, message, {
    hint: loop.length === 1 ? undefined : 'Remove this line, or move what they share into a file of its own.',
  });
}
