import { quote, type Context } from '../../context/context.ts';
import { parseJson, type Json } from '../formats/json.ts';
import { openResolved } from '../formats/open.ts';
import { Reported, Unreadable } from '../formats/unreadable.ts';
import { tmxAsJson } from './tmx.ts';

/** A tileset, template or level that a map keeps in another file. */
export function openLinked(context: Context, { text: path, span }: Json): Json {
  // Windows would open `\\host\share` over the network.
  if (/^([a-z][\w+.-]+:|[\\/]{2}|[\\/]\?)/i.test(path)) {
    throw new Unreadable(`${quote(path)} is an address, and nothing is fetched`, {
      span,
      hint: 'Keep the file beside the map.',
    });
  }
  const file = context.files.resolve(span.file, path.replaceAll('\\', '/'));
  const known = context.ledger.data.linked.get(file);
  if (known) return known;
  const opened = openResolved(context, file, span);
  if (!opened) throw new Reported();
  if (opened.format !== 'xml' && opened.format !== 'json')
    throw new Unreadable(`${quote(file)} is neither XML nor JSON`, { span });
  const root = opened.format === 'xml' ? tmxAsJson(file, opened.text) : parseJson(file, opened.text);
  context.ledger.data.linked.set(file, root);
  return root;
}
