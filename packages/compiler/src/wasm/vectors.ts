import { encode } from './encode.ts';

let isSupported: boolean | undefined;

/** Whether this machine runs WebAssembly's SIMD, which on x86 takes SSE4.1. Results never depend on it. */
export function hasVectors(): boolean {
  return (isSupported ??= WebAssembly.validate(
    new Uint8Array(
      encode([
        'module',
        ['memory', ['export', '"memory"'], 0, 0],
        ['func', '$try', ['drop', ['f64x2.splat', ['f64.const', 0]]]],
      ]),
    ),
  ));
}
