import type { Program } from './program/program.ts';
import type { TrialOptions } from './scenarios/trials.ts';

const checkedWith = new WeakMap<Program, TrialOptions>();

export function noteOrigin(program: Program, { overrides, condition }: TrialOptions): void {
  checkedWith.set(program, { overrides: overrides?.slice(), condition });
}

/** All that a program follows from. There is no answer for a copy, which may have been changed. */
export function originOf(program: Program): (string | Uint8Array)[] | undefined {
  const { file, sources, workbooks } = program;
  const options = checkedWith.get(program);
  return options && [JSON.stringify([file, options, sources.size]), ...[...sources, ...workbooks].flat()];
}
