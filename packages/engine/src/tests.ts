import { counted } from '@fray/abi';
import type { Build, Code, Diagnostic, NoteLayout } from '@fray/abi';
import { Fault } from './failures.ts';
import { Machine, widening } from './machine.ts';
import { readNote } from './notes.ts';

/** `failed` is an assert or the scripted rolls; `error` is a rule that went wrong. */
export type TestResult = { kind: 'passed' } | { kind: 'failed' | 'error'; diagnostic: Diagnostic };

export function runTest(build: Build): TestResult {
  return widening(build, (code) => runTestOn(build, code));
}

function runTestOn(build: Build, code: Code): TestResult {
  const rolls = build.rolls ?? [];
  let used = 0;
  const roll = (low: number, high: number, site: number): number => {
    const [scripted, span] = [rolls[used++], build.sites[site]?.span];
    const fail = (message: string, place: Diagnostic['span']): never => {
      throw new Fault(
        {
          severity: 'error',
          message,
          span: place,
          related: span ? [{ span, label: `this rolls ${low}..${high}` }] : [],
        },
        true,
      );
    };
    if (!scripted)
      return fail(
        `the test scripts ${counted(rolls.length, 'roll')}, but the rules roll again`,
        rolls.at(-1)?.span,
      );
    const fits = Number.isInteger(scripted.value) && scripted.value >= low && scripted.value <= high;
    return fits
      ? scripted.value
      : fail(
          `scripted roll ${used} is ${scripted.value}, which a roll of ${low}..${high} cannot give`,
          scripted.span,
        );
  };
  let related: Diagnostic['related'];
  let reason = '';
  const onNote = (layout: NoteLayout, numbers: number[]): void => {
    const note = readNote(machine, layout, numbers);
    if (note.kind === 'reason') reason = note.parts.join('');
    if (note.kind === 'not-performed')
      related = [{ span: note.span, label: 'this was not legal, so it did nothing' }];
  };
  const machine = new Machine(build, { code, onNote, imports: { roll } });
  try {
    machine.exports.test(build.seed, build.testPosition ?? 0);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const diagnostic = { related, ...error.diagnostic, message: reason + error.diagnostic.message };
    return { kind: error.isAssertion ? 'failed' : 'error', diagnostic };
  }
  const unused = rolls[used];
  if (!unused) return { kind: 'passed' };
  const message = `the test scripts ${counted(rolls.length, 'roll')}, but the rules made only ${used}`;
  return {
    kind: 'failed',
    diagnostic: { severity: 'error', message, span: unused.span, label: 'the first that was not used' },
  };
}
