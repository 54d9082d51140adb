import { fold } from '../sheet.ts';
import { isList, isObject, member, type Json } from './json.ts';

/** `stats.hp`, `params[0]`, `moves[*].name`. */
export function stepsOf(path: string): string[] {
  return path.match(/[^.[\]]+/g) ?? [];
}

/** Undefined if the path leads nowhere. `*` goes on through every item, and gives a list. */
export function follow(start: Json, steps: string[]): Json | undefined {
  let value: Json | undefined = start;
  for (const [at, step] of steps.entries()) {
    if (step === '*' && value.items) {
      const rest = steps.slice(at + 1);
      return {
        text: '[…]',
        span: value.span,
        items: value.items.flatMap((item) => follow(item, rest) ?? []),
      };
    }
    value = stepInto(value, step);
    if (!value) return undefined;
  }
  return value;
}

/** In a list, a word picks the object with that `name`, as the sheets of CastleDB need. */
export function stepInto(value: Json, step: string): Json | undefined {
  if (isObject(value))
    return (
      member(value, step) ?? value.items[value.keys.findIndex((key) => foldedKey(key) === foldedKey(step))]
    );
  if (!isList(value)) return undefined;
  if (/^\d+$/.test(step)) return value.items?.[Number(step)];
  return value.items?.find((item) => member(item, 'name')?.text.toLowerCase() === step.toLowerCase());
}

function foldedKey(key: string): string {
  return /^[a-z]+$/.test(key) ? key : fold(key);
}

const MAX_PLACES = 200;

/** The paths to whatever looks like rows, for a message or for `fray import`. The larger come first. */
export function placesOfRows(root: Json): { path: string; count: number }[] {
  const places: { path: string; count: number }[] = [];
  const search = (value: Json, path: string, depth: number): void => {
    const entries = (value.items ?? []).filter((item) => item.text !== '');
    const isSheets = entries.length > 0 && entries.every((item) => isList(member(item, 'lines')));
    if (holdsRows(value) && !isSheets) places.push({ path, count: entries.length });
    else if (depth < 5 && (value.keys || isSheets)) {
      for (const [at, item] of (value.items ?? []).slice(0, MAX_PLACES).entries()) {
        const step = value.keys?.[at] ?? member(item, 'name')?.text ?? String(at);
        if (step !== 'columns') search(item, path === '' ? step : `${path}.${step}`, depth + 1);
      }
    }
  };
  search(root, '', 0);
  return places.sort((a, b) => b.count - a.count);
}

/** A list of objects, or an object of them by name. One that only wraps other objects or lists is no row. */
export function holdsRows(value: Json): boolean {
  const entries = (value.items ?? []).filter(
    (item, at) => item.text !== '' && !isRemarkKey(value.keys?.[at]),
  );
  const isWrapper = value.keys && entries.length === 1 && entries[0]?.items?.every((item) => item.items);
  return entries.length > 0 && entries.every(isObject) && !isWrapper;
}

/** JSON has no comments, so people put them under such keys. */
export function isRemarkKey(key: string | undefined): boolean {
  return key !== undefined && /^(\$schema|\$comment|_+comment|\/\/)/i.test(key);
}
