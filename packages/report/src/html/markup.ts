/** Finished HTML. Everything else that is put into a page is escaped on its way in. */
export interface Markup {
  readonly source: string;
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

export function markup(literals: TemplateStringsArray, ...contents: Content[]): Markup {
  return { source: literals.map((literal, index) => literal + sourceOf(contents[index])).join('') };
}

function sourceOf(content: Content): string {
  if (content === undefined || content === false) return '';
  if (typeof content !== 'object')
    return String(content).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return 'source' in content ? content.source : content.map(sourceOf).join('');
}
