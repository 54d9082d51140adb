import { entryOf } from '@fray/abi';
import { lineage, type Class, type Template } from '@fray/checker';

/** Templates under each class that they are a kind of, so that asking costs no more than the answer. */
export class TemplateIndex {
  private readonly byAncestor = new Map<Class | undefined, Set<Template>>();

  constructor(templates: Iterable<Template> = []) {
    for (const template of templates) this.add(template);
  }

  add(template: Template): void {
    for (const ancestor of [undefined, ...lineage(template.class)])
      entryOf(this.byAncestor, ancestor, () => new Set()).add(template);
  }

  /** With `exact`, those of derived classes are left out. */
  of(ancestor: Class | undefined, exact = false): Template[] {
    const templates = [...(this.byAncestor.get(ancestor) ?? [])];
    return exact ? templates.filter((template) => template.class === ancestor) : templates;
  }
}
