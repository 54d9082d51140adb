import { createTracer, describeVariant, type BattleView, type Listener } from '@fray/engine';
import { explaining, programOf, titleOf } from '@fray/game';
import { endingOf, type ChosenBattle } from '../chosen-battle.ts';
import { endingLines, type Ending } from '../log/ending.ts';
import { logLine, type LogLine } from '../log/line.ts';
import { LOG_FORMAT_VERSION, stateRecord, type LogRecord } from '../log/records.ts';
import { createStory, type BoardFrequency } from '../log/story.ts';
import { recordOf } from './event-record.ts';
import type { Replay } from './replay-types.ts';

export function traceBattle(
  chosen: ChosenBattle,
  explain: boolean,
  listener: Listener,
): { ending: Ending; view: BattleView } {
  const { game, build, variant, seed, battle } = chosen;
  const result = explaining(
    game,
    () => createTracer(build).trace({ variant, seed, battle, explain }, listener),
    chosen,
  );
  return { ending: endingOf(chosen, result), view: result.view };
}

export function resultOf(
  chosen: ChosenBattle,
  { outcome, team, rounds, measures }: Ending,
): Omit<Replay, 'log' | 'events'> {
  const { scenario, build, variant, battle, seed } = chosen;
  const sampled = measures.flatMap(([name, value]): [string, number][] =>
    value === undefined ? [] : [[name, value]],
  );
  return {
    scenario: scenario.name,
    variant: titleOf(build, variant),
    battle,
    seed,
    outcome,
    winner: outcome === 'win' ? team : undefined,
    rounds,
    measures: new Map(sampled),
  };
}

export function titleParts({ scenario, build, variant, battle, seed }: ChosenBattle): string[] {
  const parts = [scenario.name, titleOf(build, variant), `battle ${battle}`, `seed ${seed}`];
  return parts.filter((part) => part !== '');
}

export function titleLine(chosen: ChosenBattle): LogLine {
  return logLine(titleParts(chosen).join(', '), 'heading');
}

/** Tells a battle as a story. If a rule fails, the lines that lead to it come before the error. */
export function tellBattle(
  chosen: ChosenBattle,
  style: { explain?: boolean; boards?: BoardFrequency },
  write: (line: LogLine) => void,
  listener?: Listener,
): Ending {
  const { sources, classes, team, rules } = programOf(chosen.game);
  const tellsShown = [...classes, team, rules].some(({ shown = [] }) => shown.length > 0);
  const story = createStory({ ...style, sources, tellsShown }, write);
  try {
    const { ending, view } = traceBattle(chosen, style.explain ?? false, (event, view) => {
      story.tell(event, view);
      listener?.(event, view);
    });
    story.finish(view);
    endingLines(ending, view).forEach((line) => write(line));
    return ending;
  } finally {
    story.flush();
  }
}

/** Tells a battle as records: a header with the format's version, the events, and the result. */
export function recordBattle(
  chosen: ChosenBattle,
  explain: boolean,
  write: (record: LogRecord) => void,
): void {
  const { game, scenario, build, variant, battle, seed } = chosen;
  const { teams } = describeVariant(build, variant);
  const place = { scenario: scenario.name, variant: titleOf(build, variant), battle, seed };
  write({ kind: 'header', format: 'fray-replay', version: LOG_FORMAT_VERSION, ...place, teams });
  const { ending, view } = traceBattle(chosen, explain, (event, view) => write(recordOf(game, event, view)));
  const { outcome, winner, rounds } = resultOf(chosen, ending);
  const measures = ending.measures.map(([name, value]) => ({ name, value: value ?? null }));
  write({ kind: 'result', outcome, winner: winner ?? null, rounds, measures, state: stateRecord(view) });
}
