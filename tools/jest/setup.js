// Runs once in each process that runs tests.
import { register } from 'node:module';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { addEventHandler } from 'jest-circus';

const TIMEOUT_MS = 120_000;

// Node 20 optimises at the first sign of heat, which takes more from the cores than it gives back.
if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=2000000');
// nx sets it for jest's sake, and it would colour the output of every command that a test starts.
delete process.env.FORCE_COLOR;
// Commands that tests start leave nothing in the user's own cache.
process.env.FRAY_CACHE = fileURLToPath(new URL('../../.cache/tested-builds', import.meta.url));

process.setSourceMapsEnabled(true);
register('./typescript-hooks.js', import.meta.url);

// The runner itself has no time limit, and ignores `expect.assertions`.
addEventHandler(({ name }, { currentDescribeBlock: block }) => {
  if (name !== 'add_test' && name !== 'add_hook') return;
  const added = (name === 'add_test' ? block.children : block.hooks).at(-1);
  const { fn: body, timeout = TIMEOUT_MS } = added;
  if (body.length > 0) throw new Error('Return a promise instead of taking a `done` callback.');
  added.fn = async () => {
    globalThis.expect.extractExpectedAssertionsErrors();
    await within(timeout, body);
    for (const { error } of globalThis.expect.extractExpectedAssertionsErrors()) throw error;
  };
});

async function within(ms, body) {
  let timer;
  const expiry = new Promise((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`It did not end within ${ms / 1000} s.`)), ms);
  });
  try {
    await Promise.race([body(), expiry]);
  } finally {
    clearTimeout(timer);
  }
}
