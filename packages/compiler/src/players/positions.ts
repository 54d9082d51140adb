import { fieldsOf, type Field } from '@fray/checker';
import { Context } from '../emit/context.ts';
import { cellOf } from '../emit/field-cells.ts';
import { asNumber } from '../emit/notes.ts';
import { inner } from '../emit/representation.ts';
import { anyUnit } from '../emit/scope.ts';
import { hasClassThat, positionOfTeam } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell, STATE } from '../layout/cells.ts';
import { isJourney } from '../plan.ts';
import { fieldsOwnedBy, forEachRecord } from '../vars/owners.ts';
import { seatOf, see, seeValue, withSide, type Eye } from './features.ts';
import type { Menu } from './menu.ts';
import { isSeeable, seeField, seeUnit } from './records.ts';
import { seeAround, seeDanger } from './surroundings.ts';

// A position is told in parts, so that after an option has been tried only the parts that it changed are told again.

const RAW = looseCell('i64', 0, true);
/** What is being decided, and by whom. */
const QUESTION_PART = 0;

/** Whether some bytes of the state differ from those in a snapshot. */
function differs(c: Context, snapshot: Value, start: Value, size: number): Value {
  const shift = v.add(snapshot, c.map.snapshots.start - STATE);
  return c.invoke(
    'differs',
    { result: 'i32', outlined: true },
    [start, v.add(start, size), shift],
    (from, to, by) => {
      const result = c.variable(v.ZERO);
      c.count(from, to, 8, {}, (at, end) =>
        c.when(v.ne(c.load(RAW, at), c.load(RAW, v.add(at, by))), () => {
          c.set(result, 1);
          c.jump(end);
        }),
      );
      return c.read(result);
    },
  );
}

/** Whether its features can change while its own bytes stay as they are. */
function leadsElsewhere({ type, axes }: Field): boolean {
  return axes !== undefined || ['list', 'piece', 'unit'].includes(inner(type).kind);
}

function hasUnitChanged(c: Context, unit: Value, snapshot: Value): Value {
  const { firstItem, firstStatus } = c.cells.unit;
  const seatsBefore = c.load(c.cells.battle.unitCount, v.add(snapshot, c.map.snapshots.start - STATE));
  const isIndirect = hasClassThat(c, anyUnit(unit), leadsElsewhere, (of) =>
    fieldsOf(of).some((field) => isSeeable(field) && leadsElsewhere(field)),
  );
  const isDoubtful = [
    c.load(firstItem, unit),
    c.load(firstStatus, unit),
    v.ge(seatOf(c, unit), seatsBefore),
  ].reduce((any, each) => v.or(any, each), isIndirect);
  return c.either(
    isDoubtful,
    'i32',
    () => 1,
    () => differs(c, snapshot, unit, c.map.units.stride),
  );
}

/** With a snapshot, only what may differ from that. */
function seeParts(eye: Eye, snapshot: Value | undefined): void {
  const { c } = eye;
  const tell = (part: Value, hasChanged: (snapshot: Value) => Value, write: () => void): void =>
    c.when(snapshot ? hasChanged(snapshot) : v.TRUE, () => {
      c.host(eye.isExact ? 'markPart' : 'seePart', part);
      write();
    });
  const tellFields = (first: Value, fields: Field[], about: Eye, record: Value): void =>
    fields.forEach((field, at) => {
      const cell = cellOf(c, field);
      const isCompared = !leadsElsewhere(field) && cell.offset >= 0;
      const hasChanged = (before: Value): Value =>
        isCompared ? differs(c, before, v.add(record, cell.offset), 8 * cell.slots) : v.TRUE;
      tell(v.add(first, at), hasChanged, () => seeField(about, field, anyUnit(record), record));
    });

  const [ofRules, ofTeam] = [fieldsOwnedBy(c, 'rules'), fieldsOwnedBy(c, 'team')];
  const firstOfTeams = QUESTION_PART + 1 + ofRules.length;
  tellFields(v.int(QUESTION_PART + 1), ofRules, { ...eye, label: 'rules' }, v.ZERO);
  forEachRecord(c, 'team', (team) => {
    const first = c.keep(v.add(v.mul(positionOfTeam(c, team), ofTeam.length), firstOfTeams));
    tellFields(first, ofTeam, withSide({ ...eye, label: 'team' }, team), team);
  });
  forEachRecord(c, 'unit', (unit) =>
    tell(
      v.add(seatOf(c, unit), firstOfTeams + c.teamCount * ofTeam.length),
      (before) => hasUnitChanged(c, unit, before),
      () =>
        c.when(v.and(v.ne(c.load(c.cells.unit.team, unit), 0), c.load(c.cells.unit.alive, unit)), () =>
          seeUnit(eye, unit, true),
        ),
    ),
  );
}

function seeTime(eye: Eye): void {
  const { c } = eye;
  const { roundsBefore, battlesWon, phase } = c.cells.battle;
  const round = v.sub(c.load(c.cells.control.rounds), c.load(roundsBefore));
  // A root, so that one long stalemate does not dwarf the other rounds.
  c.when(c.load(phase), () => see(eye, ['root of the round'], v.sqrt(v.convert(v.max(round, 0), 'f64'))));
  if (!isJourney(c.plan.trial?.contest)) return;
  see(eye, ['battles won'], c.load(battlesWon));
  see(eye, ['battles won is', asNumber(v.min(c.load(battlesWon), 50))], 1);
}

export function seePosition(eye: Eye, { name, actor }: Menu): void {
  const { c, isExact } = eye;
  c.host(isExact ? 'markPart' : 'seePart', v.int(QUESTION_PART));
  see(eye, [`deciding ${name}`], 1);
  if (isExact) seeValue(eye, ['actor'], actor, { kind: 'unit', of: undefined });
  else {
    c.when(actor, () => {
      seeUnit({ ...eye, label: 'actor' }, actor, false);
      seeAround({ ...eye, label: 'actor' }, actor);
    });
  }
  c.invoke('see_position', { key: [isExact], outlined: true }, [eye.team], (team) => {
    if (!isExact) {
      seeTime({ ...eye, team });
      seeDanger({ ...eye, team });
    }
    seeParts({ ...eye, team }, undefined);
  });
}

export function seeChanges(eye: Eye, snapshot: Value): void {
  eye.c.invoke('see_changes', { outlined: true }, [eye.team, snapshot], (team, before) =>
    seeParts({ ...eye, team }, before),
  );
}
