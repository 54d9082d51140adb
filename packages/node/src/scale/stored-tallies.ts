import type { Build } from '@fray/abi';
import {
  axisValue,
  createSimulator,
  nameOfStage,
  RuleFailure,
  type Simulator,
  type StageTally,
} from '@fray/engine';
import { inputError } from '@fray/game';
import type { RunRequest, Tally } from '@fray/runner';

/** Of each scenario in a file, the first so many tallies have their extreme battles played again. */
const TALLIES_TRIED = 4;

/** Reads one scenario's tallies from a shard or checkpoint, which another Fray may have compiled differently. */
export class StoredTallies {
  /** Whether a battle that was played again ended otherwise than the file says. */
  playsOtherBattles = false;
  private readonly path: string;
  private readonly request: RunRequest;
  private leftToTry: number;
  private simulator: Simulator | undefined;

  /** `isInDoubt` if other code played the battles. */
  constructor(path: string, request: RunRequest, isInDoubt: boolean) {
    this.path = path;
    this.request = request;
    this.leftToTry = isInDoubt ? TALLIES_TRIED : 0;
  }

  /** The tally as this Fray would have counted it. */
  read(variant: number, tally: Tally): Tally {
    if (this.leftToTry-- > 0) this.playsOtherBattles ||= !this.replaysAlike(variant, tally);
    const { details } = tally;
    if (!this.request.details || !details?.stages.length) return tally;
    const stages = renumbered(details.stages, this.request.build, variant);
    if (!stages) throw inputError(`${this.path} has results for a stage that this run does not have`);
    return { ...tally, details: { ...details, stages } };
  }

  /** A tally knows which battles were the shortest and longest, and which gave each measure's extremes. */
  private replaysAlike(variant: number, { rounds, measures }: Tally): boolean {
    const { build, seed } = this.request;
    const simulator = (this.simulator ??= createSimulator(build));
    const gives = (battle: number, column: number, stored: number): boolean => {
      const batch = simulator.run({ variant, seed, first: battle, count: 1 });
      const [value = NaN] = [batch.rounds, ...batch.measures][column] ?? [];
      simulator.takeTallies();
      return Math.abs(value - stored) <= 1e-9 * Math.abs(stored);
    };
    try {
      return [rounds, ...measures.slice(0, build.catalogue.measures.length)].every(
        ({ count, min, minBattle, max, maxBattle }, column) =>
          count === 0 || (gives(minBattle, column, min) && gives(maxBattle, column, max)),
      );
    } catch (error) {
      if (error instanceof RuleFailure) return false;
      throw error;
    }
  }
}

function keyOf({ mission, kind, name }: Pick<StageTally, 'mission' | 'kind' | 'name'>): string {
  return JSON.stringify([mission, kind, name]);
}

/** Stages and levels are numbered by the compiler, so each is found again by name, and namesakes by their order. */
function renumbered(stored: StageTally[], build: Build, variant: number): StageTally[] | undefined {
  const places = new Map<string, Pick<StageTally, 'position' | 'level'>[]>();
  build.stages.forEach((entry, position) => {
    if (entry.goesByName) return;
    const level = typeof entry.level === 'number' ? entry.level : axisValue(build, entry.level.axis, variant);
    const key = keyOf({ ...entry, name: nameOfStage(build, position + 1, level) });
    places.set(key, [...(places.get(key) ?? []), { position, level: level > 0 ? level - 1 : undefined }]);
  });
  const stages = [];
  for (const stage of stored.toSorted((a, b) => a.position - b.position)) {
    const place = stage.goesByName ? {} : places.get(keyOf(stage))?.shift();
    if (!place) return undefined;
    stages.push({ ...stage, ...place });
  }
  return stages;
}
