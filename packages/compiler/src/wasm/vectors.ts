import { Bytes, HEADER } from './bytes.ts';
import { opcodeOf } from './opcodes.ts';

/** The sections that declare one function with no parameters, and the start of that for its code. */
const ONE_FUNCTION = [1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0, 10];

let isSupported: boolean | undefined;

function probe(): Uint8Array<ArrayBuffer> {
  const code = new Bytes().byte(0).append(opcodeOf('f64.const')).float(0);
  for (const name of ['f64x2.splat', 'drop', 'end']) code.append(opcodeOf(name));
  return new Bytes()
    .append(HEADER)
    .append(ONE_FUNCTION)
    .sized(new Bytes().byte(1).sized(code.done()).done())
    .done();
}

/** Whether this machine runs WebAssembly's SIMD, which on x86 takes SSE4.1. Results never depend on it. */
export function hasVectors(): boolean {
  return (isSupported ??= WebAssembly.validate(probe()));
}
