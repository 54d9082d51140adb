import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { homeFolder, studioFolder } from '@fray/node';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import type { Output } from './dist-folder.ts';

const MENU = {
  'docs/recipes.md': 'Recipes',
  'docs/language/README.md': 'The language',
  'docs/glossary.md': 'Glossary',
  'docs/studio.md': 'The studio',
  'README.md': 'All pages',
};

const STYLE = `body { max-width: 860px; padding-top: 20px; overflow-wrap: break-word }
nav { display: flex; flex-wrap: wrap; gap: 4px 20px; margin-bottom: 28px }
main :is(p, ul, ol, pre, table) { margin: 12px 0 } main :is(h2, h3) { margin-top: 36px } main a { font-weight: 400; text-decoration: underline }
code { font: 0.88em ui-monospace, Menlo, Consolas, monospace } img { max-width: 100% }
pre { padding: 12px 16px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); overflow-x: auto }
table { display: block; overflow-x: auto } th, td { background: none; text-align: left; white-space: normal; vertical-align: top }`;

/** The studio's folder is flat. */
function nameOf(path: string): string {
  return `manual-${path
    .replace(/^docs\//, '')
    .replaceAll('/', '-')
    .replace(/\.md$/, '.html')}`;
}

function pageOf(path: string, markdown: string): string {
  const marked = new Marked(gfmHeadingId(), {
    // The sources are not among these pages.
    renderer: {
      link({ href, tokens }) {
        return /^manual-[^#]*(?<!\.html)$/.test(href) ? this.parser.parseInline(tokens) : false;
      },
    },
    walkTokens(token) {
      if ((token.type === 'link' || token.type === 'image') && !/^(#|\w+:)/.test(token.href))
        token.href = token.href.replace(/^[^#]*/, (file: string) =>
          nameOf(posix.join(posix.dirname(path), file)),
        );
    },
  });
  const menu = Object.entries(MENU).map(([page, title]) => `<a href="${nameOf(page)}">${title}</a>`);
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${/^# (.*)/.exec(markdown)?.[1]} · Fray manual</title><link rel="icon" href="data:,"><link rel="stylesheet" href="report.css"><style>${STYLE}</style>
<nav>${menu.join('')}</nav><main>${marked.parse(markdown, { async: false })}</main></html>
`;
}

/** The README and the docs as pages of the studio, for those who have nothing else of Fray. */
export function manualPages(): Output[] {
  const docs = readdirSync(join(homeFolder, 'docs'), { recursive: true, encoding: 'utf8' }).map(
    (name) => `docs/${name.replaceAll('\\', '/')}`,
  );
  return ['README.md', ...docs.filter((path) => /\.(md|png)$/.test(path))].map((path) => {
    const bytes = readFileSync(join(homeFolder, path));
    return {
      path: join(studioFolder, nameOf(path)),
      content: path.endsWith('.md') ? pageOf(path, bytes.toString()) : bytes,
    };
  });
}
