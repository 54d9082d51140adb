import { counted, type BattleEvent, type Coordinates } from '@fray/abi';
import { positionOf, type Sources, type Span } from '@fray/parser';
import type { Tone } from './line.ts';
import { reasonText } from './reasons.ts';
import {
  actionTitle,
  amount,
  amountOf,
  causeTitle,
  duration,
  heading,
  percent,
  place,
  spoken,
} from './wording.ts';

type Of<Kind extends BattleEvent['kind']> = BattleEvent & { kind: Kind };
export type DiceEvent = Of<'roll' | 'chance' | 'branch'>;
export type ActionEvent = Of<'action'>;
export type ChangeEvent = Of<'change'>;

/** One move, or several in a row. */
export interface Walk {
  unit: string;
  from: Coordinates;
  to: Coordinates;
  moves: number;
  isHex: boolean;
}

export interface Sentence {
  text: string;
  tone: Tone;
}

/** The result alone, to stand beside what it decided. */
export function diceInBrief(event: DiceEvent): string {
  if (event.kind === 'roll') return `rolled ${amount(event.result)}`;
  if (event.kind === 'branch') return `a ${percent(event.probability)} outcome`;
  return `${percent(event.probability)} chance: ${event.result ? 'yes' : 'no'}`;
}

export function diceInFull(event: DiceEvent, sources: Sources): string {
  const where = `(${lineOf(event.span, sources)})`;
  if (event.kind === 'roll')
    return `roll ${amount(event.low)}..${amount(event.high)}: ${amount(event.result)} ${where}`;
  if (event.kind === 'branch')
    return `randomly: branch ${event.arm + 1}, at ${percent(event.probability)} ${where}`;
  return `chance of ${percent(event.probability)}: ${event.result ? 'yes' : 'no'} ${where}`;
}

function lineOf(span: Span, sources: Sources): string {
  const file = span.file.replace(/^.*[\\/]/s, '');
  const text = sources.get(span.file);
  return text === undefined ? file : `${file}:${positionOf(text, span.start).line}`;
}

function movePhrase({ from, to, moves, isHex }: Walk): string {
  const way = moves > 1 ? amountOf(moves, 'step') : heading(from, to, isHex);
  return `moves ${way ? `${way} ` : ''}to ${place(to)}`;
}

export function walkSentence(walk: Walk): string {
  return `${walk.unit} ${movePhrase(walk)}.`;
}

export function pickSentence({ team, name, choice, passed }: Of<'pick'>): string {
  return passed ? `${team} picks no ${spoken(name)}.` : `${team} picks ${spoken(name)}: ${choice}.`;
}

/** Units are acted on; other targets, such as a direction or a tile, qualify the action. */
export function actionSentence(event: ActionEvent, isUnit: (name: string) => boolean, move?: Walk): string {
  const units = event.targets.filter(isUnit).map((name) => (name === event.unit ? 'self' : name));
  const implied = move ? [heading(move.from, move.to, move.isHex), place(move.to)] : [];
  const others = event.targets.filter((name) => !isUnit(name) && !implied.includes(name));
  const how = others.map((name) => (name.startsWith('(') ? ` at ${name}` : ` (${name})`)).join('');
  const whom = units.length > 0 ? ` on ${units.join(' and ')}` : '';
  const what =
    actionTitle(event) === 'use' && others.length > 0 ? others.join(', ') : actionTitle(event) + how;
  return `${event.unit} uses ${what}${whom}${move ? ` and ${movePhrase(move)}` : ''}.`;
}

export function changePhrase({ field, from, to }: ChangeEvent): string {
  return `${spoken(field.replace(/^(.*)\.max$/, 'max $1'))} ${amount(from)} → ${amount(to)}`;
}

function hitSentence(event: Of<'damage' | 'heal'>, actor: string | undefined): Sentence {
  const { target, source, cause } = event;
  const plain = cause.kind === 'action' || cause.kind === 'class' || cause.kind === 'rules';
  const origin = plain
    ? source !== undefined && source !== actor && ` from ${source}`
    : ` from ${source === undefined || source === target ? '' : `${source}'s `}${cause.name}`;
  const from = origin || '';
  const life = `(${amount(event.life)}/${amount(event.maxLife)})`;
  if (event.kind === 'heal') {
    if (event.change === 0) return { text: `${target} regains nothing${from} ${life}.`, tone: 'plain' };
    return { text: `${target} regains ${amount(event.change)}${from} ${life}.`, tone: 'help' };
  }
  if (event.amount <= 0) return { text: `${target} takes no damage${from}.`, tone: 'plain' };
  return { text: `${target} takes ${amount(event.amount)} damage${from} ${life}.`, tone: 'harm' };
}

