import type { Class, Named, Template } from '../program/index.ts';

const templates = new WeakMap<Class, Template>();

/** A unit that gives nothing of its own yet. */
export function newTemplate({ name, span }: Named, cls: Class): Template {
  return {
    name,
    span,
    class: cls,
    parent: undefined,
    given: new Map(),
    job: undefined,
    wears: undefined,
    glyph: undefined,
    remains: undefined,
    labels: new Map(),
  };
}

/** The one template that stands for a freshly rolled unit of a class. */
export function classTemplate(cls: Class): Template {
  const template = templates.get(cls) ?? newTemplate(cls, cls);
  templates.set(cls, template);
  return template;
}
