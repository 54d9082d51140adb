import fc from 'fast-check';
import { Builder } from '../ir/builder.ts';
import * as v from '../ir/values.ts';
import { forEachStep } from '../ir/walk.ts';
import { looseCell } from '../layout/cells.ts';
import { assemble } from '../wasm/assemble.ts';
import { callGraph } from './call-graph.ts';
import { runPasses } from './pipeline.ts';
import { splitLongRoutines } from './split.ts';

const [first, second] = [0, 4].map((offset) => ({ ...looseCell('i32', offset, true), safe: true }));
const control = Object.fromEntries(
  ['halted', 'steps', 'depth', 'scratch', 'dice'].map((name, at) => [name, looseCell('i32', 64 + 8 * at)]),
);

const SUSPENDED = 144;

function moduleOf(write, optimise, { pieceSizes, stops, narrow = false } = {}) {
  const b = new Builder();
  const routine = (name, body) => ({ name, parameters: [], result: undefined, body: b.gather(body) });
  const callee = {
    ...routine('callee', () => {
      const before = b.load(second);
      if (stops) b.suspend();
      b.store(second, v.add(before, 1));
    }),
    outlined: true,
  };
  const main = { ...routine('main', () => write(b, callee)), exported: 'main' };
  const frames = { used: looseCell('i32', 128), start: 1024, size: 7168, overflow: 0 };
  const allocate = (size) => (module.end += size) - size;
  const module = {
    routines: [main, callee],
    sites: [],
    seeds: () => new Map(),
    end: 8192,
    allocate,
    frames,
    spills: stops && {
      used: looseCell('i32', 136),
      suspended: looseCell('i32', SUSPENDED, true),
      start: 512,
      end: 1024,
    },
    control,
  };
  if (pieceSizes) splitLongRoutines(module, callGraph(module), pieceSizes);
  runPasses(module, { optimise, narrow });
  return module;
}

/** Code over so few places and numbers that its loads, tests and stores keep running into one another. */
function tangle(draws) {
  return (b, callee) => {
    let used = 0;
    const oneOf = (...options) => options[draws[used++ % draws.length] % options.length];
    const variables = [b.variable(v.ZERO), b.variable(b.load(first))];
    const cell = () => oneOf(first, second);
    const base = () =>
      oneOf(
        () => v.ZERO,
        () => v.ZERO,
        () => v.int(8),
        () => v.and(v.shl(b.load(first), 3), 8),
      )();
    const leaf = () =>
      oneOf(
        () => b.load(cell(), base()),
        () => b.load(first),
        () => b.read(oneOf(...variables)),
        () => v.int(oneOf(0, 1, 2)),
      )();
    const value = (depth = 2) => {
      const part = () => value(depth - 1);
      if (depth === 0) return leaf();
      return oneOf(
        leaf,
        leaf,
        () => v.not(part()),
        () => oneOf(v.add, v.sub, v.mul, v.and, v.or, v.min, v.max, v.eq, v.lt, v.lt)(part(), part()),
        () => v.select(part(), part(), part()),
        () => b.either(part(), 'i32', part, part),
        () => b.either(part(), 'i32', part, () => oneOf(0, 1)),
        () => {
          const found = b.variable(leaf());
          b.count(v.ZERO, v.and(leaf(), 3), 1, {}, (at, end) =>
            b.when(v.lt(leaf(), at), () => {
              b.set(found, oneOf(v.TRUE, at, v.add(v.get(found), 1)));
              if (oneOf(true, false)) b.jump(end);
            }),
          );
          return b.read(found);
        },
        () => {
          const [test, inside] = [b.keep(v.ne(part(), 0)), []];
          const then = b.gather(() => inside.push(b.keep(v.ne(part(), 0))));
          b.when(test, () => then.forEach((step) => b.emit(step)));
          return b.keep(v.and(test, inside[0]));
        },
      )();
    };
    const body = (depth, exits) => {
      const inner = (...more) => body(depth - 1, [...exits, ...more]);
      const plain = [
        () => b.store(cell(), value(), base()),
        () => b.set(oneOf(...variables), value()),
        () =>
          b.increase(
            looseCell('i32', 16, true),
            v.add(v.mul(b.load(looseCell('i32', 16, true)), 30), value()),
          ),
        () =>
          oneOf(
            () => b.call(callee, []),
            () => b.jumpIf(value(1), oneOf(...exits)),
          )(),
      ];
      const nesting = [
        () => b.when(value(1), inner),
        () => b.when(value(1), inner),
        () => b.when(value(), inner, inner),
        () =>
          b.switch(
            value(1),
            [
              { values: [1], body: inner },
              { values: [0, 2], body: inner },
            ],
            inner,
          ),
        () => b.count(v.ZERO, v.int(2), 1, {}, (_, end) => inner(end)),
        () => b.block(inner),
      ];
      for (let left = oneOf(1, 2, 4); left > 0; left--) oneOf(...plain, ...(depth > 0 ? nesting : []))();
    };
    for (let part = 0; part < 4; part++) b.block((end) => body(2, [end]));
    variables.forEach((variable, at) => b.store(looseCell('i32', 20 + 4 * at, true), v.get(variable)));
  };
}