/** What an event that needs no context adds to the story, if anything. `actor` is the unit that is acting. */
export function sentenceFor(
  event: BattleEvent,
  actor: string | undefined,
  sources: Sources,
): Sentence | undefined {
  const told = (text: string, tone: Tone = 'plain'): Sentence => ({ text, tone });
  switch (event.kind) {
    case 'damage':
    case 'heal':
      return hitSentence(event, actor);
    case 'death':
      return told(
        `${event.unit} ${event.killer === undefined ? 'dies' : `is killed by ${event.killer}`}.`,
        'death',
      );
    case 'revive':
      return told(`${event.unit} is revived with ${amount(event.life)} life.`, 'help');
    case 'enter':
      if (event.how === 'lineup') return undefined;
      return told(`${event.unit} ${event.how === 'spawn' ? 'appears for' : 'joins'} ${event.team}.`);
    case 'remove':
      return told(`${event.unit} leaves.`);
    case 'bench':
      return told(`${event.unit} goes to the bench.`);
    case 'field':
      return told(`${event.unit} takes the field.`);
    case 'status': {
      const stacks = event.stacks > 1 ? ` x ${event.stacks}` : '';
      const length =
        event.length === undefined || !event.per ? '' : ` for ${duration(event.length, event.per)}`;
      return told(`${event.unit} gets ${event.status}${stacks}${length}.`);
    }
    case 'stacks':
      return told(`${event.unit} now has ${amountOf(event.stacks, 'stack')} of ${event.status}.`);
    case 'terrain':
      return told(`The ground at ${place(event.at)} becomes ${event.terrain}.`);
    case 'status-end':
      return told(`${event.unit}'s ${event.status} ${event.how === 'expired' ? 'wears off' : 'is cleared'}.`);
    case 'equip':
      return told(`${event.unit} equips ${event.item}.`);
    case 'discard':
      return told(`${event.unit} discards ${event.item}.`);
    case 'refuse-item':
      return told(`${event.unit} cannot equip ${event.item}: ${reasonText(event.reason, sources)}.`);
    case 'job':
      return told(
        `${event.unit} ${event.job === undefined ? 'no longer has a job' : `takes the job ${event.job}`}.`,
      );
    case 'performer':
      return told(`${event.unit} takes it on.`);
    case 'say':
      return told(event.text, 'speech');
    case 'record':
      return told(`Recorded ${event.name} = ${amount(event.value)}.`, 'aside');
    case 'modifier':
      return told(
        `${event.unit}'s ${spoken(event.stat)} ${amount(event.from)} → ${amount(event.to)} by ${causeTitle(event.by)}`,
        'aside',
      );
    case 'hit-modifier':
      return told(
        `the hit ${amount(event.from)} → ${amount(event.to)} by ${event.unit}'s ${causeTitle(event.by)}`,
        'aside',
      );
    case 'weighed':
      return told(weighingSentence(event), 'aside');
    case 'impossible':
      return told(
        `${event.unit} cannot use ${actionTitle(event)}: ${reasonText(event.reason, sources)}`,
        'aside',
      );
    default:
      return undefined;
  }
}

function weighingSentence({
  team,
  player,
  option,
  targets,
  worth,
  playouts,
  taken,
}: BattleEvent & { kind: 'weighed' }): string {
  const what =
    option === undefined
      ? 'a pass'
      : `${spoken(option)}${targets.length > 0 ? ` (${targets.join(', ')})` : ''}`;
  const expected = `worth ${Number(worth.toFixed(3))}`;
  const rating = {
    learned: `${Math.round(100 * worth)}% likely`,
    optimal: expected,
    search:
      playouts > 0
        ? `${expected} in ${counted(playouts, 'playout')}`
        : taken
          ? 'with no need of playouts'
          : 'untried',
  }[player];
  return `${team}'s ${player} player ${taken ? 'picks' : 'weighs'} ${what}: ${rating}`;
}
