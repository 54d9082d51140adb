import { InputError, programOf } from '@fray/game';
import type { ChosenBattle } from '../chosen-battle.ts';
import { verdictLines } from '../log/ending.ts';
import { logLine, type LogLine } from '../log/line.ts';
import { titleParts, traceBattle } from '../replay/tell-battle.ts';
import { Recorder } from './recorder.ts';
import type { Recording } from './recording.ts';

/** A rule that fails ends the recording, so that the way there can be watched. */
export function recordingOf(chosen: ChosenBattle, explain = false): Recording {
  const recorder = new Recorder(programOf(chosen.game).sources, explain);
  const title = titleParts(chosen).join(' · ');
  try {
    const { ending, view } = traceBattle(chosen, explain, (event, view) => recorder.hear(event, view));
    return { title, steps: recorder.take(view, verdictLines(ending)) };
  } catch (error) {
    return { title, steps: recorder.take(undefined, failureLines(error)) };
  }
}

export function failureLines(error: unknown): LogLine[] {
  if (!(error instanceof InputError)) throw error;
  return error.problems.map(({ message, file, line }) =>
    logLine(`A rule fails: ${message}${line ? ` (${file}, line ${line})` : ''}`, 'death'),
  );
}
