import type { Ground, Step, TeamCard, UnitCard } from '@fray/play';

/** A battle as it stands after one step. */
export interface Scene {
  ground: Ground | undefined;
  teams: TeamCard[];
  facts: string[];
  units: UnitCard[];
  /** By name: the life that the step gave or took. */
  lifeChanges: Map<string, number>;
  /** The latest unit to act. */
  lastActor: string | undefined;
}

/** What a part needs to move along a battle. */
export interface Seeking {
  steps: readonly Step[];
  position: number;
  onSeek(position: number): void;
}

export function sceneAt(steps: readonly Step[], position: number): Scene {
  const scene: Scene = {
    ground: undefined,
    teams: [],
    facts: [],
    units: [],
    lifeChanges: new Map(),
    lastActor: undefined,
  };
  let before: UnitCard[] = [];
  for (const [at, step] of steps.slice(0, position + 1).entries()) {
    if (at === position && step.opens === undefined) before = [...scene.units];
    if (step.ground !== undefined) scene.ground = step.ground ?? undefined;
    scene.teams = step.teams ?? scene.teams;
    scene.facts = step.facts ?? scene.facts;
    scene.lastActor = step.actor ?? scene.lastActor;
    scene.units.length = step.unitCount;
    for (const [place, card] of step.units) scene.units[place] = card;
  }
  const lives = new Map(before.map(({ name, life }) => [name, life?.value]));
  for (const { name, life } of scene.units) {
    const was = lives.get(name);
    if (life && was !== undefined && was !== life.value) scene.lifeChanges.set(name, life.value - was);
  }
  return scene;
}

/** Enough digits for a life bar. */
export function brief(value: number): string {
  return String(Number(value.toFixed(2)));
}

export function shareOfLife({ life }: UnitCard): number {
  return life && life.max > 0 ? Math.max(0, Math.min(1, life.value / life.max)) : 0;
}
