import { entryOf, required } from '@fray/abi';
import { Bytes } from './bytes.ts';
import type { Node } from './expressions.ts';
import { writeInstructions, type Hint } from './instructions.ts';

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { custom: 0, type: 1, import: 2, function: 3, memory: 5, export: 7, code: 10 };
const TYPES: Record<string, number> = { i32: 0x7f, i64: 0x7e, f64: 0x7c };
const [FUNCTION, MEMORY] = [0, 2];
const DECLARATIONS = ['export', 'param', 'result', 'local'];

function childrenOf(node: Node, name: string): Node[] {
  return node.filter((part): part is Node => Array.isArray(part) && part[0] === name);
}

function typesOf(func: Node, name: string): number[] {
  return childrenOf(func, name).flatMap((node) =>
    node.slice(1).map((type) => required(TYPES[type as string])),
  );
}

function unquoted(text: Node[number] | undefined): string {
  return (text as string).slice(1, -1);
}

function codeOf(func: Node, indexOf: (name: string) => number): { code: Uint8Array; hints: Hint[] } {
  const runs: { type: number; count: number }[] = [];
  for (const type of typesOf(func, 'local')) {
    const last = runs.at(-1);
    if (last?.type === type) last.count++;
    else runs.push({ type, count: 1 });
  }
  const out = new Bytes();
  out.list(runs, ({ type, count }) => out.unsigned(count).byte(type));
  const body = func.slice(2).filter((part) => !DECLARATIONS.includes((part as Node)[0]));
  const hints = writeInstructions(out, body, indexOf);
  return { code: out.done(), hints };
}

/**
 * The binary form of a tree from `wasmTree`. watr gives the same sections, but reading all of the text format makes
 * it several times slower, and this is on the way to every first battle.
 */
export function encode(module: Node): Uint8Array {
  const imports = childrenOf(module, 'import');
  const defined = childrenOf(module, 'func');
  const memory = required(childrenOf(module, 'memory')[0]);
  const functions = [...imports.map((node) => node[3] as Node), ...defined];
  const indexes = new Map(functions.map((func, at) => [func[1], at]));
  const indexOf = (name: Node[number] | undefined): number => required(indexes.get(name as string));

  const signatures = new Map<string, { index: number; parts: number[][] }>();
  const typeIndexes = functions.map((func) => {
    const parts = [typesOf(func, 'param'), typesOf(func, 'result')];
    return entryOf(signatures, parts.join('/'), () => ({ index: signatures.size, parts })).index;
  });
  const exported = [memory, ...defined].flatMap((node) =>
    childrenOf(node, 'export').map(([, name]) => ({ name: unquoted(name), node })),
  );
  const codes = defined.map((func) => ({ index: indexOf(func[1]), ...codeOf(func, indexOf) }));
  const hinted = codes.filter(({ hints }) => hints.length > 0);

  const file = new Bytes().append(HEADER);
  const section = <Item>(
    id: number,
    items: Item[],
    write: (out: Bytes, item: Item) => unknown,
    out = new Bytes(),
  ): void => {
    if (items.length > 0) file.byte(id).sized(out.list(items, (item) => write(out, item)).done());
  };
  section(SECTIONS.type, [...signatures.values()], (out, { parts }) =>
    parts.reduce((type, types) => type.sized(Uint8Array.from(types)), out.byte(0x60)),
  );
  section(SECTIONS.import, [...imports.entries()], (out, [at, [, from, name]]) =>
    out.name(unquoted(from)).name(unquoted(name)).byte(FUNCTION).unsigned(required(typeIndexes[at])),
  );
  section(SECTIONS.function, typeIndexes.slice(imports.length), (out, index) => out.unsigned(index));
  section(SECTIONS.memory, [memory], (out, [, , least, most]) =>
    out
      .byte(1)
      .unsigned(least as number)
      .unsigned(most as number),
  );
  section(SECTIONS.export, exported, (out, { name, node }) =>
    node === memory
      ? out.name(name).byte(MEMORY).unsigned(0)
      : out.name(name).byte(FUNCTION).unsigned(indexOf(node[1])),
  );
  section(
    SECTIONS.custom,
    hinted,
    (out, { index, hints }) =>
      out
        .unsigned(index)
        .list(hints, ({ offset, isLikely }) => out.unsigned(offset).append([1, Number(isLikely)])),
    new Bytes().name('metadata.code.branch_hint'),
  );
  section(SECTIONS.code, codes, (out, { code }) => out.sized(code));
  return file.done();
}
