import type { Option } from './dice.ts';
import { element, fighters, number, statusName } from './expressions.ts';
import type { Scope } from './game.ts';
import { block, lines } from './layout.ts';
import { listEffects } from './lists.ts';
import { pieceEffects } from './pieces.ts';
import { stackEffects } from './stacks.ts';
import { terrainEffects } from './terrain.ts';

/** Reactions and extra turns set one another off, so each spends from a store that soon runs out. */
export function fuelled(...body: string[]): string {
  return block('if fuel > 0', 'fuel -= 1', ...body);
}

function hit(s: Scope): string {
  const { dice, has, me, other } = s;
  const source = has.sources
    ? dice.perhaps(50, `, source: ${dice.pick(other, me, `${me}.rival`, 'none')}`)
    : '';
  const kind = has.tables ? dice.perhaps(40, () => `, kind: ${element(s)}`) : '';
  return dice.pick(
    () => `damage(${other}, ${number(s)}${kind}${source})`,
    () => `damage(${other}, ${dice.pick('d6', '2d6', '99')}${kind}${source})`,
    () => `${me}.mark = damage(${other}, d6${source})`,
    () => `heal(${dice.pick(me, other)}, ${dice.pick('3', () => `${number(s)} / 4`)}${source})`,
  );
}

function assignment(s: Scope): string {
  const { dice, has, me, other } = s;
  return dice.pick(
    () => `${other}.mark = ${number(s)} mod 20`,
    () => `${other}.focus ${dice.pick('+=', '-=')} ${number(s)}`,
    () => `${other}.hp ${dice.pick('-= 1', '-= d6', '= 0', '+= 4', '*= 2', '/= 2')}`,
    () => `heat = floor(${number(s)}) mod 7`,
    () => dice.pick(`${me}.hoard *= 40`, `${other}.power += 1`, `${other}.hidden = not ${other}.hidden`),
    () => `${me}.rival = ${dice.pick(other, 'none', `${other}.rival`)}`,
    has.teamFields && `${me}.team.${dice.pick('gold += 1', 'morale -= 1')}`,
    has.tables && (() => dice.pick(`${other}.resist[${element(s)}] += 1`, `${me}.spent[Jab] = 0`)),
  );
}

function status(s: Scope): string {
  const { dice, has, other } = s;
  return dice.pick(
    `apply(${other}, Daze)`,
    `apply(${other}, Burn${dice.pick('', '(d4)')})`,
    `apply(${other}, Ward)`,
    `apply(${other}, Ward)`,
    () => `clear(${other}, ${statusName(s)})`,
    has.tables && `apply(${other}, Jab.leaves)`,
  );
}

function arrival(s: Scope, call: string): string {
  return block(
    `if units.count() + fallen.count() < 7 and fuel > 0`,
    'fuel -= 1',
    s.dice.pick(call, `${s.me}.rival = ${call} as Fighter`),
  );
}

function extraTurn(s: Scope): string {
  const { dice, me, other } = s;
  const [who, choice] = [dice.pick(me, other), dice.name()];
  return fuelled(
    dice.pick(
      `turn(${who})`,
      `turn(${who})`,
      `perform ${me}.${dice.pick('poke', 'ploy')}(${other})`,
      block(`if let ${choice} = decide(${who})`, `perform ${choice}`),
    ),
  );
}

function step(s: Scope): string {
  const { dice, me, other } = s;
  const name = dice.name();
  return dice.pick(
    block(
      `if let ${name} = ${dice.pick('toward', 'route')}(${me}, ${other})`,
      `move(${me}, ${me}.tile.next(${name}))`,
    ),
    block(`if let ${name} = directions.random()`, `move(${other}, ${other}.tile.next(${name}))`),
    block(
      `for ${name} in tiles_within(${me}, 1.5)`,
      block(`if let near${name} = ${name}.unit`, `damage(near${name}, 1)`),
    ),
    `move(${me}, ${dice.pick(`${other}.tile`, 'tile_at(d4, 1)')})`,
    lines(block(`if let ${name} = ${me}.post`, `move(${other}, ${name})`), `${me}.post = ${me}.tile`),
  );
}

/** What can be done to any unit, even one with no life. */
function onAnyUnit(s: Scope): string {
  const { dice, has } = s;
  const name = dice.name();
  return block(
    `if let ${name} = units.random()`,
    dice.pick(
      `damage(${name}, 3)`,
      `heal(${name}, 3)`,
      has.statuses && `apply(${name}, ${statusName(s)})`,
      has.removal && `remove(${name})`,
      has.bench && `${name}.benched = true`,
    ),
  );
}

/** One thing that changes the battle. */
export function effect(s: Scope): string {
  const { dice, has, me, other } = s;
  const [who, name] = [dice.pick(me, other), dice.name()];
  const further = [
    ...listEffects(s),
    ...pieceEffects(s),
    ...terrainEffects(s),
    ...stackEffects(s),
    has.sharedPolicies && `${who}.mark = offer(${who}.team) ?? 0`,
    has.objectives && block('if chance(25%)', `${dice.pick('lose', 'lose', 'win')}(${who}.team)`),
  ];
  if (further.some(Boolean) && dice.percent(40)) return dice.pick(...further);
  const eachOf = (list: string, line: string): string => block(`for ${name} in ${fighters(s, list)}`, line);
  const newcomer = dice.pick('Imp', 'Imp', 'A', has.lifeless && 'Totem');
  const options: Option[] = [
    () => hit(s),
    !has.tangles && (() => hit(s)),
    () => assignment(s),
    has.statuses && (() => status(s)),
    has.statuses && (() => status({ ...s, other: who })),
    has.maxima && `${who}.${dice.pick('hp', 'hp', 'focus')}.max ${dice.pick('-= 4', '+= 3', '= 0', '= 5')}`,
    has.items && `${dice.pick('equip', 'equip', 'unequip')}(${who}, ${dice.pick('Axe', 'Ring', 'Charm')})`,
    has.jobs && `set_job(${who}, ${dice.pick('Monk', 'Thug', 'none')})`,
    has.spawns &&
      (() =>
        arrival(s, `spawn(${newcomer}, ${who}.team${has.tiles ? dice.perhaps(40, `, ${other}.tile`) : ''})`)),
    has.recruits &&
      (() => arrival(s, dice.pick(`recruit(${who}.team, ${newcomer})`, `replace(${who}, ${newcomer})`))),
    has.bench &&
      dice.pick(
        `${who}.benched = true`,
        eachOf(`${me}.team.bench`, `${name}.benched = false`),
        `${who}.benched = not ${who}.benched`,
      ),
    has.revival &&
      dice.pick(`revive(${who}, ${dice.pick('5', '99', '0')})`, eachOf('fallen', `revive(${name}, d6)`)),
    has.removal && `${dice.pick('remove', 'dismiss')}(${who})`,
    has.extraTurns && (() => extraTurn(s)),
    has.verdicts && block('if chance(25%)', dice.pick(`win(${who}.team)`, `win(${who}.team)`, 'draw()')),
    has.events && `emit ${other}.taunted(${me}, d4)`,
    has.records && (() => dice.pick(`record noted = ${number(s)}`, `say "{${me}} sees {${other}.hp}"`)),
    has.tiles && (() => step(s)),
    has.lifeless && (() => onAnyUnit(s)),
  ];
  return dice.pick(...options);
}
