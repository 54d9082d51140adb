import { effect, fuelled } from './effects.ts';
import { fighters, number, truth, unit, units } from './expressions.ts';
import { deeper, scopeOf, type Game, type Scope } from './game.ts';
import { block, lines } from './layout.ts';
import { listStatement } from './lists.ts';

export function statements(s: Scope): string {
  return lines(...s.dice.several(1, 2, () => statement({ ...s, mayChange: true })));
}

function statement(outer: Scope): string {
  const { dice, has, me, other } = outer;
  if (outer.room <= 0 || dice.percent(55)) return effect({ ...outer, room: Math.max(outer.room, 1) });
  const [s, name] = [deeper(outer), dice.name()];
  const body = (): string => statements(s);
  const bodyForName = (): string => statements({ ...s, other: name });
  const jump = (): string => block(`if ${truth({ ...s, other: name })}`, dice.pick('break', 'continue'));
  return dice.pick(
    () =>
      lines(
        block(`if ${truth(outer)}`, body()),
        dice.perhaps(50, () => block('else', body())),
      ),
    () => block(`for ${name} in ${units(outer)}`, dice.perhaps(50, jump), bodyForName()),
    () => block(`if let ${name} = ${unit(outer)}`, bodyForName()),
    () =>
      lines(
        `var ${name} = ${number(outer)}`,
        block(`if ${truth(s)}`, `${name} += 1`, statement(s)),
        `${me}.mark = ${name} mod 20`,
      ),
    () =>
      dice.pick(
        () => block(`repeat ${dice.below(3)}`, body()),
        () => lines(`var ${name} = 0`, block(`while ${name} < 2 and ${truth(s)}`, `${name} += 1`, body())),
      ),
    () =>
      dice.pick(
        () => block('randomly', block('1', body()), block('2', body())),
        () => block('randomly', block('30%', body()), block('else', body())),
        () => block(`match (${number(s)})`, block('0, 1 =>', body()), block('2..4 =>', body())),
      ),
    has.lists && (() => listStatement(s, statements)),
    has.lists && (() => listStatement(outer, (inner) => statements(deeper(inner)))),
    has.streams && (() => block(`with dice ${dice.pick('luck', 'loot')}`, body())),
    has.streams && (() => block('with dice luck', `damage(${other}, 2d6)`, body())),
    has.together && (() => block('together', body(), statement(s))),
    has.together && (() => block('together', `damage(${other}, 2d6)`, body())),
    has.extraTurns && (() => fuelled(block(`turn(${dice.pick(me, other)})`, body()))),
    has.teamFields &&
      (() => block(`if let ${name} = ${me}.team.pick(victim in ${fighters(s, 'units')})`, bodyForName())),
  );
}

/** Statements for a place that has no `self`. */
export function statementsOnAnyone(game: Game, list = 'units'): string {
  const { dice } = game;
  const s = scopeOf(game, dice.name(), dice.name());
  const anyone = (among: string): string => `${fighters(s, among)}.${dice.pick('random', 'first', 'last')}()`;
  return block(
    `if let ${s.me} = ${anyone(list)}`,
    block(`if let ${s.other} = ${anyone('units')}`, statements(deeper(s))),
  );
}
