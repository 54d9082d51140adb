import type { SuspensionLayout } from '@fray/abi';
import { Machine } from './machine.ts';

/** What a stopped battle holds beside its state. */
export type StopParts = { start: number; words: Int32Array }[];

export function saveStopParts(machine: Machine, { fixedParts, stacks }: SuspensionLayout): StopParts {
  const used = stacks.map(({ start, sizeAt }) => ({ start, end: start + machine.word(sizeAt) }));
  return [...fixedParts, ...used]
    .filter(({ start, end }) => start < end)
    .map(({ start, end }) => ({ start, words: machine.words.slice(start / 4, end / 4) }));
}

/** After the state, whose loading empties the stacks. */
export function loadStopParts(machine: Machine, parts: StopParts): void {
  for (const { start, words } of parts) machine.words.set(words, start / 4);
}
