import type { Option } from './dice.ts';
import type { Scope } from './game.ts';
import { block } from './layout.ts';

export const GROUND = block(
  'table Ground',
  'toll: number?',
  'row Plain { toll = 1 }',
  'row Marsh { toll = 2.5 }',
  'row River { toll = none }',
);

function cost({ dice, me }: Scope): string {
  return `t => ${dice.pick('t.terrain.toll', 'if t.free then t.terrain.toll else none', `1 + ${me}.danger[t]`, 't.neighbours.count() mod 3')}`;
}

function hasTerrain({ has }: Scope): boolean {
  return has.terrain && has.tiles;
}

export function terrainNumbers(s: Scope): Option[] {
  const { dice, me, other } = s;
  if (!hasTerrain(s)) return [];
  return [
    () =>
      dice.pick(
        `(path_cost(${me}, ${other}, ${cost(s)}) ?? 9)`,
        `path(${me}, ${other}.tile, ${cost(s)}).sum(p => p.y)`,
        `reachable(${other}, 3, ${cost(s)}).count()`,
      ),
    dice.pick(
      `gap(${me}, ${other})`,
      `tiles_between(${me}, ${other}).count(p => p.free)`,
      `${me}.danger[${other}.tile]`,
      `${other}.tile.neighbours.count(p => p.free)`,
      'tiles.count(p => p.terrain == Marsh)',
    ),
  ];
}

export function terrainEffects(s: Scope): Option[] {
  const { dice, me, other } = s;
  if (!hasTerrain(s)) return [];
  const name = dice.name();
  const goal = dice.pick(
    `reachable(${me}, 2, ${cost(s)}).random()`,
    `path(${me}, ${other}, ${cost(s)}).first()`,
  );
  return [
    block(`if let ${name} = ${goal}`, `move(${me}, ${name})`),
    dice.pick(
      `${other}.tile.terrain = ${dice.pick('Marsh', 'River', 'Plain')}`,
      `${me}.danger[${other}.tile] += 1`,
    ),
  ];
}
