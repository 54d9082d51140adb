import { entryOf, required } from '@fray/abi';
import type { Level } from '@fray/checker';
import { steps } from '../battle/board.ts';
import { isOnField } from '../battle/presence.ts';
import { levelId } from '../battle/stages.ts';
import { levelOf, numberOfTile, tileAt } from '../battle/tiles.ts';
import { forEachUnit } from '../battle/unit-lists.ts';
import type { Shown } from '../emit/context.ts';
import { gridsOf } from '../emit/grids.ts';
import { asNumber, asTemplate, asTile } from '../emit/notes.ts';
import { formatOf } from '../emit/representation.ts';
import { asKey } from '../figures/samples.ts';
import type { Value, Variable } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { isByTile } from '../lower/starting-values.ts';
import { readElement } from '../vars/many-values.ts';
import { fieldsOwnedBy } from '../vars/owners.ts';
import { see, seeColumns, seeValue, withSide, type Eye, type Words } from './features.ts';
import { woundsOf } from './records.ts';

/** Further off than this, where exactly a unit stands is not learnt. */
const FOES_IN_SIGHT = 10;
const ALLIES_IN_SIGHT = 3;
const WOUNDS_IN_SIGHT = 3;
const FAR = 60;
/** Of a larger side, only the first so many are looked at for danger. */
const MOST_WATCHED = 8;

/** A terrain with no more tiles than this on a level is a landmark there, such as a gate or a well. */
const LANDMARK_TILES = 3;

function seeLandmarks(eye: Eye, level: Level, tile: Value, who: Words): void {
  const { c } = eye;
  const tiles = new Map<number, number[]>();
  level.terrain?.forEach((id, at) => id && entryOf(tiles, id, () => []).push(at));
  for (const [id, places] of tiles) {
    if (places.length > LANDMARK_TILES) continue;
    const { name, span } = required(c.program.rules.terrain?.usual.of.members[id - 1]);
    const from = (at: number): Value =>
      c.keep(tileAt(c, v.number(at % level.width), v.number(Math.floor(at / level.width)), span));
    const away = c.keep(
      places.reduce((least, at) => v.min(least, v.convert(steps(c, from(at), tile), 'i32')), v.int(FAR)),
    );
    see(eye, [...who, `steps to ${name}`], away);
    c.when(v.le(away, FOES_IN_SIGHT), () => see(eye, [...who, `has ${name} at`, asNumber(away)], 1));
  }
}

function seeGround(eye: Eye, tile: Value, self: Value): void {
  const { c } = eye;
  const { records, stride } = gridsOf(c);
  const level = { format: formatOf(c, { kind: 'level' }), value: v.div(v.sub(levelOf(c), records), stride) };
  see(eye, ['on', level, asTile(tile)], 1);
  const who = asKey(c, self, { kind: 'unit', of: undefined });
  const cases = c.facts.levels
    .all()
    .map((each) => ({ values: [levelId(c, each)], body: () => seeLandmarks(eye, each, tile, [who]) }));
  c.switch(level.value, cases);
  for (const field of fieldsOwnedBy(c, 'rules').filter((each) => isByTile(each) && !each.hidden)) {
    const value = readElement(c, field, v.ZERO, numberOfTile(c, tile, field.span));
    seeValue(eye, [field.name], value, field.type);
    seeColumns(eye, [field.name], value, field.type);
  }
}

/** What a tile is like to stand on, and who is near it other than `self`. */
export function seeSurroundings(viewer: Eye, place: Value, unit: Value): void {
  const { c } = viewer;
  if (c.facts.levels.all().length === 0) return;
  c.invoke(
    'see_surroundings',
    { key: [viewer.label], outlined: true },
    [viewer.team, place, unit],
    (team, tile, self) => {
      const eye = { ...viewer, team };
      const cells = c.cells.unit;
      const [nearestFoe, nearestAlly] = [c.variable(v.int(FAR)), c.variable(v.int(FAR))];
      forEachUnit(c, 'living', undefined, (other) => {
        const there = c.load(cells.tile, other);
        c.when(v.and(v.ne(there, 0), v.ne(other, self)), () => {
          const away = c.keep(v.convert(steps(c, there, tile), 'i32'));
          const note = (nearest: Variable, within: number, who: string | Shown): void => {
            c.set(nearest, v.min(v.get(nearest), away));
            c.when(v.le(away, within), () => see(eye, [who, 'at', asNumber(away)], 1));
          };
          c.when(
            v.eq(c.load(cells.team, other), team),
            () => note(nearestAlly, ALLIES_IN_SIGHT, 'ally'),
            () => note(nearestFoe, FOES_IN_SIGHT, asTemplate(c.load(cells.template, other))),
          );
          c.when(v.le(away, WOUNDS_IN_SIGHT), () =>
            see(withSide(eye, c.load(cells.team, other)), ['wounds at', asNumber(away)], woundsOf(c, other)),
          );
        });
      });
      for (const [who, nearest] of [
        ['foe', nearestFoe],
        ['ally', nearestAlly],
      ] as const)
        c.when(v.lt(v.get(nearest), FAR), () => see(eye, [`steps to the nearest ${who}`], v.get(nearest)));
      see(eye, ['nearest foe at', asNumber(v.min(v.get(nearestFoe), FOES_IN_SIGHT + 1))], 1);
      seeGround(eye, tile, self);
    },
  );
}

/** How near the foes are to each of the side's units. Without it, a unit left in harm's way is forgotten once its turn is over. */
export function seeDanger(eye: Eye): void {
  const { c, team } = eye;
  if (c.facts.levels.all().length === 0) return;
  const cells = c.cells.unit;
  const forEachPlaced = (isWanted: (its: Value) => Value, visit: (unit: Value, tile: Value) => void): void =>
    forEachUnit(c, 'living', undefined, (unit) => {
      const tile = c.load(cells.tile, unit);
      c.when(v.and(v.ne(tile, 0), isWanted(c.load(cells.team, unit))), () => visit(unit, tile));
    });
  const watched = c.variable(v.ZERO);
  forEachPlaced(
    (its) => v.and(v.eq(its, team), v.lt(v.get(watched), MOST_WATCHED)),
    (unit, tile) => {
      const [who, wounds] = [asTemplate(c.load(cells.template, unit)), woundsOf(c, unit)];
      c.set(watched, v.add(v.get(watched), 1));
      forEachPlaced(
        (its) => v.ne(its, team),
        (_, there) => {
          const away = c.keep(v.convert(steps(c, there, tile), 'i32'));
          c.when(v.le(away, FOES_IN_SIGHT), () => {
            see(eye, [who, 'has a foe at', asNumber(away)], 1);
            see(eye, ['wounds with a foe at', asNumber(away)], wounds);
          });
        },
      );
    },
  );
}

export function seeAround(eye: Eye, unit: Value): void {
  const { c } = eye;
  const tile = c.load(c.cells.unit.tile, unit);
  c.when(v.and(v.ne(tile, 0), isOnField(c, unit)), () => seeSurroundings(eye, tile, unit));
}
