import {
  MAX_STEP_NAMES,
  TIMEOUT,
  VISITORS_WIN,
  withCommas,
  type Build,
  type Note,
  type NoteOf,
  type Diagnostic,
} from '@fray/abi';
import { Fault } from './failures.ts';
import type { StageTally } from './results.ts';
import { axisValue } from './variants.ts';

/** Stages and levels are counted from 1, with 0 for none. */
export function nameOfStage(
  { stages, catalogue }: Build,
  stage: number,
  level: number,
  title: string[] = [],
): string {
  if (title.length > 0) return title.join('');
  const entry = stages[stage - 1];
  return (
    (entry && entry.kind !== 'level' ? entry.name : catalogue.levels[level - 1]?.name) ?? catalogue.scenario
  );
}

export function keyOfStage({
  goesByName,
  position,
  mission,
  kind,
  name,
}: Pick<StageTally, 'goesByName' | 'position' | 'mission' | 'kind' | 'name'>): string | number {
  return goesByName ? JSON.stringify([mission, kind, name]) : position;
}

/** The failure for names that would give the table of stages no end. */
export function tooManyStageNames(): Diagnostic {
  return {
    severity: 'error',
    message: `the steps of this mission have more than ${withCommas(MAX_STEP_NAMES)} names`,
    span: undefined,
    hint: 'each name after `as` is a row of the results: put fewer values in it',
  };
}

function increase<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** Counts how visitors fare at each level or mission step. */
export class StageCounter {
  private readonly counted = new Map<string | number, StageTally>();
  private readonly missions = new Set<string>();
  private current: StageTally | undefined;
  private lastKiller: string | undefined;

  constructor(private readonly build: Build) {}

  count(note: Note): void {
    if (!this.build.addresses.tallies) return;
    if (note.kind === 'mission') this.missions.add(note.mission);
    if (note.kind === 'stage') this.begin(note);
    const tally = this.current;
    if (!tally) return;
    if (note.kind === 'performer') increase(tally.performers, note.template);
    if (note.kind === 'fallen') {
      this.lastKiller = note.killer ?? '(rules)';
      const width = this.build.catalogue.levels[tally.level ?? -1]?.width;
      if (note.position && width) increase(tally.deaths, note.position.y * width + note.position.x);
    }
    if (note.kind !== 'stage-end') return;
    tally.rounds += note.rounds;
    this.current = undefined;
    if (note.outcome === VISITORS_WIN) tally.cleared++;
    else if (note.outcome === TIMEOUT) tally.timeouts++;
    else {
      tally.lost++;
      // With visitors still standing it was the rules that ended it, whoever fell before.
      const killer = note.standing > 0 ? undefined : this.lastKiller;
      increase(tally.causes, note.reason ?? killer ?? '(rules)');
    }
  }

  clear(): void {
    if (this.counted.size > 0) this.counted.clear();
    if (this.missions.size > 0) this.missions.clear();
    this.current = this.lastKiller = undefined;
  }

  /** With the stages that nobody reached, but not those of a mission that another variant plays. */
  tallies(variant: number): StageTally[] {
    const { build } = this;
    if (!build.addresses.tallies || build.stages.length + this.counted.size === 0) return [];
    const tallies = new Map(this.counted);
    build.stages.forEach(({ mission, level, goesByName, name }, at) => {
      const isPlayed =
        mission === undefined || build.catalogue.contest === 'train' || this.missions.has(mission);
      if (!isPlayed || (goesByName && !name)) return;
      const blank = this.blank(
        at + 1,
        typeof level === 'number' ? level : axisValue(build, level.axis, variant),
      );
      const known = tallies.get(keyOfStage(blank)) ?? blank;
      tallies.set(keyOfStage(blank), { ...known, position: Math.min(known.position, at) });
    });
    return [...tallies.values()].sort((a, b) => a.position - b.position);
  }

  private begin({ stage, level, title, depth }: NoteOf<'stage'>): void {
    const tally = this.counted.get(stage - 1) ?? this.find(this.blank(stage, level, title));
    if (depth !== undefined) tally.depth = Math.min(depth, tally.depth ?? depth);
    tally.reached++;
    this.current = tally;
    this.lastKiller = undefined;
  }

  private find(blank: StageTally): StageTally {
    const tally = this.counted.get(keyOfStage(blank)) ?? blank;
    if (this.counted.set(keyOfStage(blank), tally).size > MAX_STEP_NAMES + this.build.stages.length)
      throw new Fault(tooManyStageNames());
    tally.position = Math.min(tally.position, blank.position);
    if (tally.level !== blank.level) Object.assign(tally, { level: undefined, deaths: new Map() });
    return tally;
  }

  private blank(stage: number, level: number, title: string[] = []): StageTally {
    const { kind = 'level', mission, goesByName } = this.build.stages[stage - 1] ?? {};
    const name = nameOfStage(this.build, stage, level, title);
    const counts = { reached: 0, cleared: 0, lost: 0, timeouts: 0, rounds: 0 };
    const details = { performers: new Map(), causes: new Map(), deaths: new Map() };
    return {
      position: stage - 1,
      kind,
      name,
      mission,
      ...(goesByName && { goesByName }),
      level: level > 0 ? level - 1 : undefined,
      ...counts,
      ...details,
    };
  }
}
