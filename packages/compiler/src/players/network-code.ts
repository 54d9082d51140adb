import { ROW_BYTES } from '@fray/abi';
import { compile } from 'watr';
import { hasVectors } from '../wasm/vectors.ts';
import { FEATURE_CODE } from './feature-code.ts';

// The sums of a learned player, as a module of its own: see `Network` in the engine for what each function does.
// Every lane is worked out by itself, so a processor without SIMD gives the very same bits.

/** The hidden units in the first 16 bytes of a row are linear. The others give 0 for less. */
const LINEAR_BYTES = 16;

export function networkCode(isVectorised = hasVectors()): Uint8Array {
  const [type, lanes, stride] = isVectorised
    ? (['v128', 'f32x4', 16] as const)
    : (['f32', 'f32', 4] as const);
  const offsets = Array.from({ length: ROW_BYTES / stride }, (_, at) => at * stride);
  const each = (write: (offset: number) => string): string => offsets.map(write).join(' ');

  const get = (name: string): string => `(local.get $${name})`;
  const set = (name: string, value: string): string => `(local.set $${name} ${value})`;
  const load = (base: string, offset: number): string => `(${type}.load offset=${offset} ${get(base)})`;
  const store = (base: string, offset: number, value: string): string =>
    `(${type}.store offset=${offset} ${get(base)} ${value})`;
  const op =
    (name: string) =>
    (...args: string[]): string =>
      `(${lanes}.${name} ${args.join(' ')})`;
  const [add, sub, mul] = [op('add'), op('sub'), op('mul')];
  const increase = (base: string, offset: number, by: string): string =>
    store(base, offset, add(load(base, offset), by));
  const spread = (value: string): string => (isVectorised ? `(f32x4.splat ${value})` : value);
  const constant = (value: number): string => spread(`(f32.const ${value})`);
  const ifActive = (offset: number, value: string): string => {
    const isActive = op('gt')(load('hidden', offset), constant(0));
    if (offset < LINEAR_BYTES) return value;
    return isVectorised ? `(v128.and ${value} ${isActive})` : `(select ${value} ${constant(0)} ${isActive})`;
  };
  const activation = (offset: number): string => ifActive(offset, load('hidden', offset));

  const locals = `(local $row i32) ${['amount', 'a', 'b', 'c'].map((name) => `(local $${name} ${type})`).join(' ')}
    ${each((offset) => `(local $kept${offset} ${type})`)}`;
  const func = (name: string, addresses: string, floats: string, body: string, result = ''): string => {
    const parameters = (names: string, kind: string): string =>
      names
        .split(' ')
        .filter(Boolean)
        .map((parameter) => `(param $${parameter} ${kind})`)
        .join(' ');
    return `(func (export "${name}") ${parameters(addresses, 'i32')} ${parameters(floats, 'f32')} ${result} ${locals} ${body})`;
  };
  const keep = (base: string): string => each((at) => set(`kept${at}`, load(base, at)));
  const forEachEntry = (body: string): string => `(block $done (loop $next
    (br_if $done (i32.ge_u ${get('entry')} ${get('end')}))
    ${set('row', `(i32.add ${get('table')} (i32.mul (i32.load ${get('entry')}) (i32.const ${ROW_BYTES})))`)}
    ${set('amount', spread(`(f32.load offset=4 ${get('entry')})`))}
    ${body}
    ${set('entry', `(i32.add ${get('entry')} (i32.const 8))`)}
    (br $next)))`;

  const sum = func(
    'sum',
    'to from table entry end',
    '',
    `${keep('from')}
    ${forEachEntry(each((at) => set(`kept${at}`, add(get(`kept${at}`), mul(get('amount'), load('row', at))))))}
    ${each((at) => store('to', at, get(`kept${at}`)))}`,
  );

  const laneSum = (lane: number): string =>
    offsets
      .filter((at) => at % 16 === lane)
      .map((at) => mul(activation(at), load('weights', at)))
      .reduce((all, term) => add(all, term));
  const [first, second, third, fourth] = [0, 4, 8, 12].map((lane) =>
    isVectorised ? `(f32x4.extract_lane ${lane / 4} ${get('a')})` : laneSum(lane),
  );
  const output = func(
    'output',
    'hidden weights',
    '',
    `${isVectorised ? set('a', laneSum(0)) : ''}
    (f32.add (f32.add ${first} ${second}) (f32.add ${third} ${fourth}))`,
    '(result f32)',
  );

  const blame = func(
    'blame',
    'hidden weights slopes own total',
    'slope',
    `${set('amount', spread(get('slope')))}
    ${each(
      (at) => `${increase('slopes', at, mul(get('amount'), activation(at)))}
      ${set('a', ifActive(at, mul(get('amount'), load('weights', at))))}
      ${store('own', at, get('a'))} ${increase('total', at, get('a'))}`,
    )}`,
  );

  const share = func(
    'share',
    'from table entry end',
    '',
    `${keep('from')}
    ${forEachEntry(each((at) => increase('row', at, mul(get('amount'), get(`kept${at}`)))))}`,
  );

  // Adam. The tiny constant keeps the averages of a rare feature from the slow floats next to 0.
  const blend = (base: string, at: number, kept: number, value: string): string =>
    add(mul(constant(kept), load(base, at)), add(mul(constant(1 - kept), value), constant(1e-20)));
  const adapt = func(
    'adapt',
    'weights slopes means squares common shift',
    'centre inverse rate',
    each(
      (at) => `
    ${set('a', mul(sub(load('slopes', at), mul(spread(get('centre')), load('common', at))), spread(get('inverse'))))}
    ${set('b', blend('means', at, 0.9, get('a')))} ${store('means', at, get('b'))}
    ${set('c', blend('squares', at, 0.99, mul(get('a'), get('a'))))} ${store('squares', at, get('c'))}
    ${set('a', op('div')(mul(get('b'), mul(spread(get('rate')), spread(get('inverse')))), add(op('sqrt')(get('c')), constant(1e-3))))}
    ${increase('weights', at, get('a'))} ${increase('shift', at, mul(spread(get('centre')), get('a')))}
    ${store('slopes', at, constant(0))}`,
    ),
  );

  return compile(
    `(module (import "engine" "memory" (memory 1)) ${FEATURE_CODE} ${[sum, output, blame, share, adapt].join(' ')})`,
  );
}
