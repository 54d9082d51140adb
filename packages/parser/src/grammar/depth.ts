import { maxNesting, maxTreeDepth } from '../limits.ts';
import { Abandoned, isRecording, peek, reading, reportAndGoOn } from './cursor.ts';

/**
 * Starts a subtree, and returns what `ascend` needs. These are paired calls rather than one that takes
 * a callback, because the frames would count against the stack at every level.
 */
export function descend(nests: boolean): number {
  if (isRecording()) return 0;
  const { height } = reading;
  reading.height = 0;
  if (nests && ++reading.nesting > maxNesting) {
    abandon(`this is nested more than ${maxNesting} deep`, 'move the inner part to a function of its own');
  }
  if (!nests && ++reading.descent > maxTreeDepth) tooLong();
  return height;
}

export function ascend(nests: boolean, heightBeside: number): void {
  if (isRecording()) return;
  if (nests) reading.nesting -= 1;
  else reading.descent -= 1;
  reading.height = Math.max(reading.height, heightBeside);
}

/** One more node now stands above everything read since `descend`. */
export function deepen(): void {
  if (!isRecording() && ++reading.height > maxTreeDepth) tooLong();
}

function tooLong(): never {
  return abandon(
    `this chain is more than ${maxTreeDepth} steps long`,
    'split it up with `let`, or use a list, a `match` or a table',
  );
}

function abandon(message: string, hint: string): never {
  reportAndGoOn(peek(0), { message, hint });
  throw new Abandoned();
}
