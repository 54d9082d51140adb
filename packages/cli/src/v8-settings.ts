import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** These commands stream their results, so what they keep alive stays small however long they run. */
const streaming = ['run', 'test', 'merge', 'worker'];
/** These do little but read files. */
const reading = ['check', 'show', 'import'];
const settledMilliseconds = 300;
const heldGrowthPercent = 30;
/** V8 prints a complaint about a flag that it lacks, so each is given only to versions known to have it. */
const newestKnown = 13;
const version = Number.parseInt(process.versions.v8, 10);

/** Compiling is quicker on a heap that may grow. It never pauses, so a timer that fires on time shows that it is over. */
function onceSettled(act: () => void): void {
  const due = performance.now() + settledMilliseconds;
  const check = (): void => (performance.now() < due + settledMilliseconds ? act() : onceSettled(act));
  setTimeout(check, settledMilliseconds).unref();
}

function collect(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
  setFlagsFromString('--no-expose-gc');
}

/**
 * V8 would collect the whole heap once or twice before the first battle, and find little. It times each collection by
 * what the last one left, so a quick one now puts the next off until about 100 MB, the memory of the rules included.
 * The flags have to be back as they were for the command's bytecode to be taken.
 */
export function postponeCollection(): void {
  if (version !== 11) return;
  setFlagsFromString('--heap-growing-percent=3000');
  collect();
  setFlagsFromString('--heap-growing-percent=0');
}

function oldBytes(): number {
  return getHeapSpaceStatistics().find(({ space_name: name }) => name === 'old_space')?.space_used_size ?? 0;
}

/** Makes the postponed collection if dead rows begin to pile up. A run of few variants never needs it. */
function collectOnceGrown(): void {
  const limit = oldBytes() * (1 + heldGrowthPercent / 100);
  const watch = setInterval(() => {
    if (oldBytes() < limit) return;
    clearInterval(watch);
    collect();
  }, settledMilliseconds).unref();
}

/**
 * Suits V8 to a process whose heavy work is in WebAssembly. Results never depend on it. Once a flag has changed, Node
 * compiles its own modules afresh, so this comes after the command has loaded.
 */
export function tuneV8(command: string): void {
  if (version > newestKnown) return;
  // The first use of the clock loads several of them.
  performance.now();
  // The compiled rules say which of their branches are rare. Later versions listen unasked.
  if (version <= 12) setFlagsFromString('--experimental-wasm-branch-hinting');
  // As in later versions. Sooner, V8 optimises rules that a short run is done with, and the process waits for it to end.
  if (version === 11) setFlagsFromString('--wasm-tiering-budget=13000000');
  // While a large data file is read, V8 would let the heap grow fourfold before it collects.
  if (reading.includes(command)) setFlagsFromString('--heap-growing-percent=100');
  if (!streaming.includes(command)) return;
  // Optimising the code around the battles at the first sign of heat takes more from the cores than it gives back.
  if (version === 11) setFlagsFromString('--interrupt-budget=1000000');
  // Left alone, V8 lets dead rows pile up until a long run holds 60 MB more than a short one.
  const holdHeap = (): void =>
    setFlagsFromString(`--semi-space-growth-factor=1 --heap-growing-percent=${heldGrowthPercent}`);
  onceSettled(() => {
    holdHeap();
    // The tighter limit counts only from the next collection.
    if (version === 11) collectOnceGrown();
  });
  // Starting a thread undoes the first of the two.
  process.on('worker', (worker) => worker.once('online', holdHeap));
}
