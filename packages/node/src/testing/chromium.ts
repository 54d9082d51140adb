import { describe } from '@jest/globals';
import { executablePath } from './start-chromium.ts';

/** Skips where there is no Chromium, except in CI, where that must fail. */
export function describeWithChromium(name: string, tests: () => void): void {
  if (process.env.CI || executablePath) return describe(name, tests);
  process.stderr.write(`Skipped the tests of "${name}": no Chromium is on the PATH.\n`);
  describe.skip(name, tests);
}
