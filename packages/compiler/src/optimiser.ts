import type { Build, CacheEntry, Code, CodeCache, Optimiser } from '@fray/abi';

/** What optimising takes in a process that has not done it yet, by the size of the code without it. */
const COST = { ms: 100, msPerKilobyte: 12 };

/**
 * Code that is alike before it is optimised plays alike, so the cache goes by that. An edit to a comment or to
 * another scenario then costs nothing, and nothing that matters can be left out of the key.
 */
export function optimiserOf(hasty: Build, cache: CodeCache, compile: (isNarrow: boolean) => Code): Optimiser {
  const codeOf = (isNarrow: boolean): { isAtHand(): boolean; get(): Code } => {
    let entry: CacheEntry | undefined;
    let code: Code | undefined;
    const isAtHand = (): boolean => {
      if (entry) return code !== undefined;
      entry = cache.entry([
        hasty.wasm,
        hasty.data,
        JSON.stringify([hasty.inputs, hasty.addresses, isNarrow]),
      ]);
      return (code = entry.read()) !== undefined;
    };
    const get = (): Code => {
      isAtHand();
      if (code) return code;
      code = compile(isNarrow);
      entry?.write(code);
      return code;
    };
    return { isAtHand, get };
  };
  const [narrow, wide] = [codeOf(true), codeOf(false)];
  let optimised: Build | undefined;
  return {
    costMs: () => (narrow.isAtHand() ? 0 : COST.ms + (COST.msPerKilobyte * hasty.wasm.length) / 1000),
    build: () => (optimised ??= { ...hasty, ...narrow.get(), widen: wide.get }),
  };
}
