import { withCommas } from '@fray/abi';
import type { Span } from '@fray/parser';
import { quote } from '../../context/context.ts';
import { MAX_VALUES, member, type Json, type JsonObject } from '../formats/json.ts';
import { Unreadable } from '../formats/unreadable.ts';
import { xmlStream } from '../formats/xml.ts';

/** The list that each element belongs to in Tiled's JSON, and its `type` there. */
const LISTS = new Map<string, [list: string, type?: string]>([
  ['layer', ['layers', 'tilelayer']],
  ['objectgroup', ['layers', 'objectgroup']],
  ['group', ['layers', 'group']],
  ['tileset', ['tilesets']],
  ['tile', ['tiles']],
  ['object', ['objects']],
  ['chunk', ['chunks']],
  ['property', ['properties']],
]);

/** Tiled's XML in the shape of its JSON, so that one reader serves both. Numbers stay text. */
export function tmxAsJson(file: string, text: string): Json {
  const root = objectAt({ file, start: 0, end: 0 });
  const open: { element: string; object: JsonObject }[] = [];
  let [at, values] = [0, 0];
  const stream = xmlStream(file, {
    open(element, attributes) {
      // saxen gives no offsets, so each tag is found again after the last.
      at = text.indexOf('<', at);
      while (at >= 0 && /[/!?]/.test(text.charAt(at + 1))) at = text.indexOf('<', at + 1);
      at = at < 0 ? text.length : at + 1;
      const span = { file, start: at, end: Math.min(text.length, at + element.length) };
      const parent = open.at(-1);
      const given = Object.entries(attributes());
      values += 1 + given.length;
      if (values > MAX_VALUES)
        throw new Unreadable(`${quote(file)} holds more values than the limit of ${withCommas(MAX_VALUES)}`);

      // What `data` and `properties` hold is their parent's own in JSON.
      const object = !parent
        ? root
        : element === 'data' || element === 'properties'
          ? parent.object
          : objectAt(span);
      open.push({ element, object });
      const [list, type] = LISTS.get(element) ?? [];
      if (!parent) root.span = span;
      if (!parent || type) set(object, 'type', { text: type ?? element, span });
      for (const [key, value = ''] of given) set(object, key, { text: value.trim().normalize('NFC'), span });
      if (!parent || object === parent.object) return;
      if (list) listIn(parent.object, list).push(object);
      else set(parent.object, element, { text: 'true', span });
    },
    text(piece) {
      const { element, object } = open.at(-1) ?? {};
      if (!object || (element !== 'data' && element !== 'chunk') || piece.trim() === '') return;
      const data = member(object, 'data');
      if (data) data.text += piece;
      else set(object, 'data', { text: piece, span: object.span });
    },
    close: () => void open.pop(),
  });
  stream.write(text);
  stream.end();
  if (open.length > 0) throw new Unreadable(`${quote(file)} is damaged: it breaks off`);
  return root;
}

function objectAt(span: Span): JsonObject {
  return { text: '{…}', span, keys: [], items: [] };
}

function set(object: JsonObject, key: string, value: Json): void {
  object.keys.push(key);
  object.items.push(value);
}

function listIn(object: JsonObject, key: string): Json[] {
  const known = member(object, key)?.items;
  if (known) return known;
  const items: Json[] = [];
  set(object, key, { text: '[…]', span: object.span, items });
  return items;
}
