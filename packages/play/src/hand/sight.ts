import type { BattleEvent, ShownView } from '@fray/abi';
import type { BattleView, Listener, TeamView, UnitView } from '@fray/engine';
import { unseen } from '../log/shown.ts';
import type { SecretRules } from './secret-rules.ts';

// A viewer is the position of a team. With none, only what every team may see is left.

export function viewFor(view: BattleView, viewer: number | undefined): BattleView {
  const seen = <Value extends ShownView>(values: Value[], isOwn: boolean): Value[] =>
    values.map((value) => (!value.hidden || (value.hidden === 'private' && isOwn) ? value : unseen(value)));
  const masked = <Owner extends UnitView | TeamView>(owner: Owner, team: number): Owner => ({
    ...owner,
    fields: seen(owner.fields, team === viewer),
    shown: seen(owner.shown, team === viewer),
  });
  return {
    ...view,
    units: () => view.units().map((unit) => masked(unit, unit.team)),
    teams: () => view.teams().map(masked),
    shown: () => seen(view.shown(), false),
  };
}

/** As much of an event as the viewer may know. */
function eventFor(
  event: BattleEvent,
  view: BattleView,
  viewer: number | undefined,
  secrets: SecretRules,
): BattleEvent | undefined {
  const isOwnTeam = (name: string): boolean => viewer !== undefined && view.teams()[viewer]?.name === name;
  const isOwn = (name: string): boolean => {
    const unit = view.units().find((each) => each.name === name);
    return unit ? unit.team === viewer : isOwnTeam(name);
  };
  switch (event.kind) {
    case 'change':
      return !event.hidden || (event.hidden === 'private' && isOwn(event.owner)) ? event : undefined;
    case 'roll':
    case 'chance':
    case 'branch':
      return secrets.isOpenRoll(event.span) ? event : undefined;
    case 'pick':
      if (!secrets.picks.has(event.name) || isOwnTeam(event.team)) return event;
      return { ...event, choice: '(unseen)', passed: false };
    case 'impossible':
      return isOwn(event.unit) ? event : undefined;
    case 'weighed':
    case 'record':
      return undefined;
    default:
      return event;
  }
}

/** Passes on to a listener only what the viewer may know. */
export function listenerFor(
  viewer: number | undefined,
  secrets: SecretRules | undefined,
  listener: Listener,
): Listener {
  if (!secrets) return listener;
  return (event, view) => {
    const known = eventFor(event, view, viewer, secrets);
    if (known) listener(known, viewFor(view, viewer));
  };
}
