import { counted } from '@fray/abi';
import { variantCount } from '@fray/engine';
import { inputError, selectScenario, titleOf } from '@fray/game';
import {
  chooseBattle,
  findShowing,
  recordingOf,
  searchedRuns,
  takeOver,
  type ChosenBattle,
  type HandPlay,
  type Recording,
  type Takeover,
} from '@fray/play';
import type { Sighting } from '@fray/tables';
import type { Desk, Job, Subject } from '../desk.ts';

/** One battle of a run. Its variant counts from 1. */
export interface Place {
  variant: number;
  battle: number;
  seed?: number | undefined;
}

export interface Watched extends Recording {
  place: Place;
  variantCount: number;
  /** The titles of the first variants. */
  variants: string[];
}

const MOST_LISTED = 500;

function chosenAt(desk: Desk, subject: Subject, place: Place, decisions: 'tactics' | 'caller'): ChosenBattle {
  return chooseBattle(desk.turned(subject), { ...place, scenario: subject.scenario }, decisions);
}

export function watch({ desk }: Job, subject: Subject, place: Place, explain: boolean): Watched {
  const chosen = chosenAt(desk, subject, place, 'tactics');
  const count = variantCount(chosen.build);
  const variants = Array.from({ length: Math.min(count, MOST_LISTED) }, (_, at) => titleOf(chosen.build, at));
  return { ...recordingOf(chosen, explain), place, variantCount: count, variants };
}

export async function find(
  { desk, signal }: Job,
  subject: Subject,
  { sought, variant, seed }: Sighting,
  from: number,
): Promise<Place & { moment?: number }> {
  const game = desk.turned(subject);
  const { scenario } = subject;
  const found = await findShowing(game, sought, { scenario, variant, seed, from, signal });
  if (found) return found;
  const searched = counted(searchedRuns(selectScenario(game, scenario)), 'battle');
  throw inputError(
    from > 1
      ? `no later one of the run's ${searched} shows that`
      : `none of the run's ${searched} shows that`,
  );
}

export type Played = ReturnType<HandPlay['advance']> & {
  moves: readonly string[];
  /** Whether the steps are all from the start, and not only those that followed the last move. */
  isWhole: boolean;
};

/** The battle that is being played by hand, so that its next move costs only itself. */
let current: { desk: Desk; key: string; play: HandPlay } | undefined;

/** Plays up to the takeover's last move, and then `move` if there is one. */
export function play(
  { desk }: Job,
  subject: Subject,
  place: Place,
  takeover: Takeover,
  move?: number,
): Played {
  const keyOf = (moves: readonly string[]): string =>
    JSON.stringify([
      subject.file,
      subject.scenario,
      [...subject.turns],
      place,
      takeover.team,
      takeover.heard,
      moves,
    ]);
  const going =
    move !== undefined && current?.desk === desk && current.key === keyOf(takeover.moves)
      ? current.play
      : undefined;
  const own = going ?? takeOver(chosenAt(desk, subject, place, 'caller'), takeover);
  const played = own.advance(move);
  current = { desk, key: keyOf(own.moves), play: own };
  return { ...played, moves: own.moves, isWhole: !going };
}

export function hint({ desk }: Job, subject: Subject, place: Place, takeover: Takeover): number {
  const own = takeOver(chosenAt(desk, subject, place, 'caller'), takeover);
  own.advance();
  return own.hint();
}
