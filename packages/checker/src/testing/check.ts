import { renderDiagnostic } from '@fray/parser';
import { type Checked, type CheckOptions, checkProgram } from '../check-program.ts';
import { memoryFiles } from '../files/files.ts';
import type { Program } from '../program/index.ts';

/** A small game for mistakes to be made in. */
export const GAME = `enum Element { fire, water, grass }
param bonus = 2
hit { var kind = fire }
team { stat gold = 0 }
event provoked(by: Creature)
class Creature {
  life health = 10
  stat power = 3
  stat resist[Element] = 1
  var rage = 0
  formula swing = d6
  label home
  slot hand
  fn twice(n: number) = 2 * n
  action strike(foe in enemies) { damage(foe, power) }
}
class Caster: Creature { pool mana = 5 }
class Beast: Creature { stat fangs }
status Poison(strength: number) { lasts 2 turns }
status Tamed for Beast {}
item Club for Creature { takes hand; modify { power += 1 } }
job Guard for Creature { primary power }
unit Wolf: Beast { fangs = 2 }
table Moves { force: number; row Bite { force = 3 } }
table Chart[Element][Element] = 1
task Climb {}
`;

export function check(main: string, others: Record<string, string> = {}, options?: CheckOptions): Checked {
  return checkProgram('main.fray', memoryFiles({ 'main.fray': main, 'game.fray': GAME, ...others }), options);
}

/** All that is said of a file, as a terminal shows it. */
export function messages(main: string, others?: Record<string, string>): string {
  const { diagnostics, sources } = check(main, others);
  return diagnostics.map((each) => renderDiagnostic(each, sources)).join('\n');
}

export function checked(main: string): Program {
  const { program, diagnostics } = check(main);
  if (!program || diagnostics.length > 0) throw new Error(messages(main));
  return program;
}

export function inGame(declarations: string): string {
  return `use "game.fray"\n${declarations}\n`;
}

/** Statements in an action of a class of the game, which has a `foe`. */
export function inAction(statements: string): string {
  return inGame(`class Hero: Creature { action act(foe in enemies) {\n${statements}\n} }`);
}

/** What is said of each source, each of which must draw exactly one diagnostic. */
export function oneMessageEach(sources: string[], wrap: (source: string) => string): string {
  const faults = sources.map(wrap).filter((source) => check(source).diagnostics.length !== 1);
  if (faults.length > 0) throw new Error(faults.map((each) => `${each}${messages(each)}`).join('\n\n'));
  return sources.map((source) => messages(wrap(source))).join('\n\n');
}