/** What the code leaves in memory, from each of 81 starts. */
function outcomesOf(module) {
  const compiled = new WebAssembly.Module(assemble(module));
  const { memory, main } = new WebAssembly.Instance(compiled, { engine: { fail() {} } }).exports;
  const words = new Int32Array(memory.buffer, 0, 7);
  return Array.from({ length: 81 }, (_, start) => {
    words.fill(0).set([1, 3, 9, 27].map((unit) => Math.floor(start / unit) % 3));
    do main();
    while (new Int32Array(memory.buffer)[SUSPENDED / 4]);
    return words.join();
  });
}

test('tangled loads, stores and branches come to the same, optimised or not', () => {
  const draws = fc.noShrink(fc.array(fc.noBias(fc.nat()), { minLength: 499, maxLength: 499 }));
  const comesToTheSame = (chosen) => {
    const plain = outcomesOf(moduleOf(tangle(chosen), false));
    for (const narrow of [false, true])
      expect(outcomesOf(moduleOf(tangle(chosen), true, { narrow }))).toEqual(plain);
  };
  const numRuns = 5 * Number(process.env.FRAY_RANDOM_GAMES ?? 12);
  fc.assert(fc.property(draws, comesToTheSame), { seed: 1, numRuns });
});

test('tangled code comes to the same when it is cut into small pieces', () => {
  const draws = fc.noShrink(fc.array(fc.noBias(fc.nat()), { minLength: 499, maxLength: 499 }));
  const comesToTheSame = (chosen, optimise, piece) => {
    const cut = moduleOf(tangle(chosen), optimise, { pieceSizes: { longest: 0, piece } });
    expect(outcomesOf(cut)).toEqual(outcomesOf(moduleOf(tangle(chosen), false)));
  };
  const numRuns = 3 * Number(process.env.FRAY_RANDOM_GAMES ?? 12);
  fc.assert(fc.property(draws, fc.boolean(), fc.integer({ min: 4, max: 30 }), comesToTheSame), {
    seed: 1,
    numRuns,
  });
});

test('tangled code comes to the same when it stops at every call, and is taken up again', () => {
  const draws = fc.noShrink(fc.array(fc.noBias(fc.nat()), { minLength: 499, maxLength: 499 }));
  const comesToTheSame = (chosen, optimise) => {
    const stopping = moduleOf(tangle(chosen), optimise, { stops: true });
    expect(outcomesOf(stopping)).toEqual(outcomesOf(moduleOf(tangle(chosen), false)));
  };
  const numRuns = 5 * Number(process.env.FRAY_RANDOM_GAMES ?? 12);
  fc.assert(fc.property(draws, fc.boolean(), comesToTheSame), { seed: 1, numRuns });
});

test('a question behind the same test is asked once, and again after a store', () => {
  const loadsIn = (between) => {
    const write = (b) => {
      const ask = () =>
        b.either(
          b.load(first),
          'i32',
          () => v.lt(b.load(second), 2),
          () => 0,
        );
      const before = ask();
      between(b);
      b.store(first, v.add(before, ask()), v.int(8));
    };
    let loads = 0;
    forEachStep(moduleOf(write, true).routines[0].body, (step) => step.do === 'load' && loads++);
    return loads;
  };
  expect(loadsIn(() => {})).toBe(2);
  expect(loadsIn((b) => b.store(second, 5, b.load(first)))).toBe(3);
});

test('one comparison settles another only where it must', () => {
  const questions = [v.lt, v.gt, v.eq].flatMap((compare) => [0, 1, 2].map((edge) => (x) => compare(x, edge)));
  const log = looseCell('i32', 16, true);
  const write = (b) => {
    const x = b.load(first);
    const askAll = () => {
      for (const ask of questions) {
        for (const asked of [x, v.sub(v.int(2), x)]) b.when(ask(asked), () => b.increase(log, 1));
        b.store(log, v.mul(b.load(log), 3));
      }
    };
    for (const ask of questions) b.when(ask(x), askAll, askAll);
  };
  expect(outcomesOf(moduleOf(write, true))).toEqual(outcomesOf(moduleOf(write, false)));
});

test('a division stays behind the test that keeps it from zero', () => {
  const write = (b) => {
    const [dividend, divisor] = [b.load(first), b.load(second)];
    b.store(
      first,
      b.either(
        divisor,
        'i32',
        () => v.rem(dividend, divisor),
        () => 7,
      ),
    );
  };
  expect(outcomesOf(moduleOf(write, true))).toEqual(outcomesOf(moduleOf(write, false)));
});
