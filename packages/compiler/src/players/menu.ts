import { required, WEIGHED, type NoteOf } from '@fray/abi';
import type { Expression } from '@fray/checker';
import { byChoice, takeChosen } from '../battle/choices.ts';
import { targetTexts } from '../battle/offers.ts';
import { Context, type Shown } from '../emit/context.ts';
import type { List } from '../emit/lists/list.ts';
import { at, lengthOf } from '../emit/lists/queries.ts';
import { asBool, asNumber, asTeam, asText, tell, whenExplaining } from '../emit/notes.ts';
import { elementOf, inner } from '../emit/representation.ts';
import { anyUnit, type Scope } from '../emit/scope.ts';
import { teamOf } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { see, type Eye } from './features.ts';
import { seeOption } from './records.ts';
import { seeAround, seeSurroundings } from './surroundings.ts';

/** The options of one decision, as an automatic player goes through them. One past the last of them is a pass. */
export interface Menu {
  team: Value;
  /** 0 for a pick. */
  actor: Value;
  /** What is being decided. */
  name: string;
  /** Without the pass. */
  count: Value;
  mayPass: boolean;
  /** Tells the features of an option. */
  see(eye: Eye, position: Value): void;
  /** Carries an option out. What a pick leads to is up to the rules that asked, so it has none. */
  take?(position: Value): void;
  /** Calls `say` with the words for an option. */
  word(position: Value, say: (option: string, targets: Shown<string>[]) => void): void;
}

export function answersOf({ count, mayPass }: Menu): Value {
  return v.add(count, Number(mayPass));
}

/** The choices that lie from `first` on. */
export function menuOfActions(c: Context, actor: Value, first: Value, count: Value, mayPass: boolean): Menu {
  const choiceAt = (position: Value): Value => c.keep(v.add(first, v.mul(position, c.map.choices.stride)));
  const team = c.keep(teamOf(c, anyUnit(actor)));
  return {
    team,
    actor,
    name: 'an action',
    count,
    mayPass,
    see: (eye, position) =>
      void c.invoke('see_choice', { outlined: true }, [eye.team, choiceAt(position)], (viewer, choice) =>
        byChoice(c, choice, ({ action }, targets) => {
          const about = { ...eye, team: viewer, label: action.name.name };
          see(about, [], 1);
          action.targets.forEach(({ local }, at) =>
            seeOption({ ...about, label: `${about.label} ${local.name}` }, required(targets[at]), local.type),
          );
        }),
      ),
    take: (position) => takeChosen(c, choiceAt(position)),
    word: (position, say) =>
      byChoice(c, choiceAt(position), ({ action }, targets) =>
        say(action.shown ?? action.name.name, targetTexts(c, action, targets)),
      ),
  };
}

export function menuOfPick(s: Scope, e: Expression & { kind: 'pick' }, team: Value, options: List): Menu {
  const { c } = s;
  const type = elementOf(e.options.type);
  const optionAt = (position: Value): Value => c.keep(at(s, options, position, e.span).value);
  return {
    team,
    actor: v.ZERO,
    name: e.name,
    count: c.keep(lengthOf(s, options)),
    mayPass: e.mayPass ?? false,
    see(eye, position) {
      const [about, option] = [{ ...eye, label: e.name }, optionAt(position)];
      const { kind } = inner(type);
      seeOption(about, option, type);
      if (kind === 'tile') c.when(option, () => seeSurroundings(about, option, v.ZERO));
      if (kind === 'unit') c.when(option, () => seeAround(about, option));
    },
    word: (position, say) => say(e.name, [asText(c, optionAt(position), type)]),
  };
}

/** For `replay --explain`. */
export function tellWeighed(c: Context, menu: Menu, player: NoteOf<'weighed'>['player'], taken: Value): void {
  whenExplaining(c, () => {
    const rank = c.variable(v.ZERO);
    c.loop({}, (end) => {
      const read = (column: number): Value => c.host('weighed', c.read(rank), v.int(column));
      const position = c.keep(v.convert(read(WEIGHED.position), 'i32'));
      c.jumpIf(v.lt(position, 0), end);
      const say = (option: string | undefined, targets: Shown<string>[]): void =>
        tell(c, 'weighed', {
          team: asTeam(menu.team),
          player,
          option,
          targets,
          worth: asNumber(read(WEIGHED.worth)),
          playouts: asNumber(read(WEIGHED.playouts)),
          taken: asBool(v.eq(position, taken)),
        });
      c.when(
        v.lt(position, menu.count),
        () => menu.word(position, say),
        () => say(undefined, []),
      );
      c.set(rank, v.add(v.get(rank), 1));
    });
  });
}
