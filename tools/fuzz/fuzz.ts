// npm run fuzz [-- --count N --seed N --from N]   mutates the files of scenarios/ and looks for crashes
import { parseArgs } from 'node:util';
import { loadCorpus, mutantOf } from './corpus.ts';
import { describeMutant, minimise } from './finding.ts';
import { tryMutant, type Outcome } from './trial.ts';

const { values } = parseArgs({
  options: {
    count: { type: 'string', default: '200000' },
    seed: { type: 'string', default: '1' },
    from: { type: 'string', default: '0' },
  },
});
const [count, seed, from] = [Number(values.count), Number(values.seed), Number(values.from)];
if (![count, seed, from].every(Number.isSafeInteger)) {
  console.error('usage: npm run fuzz -- [--count N] [--seed N] [--from N]');
  process.exit(2);
}

const corpus = loadCorpus();
const outcomes = new Map<Outcome['kind'], number>();
const faults = new Map<string, number>();
const started = performance.now();

for (let done = 1; done <= count; done += 1) {
  const index = from + done - 1;
  const mutant = mutantOf(corpus, seed, index);
  const outcome = tryMutant(corpus, mutant);
  outcomes.set(outcome.kind, (outcomes.get(outcome.kind) ?? 0) + 1);
  if (outcome.kind === 'fault') {
    if (!faults.has(outcome.signature)) {
      const smallest = describeMutant(minimise(corpus, mutant, outcome.signature));
      console.log(`\nFault (--seed ${seed} --from ${index} --count 1) in ${smallest}\n${outcome.detail}\n`);
    }
    faults.set(outcome.signature, (faults.get(outcome.signature) ?? 0) + 1);
  }
  if (done % 2000 === 0 || done === count) {
    const tally = [...outcomes].sort().map(([kind, times]) => `${kind} ${times}`);
    console.log(
      `${done} mutants in ${Math.round((performance.now() - started) / 1000)} s: ${tally.join(', ')}`,
    );
  }
}

for (const [signature, times] of faults) console.log(`${times} × ${signature}`);
process.exitCode = faults.size > 0 ? 1 : 0;
