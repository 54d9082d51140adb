import type { Class, Template } from '../program/index.ts';

const templates = new WeakMap<Class, Template>();

/** The one template that stands for a freshly rolled unit of a class. */
export function classTemplate(cls: Class): Template {
  const template = templates.get(cls) ?? {
    name: cls.name,
    span: cls.span,
    class: cls,
    parent: undefined,
    given: new Map(),
    job: undefined,
    wears: undefined,
    glyph: undefined,
    remains: undefined,
    labels: new Map(),
  };
  templates.set(cls, template);
  return template;
}
