import { Dice } from './dice.ts';

/** Each game has only some of the language, in percent, since the compiler writes other code when a part is absent. */
const ODDS = {
  fractions: 40,
  statuses: 70,
  items: 30,
  jobs: 25,
  maxima: 45,
  spawns: 25,
  recruits: 15,
  bench: 25,
  revival: 30,
  removal: 15,
  extraTurns: 30,
  together: 30,
  verdicts: 15,
  sources: 25,
  tables: 25,
  events: 20,
  teamFields: 20,
  policies: 30,
  methods: 25,
  lifeless: 15,
  levels: 25,
  whatIf: 15,
  records: 15,
  lookahead: 3,
};

/** What only some games of any seed have. Without these, a seed keeps the game that tests were chosen for. */
const FURTHER_ODDS = {
  lists: 40,
  manyValues: 15,
  secrets: 20,
  pieces: 30,
  actives: 50,
  terrain: 60,
  hexes: 35,
  intensity: 25,
  dicePools: 15,
  sharedPolicies: 20,
  streams: 20,
  objectives: 12,
  campaigns: 60,
};

/** The parts that interrupt one another. A tangled game has most of these and few of the rest. */
const TANGLING = ['statuses', 'maxima', 'spawns', 'bench', 'revival', 'extraTurns', 'together'];

const CONTESTS = [
  'battle',
  'battle',
  'battle',
  'battle',
  'league',
  'crawl',
  'send',
  'send',
  'train',
] as const;

/** The numbers that a scenario can set or sweep, as the file gives them unless it is edited. */
export const KNOBS = {
  tilt: 1,
  'A.power': 4,
  'C.hp': 11,
  'Fighter.guard': 1,
  'Left.gold': 2,
  'Moves.Jab.force': 3,
  'Chart[water][fire]': 2,
};

export type Knob = keyof typeof KNOBS;

export interface Game {
  dice: Dice;
  contest: (typeof CONTESTS)[number];
  /** With `tiles`, every unit always stands on a level. */
  has: Record<keyof typeof ODDS | keyof typeof FURTHER_ODDS | 'tiles' | 'missions' | 'tangles', boolean>;
  knobs: typeof KNOBS;
  /** Expressions written so far, by topic. */
  written: Map<string, string[]>;
}

/** Where a piece of code stands. */
export interface Scope extends Game {
  /** Two names for a `Fighter`: the one who acts, and the one acted on. */
  me: string;
  other: string;
  mayRoll: boolean;
  mayChange: boolean;
  /** The local lists that it can see. */
  lists: string[];
  /** How many more levels the code may nest. */
  room: number;
}

export function planGame(seed: number, edits: Partial<typeof KNOBS>, core: boolean): Game {
  const dice = new Dice(seed);
  const contest = CONTESTS[dice.below(CONTESTS.length)] ?? 'battle';
  const tangles = dice.percent(40);
  const drawn = Object.entries(ODDS).map(([feature, odds]) => [
    feature,
    dice.percent(!tangles ? odds : TANGLING.includes(feature) ? Math.max(odds, 60) : odds / 2),
  ]);
  const further = Object.entries(FURTHER_ODDS).map(([feature, odds]) => [
    feature,
    !core && dice.percent(odds),
  ]);
  const has = Object.fromEntries([...drawn, ...further]) as Game['has'];
  has.tangles = tangles;
  has.missions = contest === 'send' || contest === 'train';
  has.levels ||= contest === 'crawl';
  has.tiles = has.levels && !has.missions;
  has.actives &&= has.pieces;
  has.intensity &&= has.statuses;
  has.terrain &&= has.levels;
  has.campaigns &&= has.missions;
  has.policies ||= has.sharedPolicies;
  has.lookahead ||= (has.secrets || has.streams) && dice.percent(25);
  return { dice, contest, has, knobs: { ...KNOBS, ...edits }, written: new Map() };
}

export function scopeOf(game: Game, me = 'self', other = me): Scope {
  return { ...game, me, other, mayRoll: true, mayChange: false, lists: [], room: 2 };
}

export function pure(s: Scope): Scope {
  return { ...s, mayRoll: false, mayChange: false };
}

export function deeper(s: Scope): Scope {
  return { ...s, room: s.room - 1 };
}
