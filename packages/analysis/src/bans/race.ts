import { required } from '@fray/abi';
import { InputError } from '@fray/game';
import { alphaPerLook, pairedRateDifference, type Interval } from '@fray/stats';
import { groupsOf } from '@fray/tables';
import type { Candidate } from './candidates.ts';

/** Whether the team won each of battles `skip + 1` to `skip + battles`, with a ban or with none. */
export type PlayWins = (
  candidate: Candidate | undefined,
  skip: number,
  battles: number,
) => Promise<Uint8Array>;

/** One ban's battles so far, against the same battles without it. */
export interface Trialist {
  candidate: Candidate;
  battles: number;
  wins: number;
  /** The battles that only the ban lost, and those that only it won. */
  lost: number;
  gained: number;
}

/** One that cannot be the best of its kind is left once it is known to this share of its own worth. */
const ROUGHLY = 1 / 3;

const STRETCH = 2 ** 20;

export function kindOfBan({ among, decision }: Pick<Candidate, 'among' | 'decision'>): string {
  return JSON.stringify([among, decision]);
}

export function worthOf({ lost, gained, battles }: Trialist, alpha: number): Interval {
  return pairedRateDifference(lost, gained, battles, alpha);
}

export function stillRunning(field: readonly Trialist[], alpha: number, precision: number): Trialist[] {
  return [...groupsOf(field, ({ candidate }) => kindOfBan(candidate)).values()].flatMap((rivals) => {
    const worths = rivals.map((trialist) => worthOf(trialist, alpha));
    return rivals.filter((_, at) => {
      const { value, low, high } = required(worths[at]);
      const reach = (high - low) / 2;
      const others = worths.toSpliced(at, 1);
      const isPlaced = others.some((other) => other.low > high) || others.every((other) => other.high < low);
      return reach > precision && !(isPlaced && reach <= ROUGHLY * Math.abs(value));
    });
  });
}

/** Plays every ban to the first look, and to each later one only those whose worth is still in doubt. */
export async function race(
  candidates: readonly Candidate[],
  play: PlayWins,
  { looks, precision }: { looks: readonly number[]; precision: number },
  onFailure: (candidate: Candidate, error: InputError) => void,
): Promise<Trialist[]> {
  const field = new Set(
    candidates.map((candidate): Trialist => ({ candidate, battles: 0, wins: 0, lost: 0, gained: 0 })),
  );
  let [running, played] = [[...field], 0];
  for (const look of looks) {
    // A stretch at a time, so that memory does not grow with the battles.
    for (; played < look && running.length > 0; played += Math.min(STRETCH, look - played)) {
      const count = Math.min(STRETCH, look - played);
      const usual = await play(undefined, played, count);
      for (const trialist of running) {
        try {
          addBattles(trialist, usual, await play(trialist.candidate, played, count));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          field.delete(trialist);
          onFailure(trialist.candidate, error);
        }
      }
      running = running.filter((trialist) => field.has(trialist));
    }
    running = stillRunning([...field], alphaPerLook(looks.length), precision).filter(
      ({ battles }) => battles === look,
    );
  }
  return [...field];
}

function addBattles(trialist: Trialist, usual: Uint8Array, banned: Uint8Array): void {
  trialist.battles += usual.length;
  usual.forEach((hasWon, at) => {
    trialist.wins += hasWon;
    if (hasWon !== banned[at]) trialist[hasWon ? 'lost' : 'gained']++;
  });
}
