import { required } from '@fray/abi';
import { importedRoutine } from '../ir/imports.ts';
import type { Cell, Label, Module, Routine, Step, Value, Variable } from '../ir/ir.ts';
import { convert, known } from '../ir/values.ts';
import { callGraph } from '../passes/call-graph.ts';
import { encode } from './encode.ts';
import { typeOf, valueNode, type Node } from './expressions.ts';
import { sharedLocals } from './locals.ts';
import { hasVectors } from './vectors.ts';

/** `memory.copy` is a call into V8's runtime, so short copies are written out. */
const WRITTEN_OUT_COPY = 512;
/** A few comparisons predict better than one indirect jump. */
const COMPARED_CASES = 4;
/** V8 allows no longer table of jumps. */
const LONGEST_TABLE = 65_000;
const PAGE = 65_536;
const FAIL = importedRoutine('fail');

function signatureOf(routine: Routine): Node[] {
  const result: Node[] = routine.result ? [['result', typeOf(routine.result.kind)]] : [];
  return [...routine.parameters.map(({ kind }): Node => ['param', typeOf(kind)]), ...result];
}

function hintNode(isLikely: boolean): Node {
  return ['@metadata.code.branch_hint', isLikely ? '"\\01"' : '"\\00"'];
}

function functionNode(routine: Routine, nameOf: (routine: Routine) => string): Node {
  const locals = new Map<Variable, number>(routine.parameters.map((parameter, at) => [parameter, at]));
  const owners = sharedLocals(routine);
  const localOf = (wanted: Variable): number => {
    const variable = owners.get(wanted) ?? wanted;
    if (!locals.has(variable)) locals.set(variable, locals.size);
    return required(locals.get(variable));
  };
  const labels = new Map<Label, string>();
  const labelOf = (label: Label): string => {
    if (!labels.has(label)) labels.set(label, `$l${labels.size}`);
    return required(labels.get(label));
  };
  const node = (value: Value): Node => valueNode(value, localOf);
  const place = (cell: Cell, base: Value): (Node | string)[] => [`offset=${cell.offset}`, node(base)];
  const held = (value: Value, steps: Node[]): Node => {
    if (!('args' in value)) return node(value);
    const local = localOf({ kind: value.kind });
    steps.push(['local.set', local, node(value)]);
    return ['local.get', local];
  };

  const copyNodes = ({ to, from, size }: Step & { do: 'copy' }): Node[] => {
    const bytes = known(size) ?? Infinity;
    if (bytes > WRITTEN_OUT_COPY || !hasVectors()) return [['memory.copy', node(to), node(from), node(size)]];
    const nodes: Node[] = [];
    const [target, source] = [held(to, nodes), held(from, nodes)];
    for (let at = 0; at < bytes; at += 16) {
      nodes.push(['v128.store', `offset=${at}`, target, ['v128.load', `offset=${at}`, source]]);
    }
    return nodes;
  };

  const switchNodes = ({ value, cases, otherwise }: Step & { do: 'switch' }): Node[] => {
    const nodes: Node[] = [];
    const chosen = held(value, nodes);
    const [end, rest] = [labelOf({}), labelOf({})];
    const arms = cases.map((each) => ({ ...each, label: labelOf({}) }));
    const targets = new Map(
      arms.flatMap(({ values, label }) => values.map((each) => [each, label] as const)),
    );
    const keys = [...targets.keys()];
    const least = keys.reduce((lowest, key) => Math.min(lowest, key), Infinity);
    const first = least >= 0 && least < 64 ? 0 : least;
    const span = keys.reduce((highest, key) => Math.max(highest, key + 1 - first), 0);
    if (keys.length <= COMPARED_CASES || span > Math.min(256 + 16 * keys.length, LONGEST_TABLE)) {
      for (const [key, label] of targets)
        nodes.push(['br_if', label, ['i32.eq', chosen, ['i32.const', key]]]);
      nodes.push(['br', rest]);
    } else
      nodes.push([
        'br_table',
        ...Array.from({ length: span }, (_, at) => targets.get(first + at) ?? rest),
        rest,
        first === 0 ? chosen : ['i32.sub', chosen, ['i32.const', first]],
      ]);
    // Written flat, since a block per case would nest as deep as there are cases.
    const opened = [end, rest, ...arms.map((arm) => arm.label).reverse()].flatMap((label) => [
      'block',
      label,
    ]);
    const bodies = arms.flatMap(({ body }) => ['end', ...stepNodes(body), ['br', end] as Node]);
    return [['block', labelOf({}), ...opened, ...nodes, ...bodies, 'end', ...stepNodes(otherwise), 'end']];
  };

  const branchNodes = ({ condition, then, otherwise, mostly }: Step & { do: 'if' }): Node[] => {
    const sides: Node[] = [['then', ...stepNodes(then)]];
    if (otherwise.length > 0) sides.push(['else', ...stepNodes(otherwise)]);
    // A hint is for the very next instruction, so the condition has to come before it.
    return mostly === undefined
      ? [['if', node(condition), ...sides]]
      : [node(condition), hintNode(mostly), ['if', ...sides]];
  };

  const nodesOf = (step: Step): Node[] => {
    switch (step.do) {
      case 'set':
        return [['local.set', localOf(step.variable), node(step.value)]];
      case 'load':
        return [
          [
            'local.set',
            localOf(step.variable),
            [`${typeOf(step.cell.kind)}.load`, ...place(step.cell, step.base)],
          ],
        ];
      case 'store':
        return [[`${typeOf(step.cell.kind)}.store`, ...place(step.cell, step.base), node(step.value)]];
      case 'copy':
        return copyNodes(step);
      case 'call': {
        const call: Node = ['call', nameOf(step.routine), ...step.args.map(node)];
        return [step.variable ? ['local.set', localOf(step.variable), call] : call];
      }
      case 'if':
        return branchNodes(step);
      case 'switch':
        return switchNodes(step);
      case 'block':
      case 'loop':
        return [[step.do, labelOf(step.label), ...stepNodes(step.body)]];
      case 'jump':
        return [['br', labelOf(step.label)]];
      case 'fail': {
        const details = [0, 1, 2].map((at): Node => {
          const detail = step.details[at];
          return detail ? node(convert(detail, 'f64')) : ['f64.const', 0];
        });
        return [['call', nameOf(FAIL), ['i32.const', step.site], ...details], ['unreachable']];
      }
      case 'bail':
        return [
          known(step.condition) ? ['unreachable'] : ['if', node(step.condition), ['then', ['unreachable']]],
        ];
      default:
        throw new Error(`${step.do} should have been lowered`);
    }
  };
  const stepNodes = (steps: Step[]): Node[] => steps.flatMap(nodesOf);

  const body = stepNodes(routine.body);
  if (routine.result) body.push(['local.get', localOf(routine.result)]);
  const declared = [...locals.keys()].slice(routine.parameters.length).map(({ kind }) => typeOf(kind));
  const exported: Node[] = routine.exported ? [['export', `"${routine.exported}"`]] : [];
  return ['func', nameOf(routine), ...exported, ...signatureOf(routine), ['local', ...declared], ...body];
}

export function wasmTree(module: Module): Node {
  const order = [FAIL, ...callGraph(module).order];
  const names = new Map(order.map((routine, at) => [routine, `$${routine.name}.${at}`]));
  const nameOf = (routine: Routine): string => required(names.get(routine));
  const imports = order.flatMap((routine): Node[] =>
    routine.imported
      ? [['import', '"engine"', `"${routine.imported}"`, ['func', nameOf(routine), ...signatureOf(routine)]]]
      : [],
  );
  const pages = Math.ceil(module.end / PAGE) + 1;
  return [
    'module',
    ...imports,
    // With no maximum, V8 reserves 4 GB of addresses even without its trap handler.
    ['memory', ['export', '"memory"'], pages, pages],
    ...order.filter((routine) => !routine.imported).map((routine) => functionNode(routine, nameOf)),
  ];
}

export function assemble(module: Module): Uint8Array {
  return encode(wasmTree(module));
}
