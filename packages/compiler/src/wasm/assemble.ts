import { entryOf, required } from '@fray/abi';
import type { Module, Routine } from '../ir/ir.ts';
import { callGraph, type CallGraph } from '../passes/call-graph.ts';
import { Bytes, HEADER } from './bytes.ts';
import { Instructions, type Hint } from './instructions.ts';
import { Locals, typeOf, type Type } from './locals.ts';
import { opcodeOf } from './opcodes.ts';
import { FAIL, StepWriter } from './steps.ts';

const SECTIONS = { custom: 0, type: 1, import: 2, function: 3, memory: 5, export: 7, code: 10 };
const TYPES: Record<Type, number> = { i32: 0x7f, i64: 0x7e, f64: 0x7c };
const [FUNCTION, MEMORY, SIGNATURE, WITH_MAXIMUM] = [0, 2, 0x60, 1];
const PAGE = 65_536;

/** The routines as WebAssembly numbers them. */
interface Layout {
  imported: Routine[];
  defined: Routine[];
  indexOf(routine: Routine): number;
  /** Also its maximum: with none, V8 reserves 4 GB of addresses even without its trap handler. */
  pages: number;
}

function layoutOf(module: Module, graph: CallGraph): Layout {
  const order = [FAIL, ...graph.order];
  const [imported, defined] = [order.filter((each) => each.imported), order.filter((each) => !each.imported)];
  const indexes = new Map([...imported, ...defined].map((routine, at) => [routine, at]));
  const pages = Math.ceil(module.end / PAGE) + 1;
  return { imported, defined, pages, indexOf: (routine) => required(indexes.get(routine)) };
}

function signatureOf({ parameters, result }: Routine): [parameters: Type[], results: Type[]] {
  return [parameters.map(({ kind }) => typeOf(kind)), result ? [typeOf(result.kind)] : []];
}

/** Gives the types of the locals that it needs beyond its parameters. */
function writeBody(out: Instructions, routine: Routine, { indexOf }: Layout): Type[] {
  const locals = new Locals(routine);
  routine.body.forEach(new StepWriter(out, locals, indexOf).write);
  if (routine.result) out.write('local.get', locals.of(routine.result));
  return locals.types.slice(routine.parameters.length);
}

function codeOf(routine: Routine, layout: Layout): { index: number; code: Uint8Array; hints: Hint[] } {
  const body = new Instructions();
  const runs: { type: Type; count: number }[] = [];
  for (const type of writeBody(body, routine, layout)) {
    const last = runs.at(-1);
    if (last?.type === type) last.count++;
    else runs.push({ type, count: 1 });
  }
  const out = new Bytes();
  out.list(runs, ({ type, count }) => out.unsigned(count).byte(TYPES[type]));
  for (const hint of body.hints) hint.offset += out.length;
  const code = out.append(body.bytes.done()).append(opcodeOf('end')).done();
  return { index: layout.indexOf(routine), code, hints: body.hints };
}

export function assemble(module: Module, graph = callGraph(module)): Uint8Array {
  const layout = layoutOf(module, graph);
  const { imported, defined, indexOf, pages } = layout;
  const signatures = new Map<string, { index: number; parts: Type[][] }>();
  const typeIndexes = [...imported, ...defined]
    .map(signatureOf)
    .map((parts) => entryOf(signatures, parts.join('/'), () => ({ index: signatures.size, parts })).index);
  const exported = [
    { name: 'memory', kind: MEMORY, index: 0 },
    ...defined.flatMap((each) =>
      each.exported ? { name: each.exported, kind: FUNCTION, index: indexOf(each) } : [],
    ),
  ];
  const codes = defined.map((routine) => codeOf(routine, layout));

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
    parts.reduce((type, types) => type.list(types, (each) => type.byte(TYPES[each])), out.byte(SIGNATURE)),
  );
  section(SECTIONS.import, imported, (out, routine) =>
    out
      .name('engine')
      .name(required(routine.imported))
      .byte(FUNCTION)
      .unsigned(required(typeIndexes[indexOf(routine)])),
  );
  section(SECTIONS.function, typeIndexes.slice(imported.length), (out, index) => out.unsigned(index));
  section(SECTIONS.memory, [pages], (out) => out.byte(WITH_MAXIMUM).unsigned(pages).unsigned(pages));
  section(SECTIONS.export, exported, (out, { name, kind, index }) =>
    out.name(name).byte(kind).unsigned(index),
  );
  section(
    SECTIONS.custom,
    codes.filter(({ hints }) => hints.length > 0),
    (out, { index, hints }) =>
      out
        .unsigned(index)
        .list(hints, ({ offset, isLikely }) => out.unsigned(offset).byte(1).byte(Number(isLikely))),
    new Bytes().name('metadata.code.branch_hint'),
  );
  section(SECTIONS.code, codes, (out, { code }) => out.sized(code));
  return file.done();
}

/** The same in the text format: all of it, or only the routines of one name. */
export function printModule(module: Module, only?: string): string {
  const layout = layoutOf(module, callGraph(module));
  const { imported, defined, indexOf, pages } = layout;
  const declared = (word: string, types: Type[]): string =>
    types.length > 0 ? ` (${word} ${types.join(' ')})` : '';
  const headingOf = (routine: Routine): string => {
    const [parameters, results] = signatureOf(routine);
    const exported = routine.exported ? ` (export "${routine.exported}")` : '';
    return `func $${routine.name}.${indexOf(routine)}${exported}${declared('param', parameters)}${declared('result', results)}`;
  };
  const functions = defined
    .filter(({ name }) => only === undefined || name === only)
    .map((routine) => {
      const lines: string[] = [];
      const locals = writeBody(new Instructions(lines), routine, layout);
      return [`(${headingOf(routine)}${declared('local', locals)}`, ...lines, ')'].join('\n');
    });
  if (only !== undefined) return functions.join('\n\n');
  const imports = imported.map(
    (routine) => `(import "engine" "${routine.imported}" (${headingOf(routine)}))`,
  );
  return ['(module', ...imports, `(memory (export "memory") ${pages} ${pages})`, ...functions, ')'].join(
    '\n',
  );
}
