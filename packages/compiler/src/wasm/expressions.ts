import type { Operation, Operator, Value } from '../ir/ir.ts';
import type { Instructions } from './instructions.ts';
import { typeOf, type Locals, type Type } from './locals.ts';
import { hasVectors } from './vectors.ts';

const INTEGER: Partial<Record<Operator, string>> = {
  div: 'div_s',
  lt: 'lt_s',
  not: 'eqz',
  shr: 'shr_s',
  shrUnsigned: 'shr_u',
  ltUnsigned: 'lt_u',
  remUnsigned: 'rem_u',
  rem: 'rem_s',
};

const CONVERSIONS: Record<Type, Record<Type, string>> = {
  i32: { i32: 'nop', i64: 'i64.extend_i32_s', f64: 'f64.convert_i32_s' },
  i64: { i32: 'i32.wrap_i64', i64: 'nop', f64: 'f64.convert_i64_s' },
  f64: { i32: 'i32.trunc_sat_f64_s', i64: 'i64.trunc_sat_f64_s', f64: 'nop' },
};

/** Kept, since joining a name takes longer than writing its instruction. */
const names: Record<Type, Map<string, string>> = { i32: new Map(), i64: new Map(), f64: new Map() };

export function instructionFor(type: Type, op: Operator | 'load' | 'store'): string {
  let name = names[type].get(op);
  if (!name) names[type].set(op, (name = `${type}.${(type !== 'f64' && INTEGER[op as Operator]) || op}`));
  return name;
}

/** Writes the code that leaves a value on the stack. */
export class ValueWriter {
  constructor(
    private readonly out: Instructions,
    private readonly locals: Locals,
  ) {}

  readonly write = (value: Value): void => {
    const { out } = this;
    if (value.op === 'get') out.write('local.get', this.locals.of(value.variable));
    else if (value.op === 'const64') out.long(value.value);
    else if (value.op !== 'const') this.operation(value);
    else if (value.kind === 'i32') out.integer(value.value);
    else out.float(value.value);
  };

  /** The value, and the instruction that takes it. */
  private writeInto(value: Value, name: string, index?: number): void {
    this.write(value);
    this.out.write(name, index);
  }

  private operation({ op, kind, args }: Operation): void {
    const a = args[0] as Value;
    const type = typeOf(a.kind);
    switch (op) {
      case 'convert':
        return this.writeInto(a, CONVERSIONS[type][typeOf(kind)]);
      case 'unsigned':
        return this.writeInto(a, 'i64.extend_i32_u');
      case 'lowBits':
        this.writeInto(a, 'i64.reinterpret_f64');
        return this.out.write('i32.wrap_i64');
      case 'select':
        return this.select(typeOf(kind), a, args[1] as Value, args[2] as Value);
      case 'min':
      case 'max':
        return this.extreme(op, type, a, args[1] as Value);
    }
    if (type !== 'f64' && (op === 'neg' || op === 'abs')) return this.signed(op, a);
    args.forEach(this.write);
    this.out.write(instructionFor(type, op));
  }

  /** V8 branches on a float `select`; as bits it runs straight through. */
  private select(type: Type, condition: Value, then: Value, otherwise: Value): void {
    const isFloat = type === 'f64';
    this.write(then);
    if (isFloat) this.out.write('i64.reinterpret_f64');
    this.write(otherwise);
    if (isFloat) this.out.write('i64.reinterpret_f64');
    this.writeInto(condition, 'select');
    if (isFloat) this.out.write('f64.reinterpret_i64');
  }

  /** WebAssembly has these only for floats. */
  private signed(op: 'neg' | 'abs', a: Value): void {
    const { out } = this;
    if (op === 'neg') {
      out.integer(0);
      return this.writeInto(a, 'i32.sub');
    }
    this.locals.withSpare('i32', (x) => {
      out.integer(0);
      this.writeInto(a, 'local.tee', x);
      out.write('i32.sub');
      out.write('local.get', x);
      out.write('local.get', x);
      out.integer(0);
      out.write('i32.lt_s');
      out.write('select');
    });
  }

  /** V8 branches on a float `min` or `max` too, but not in a vector. */
  private extreme(op: 'min' | 'max', type: Type, a: Value, b: Value): void {
    const { out, locals } = this;
    if (type === 'f64' && hasVectors()) {
      this.writeInto(a, 'f64x2.splat');
      this.writeInto(b, 'f64x2.splat');
      out.write(op === 'min' ? 'f64x2.pmin' : 'f64x2.pmax');
      return out.write('f64x2.extract_lane 0');
    }
    // As `pmin` and `pmax` do, this gives the first unless the second is beyond it; `f64.min` differs for -0 and NaN.
    locals.withSpare(type, (x) =>
      locals.withSpare(type, (y) => {
        this.writeInto(b, 'local.tee', y);
        this.writeInto(a, 'local.tee', x);
        out.write('local.get', op === 'min' ? y : x);
        out.write('local.get', op === 'min' ? x : y);
        out.write(instructionFor(type, 'lt'));
        out.write('select');
      }),
    );
  }
}
