import { EDGE_GAMES } from './testing/edge-games.ts';
import { checkInvariants } from './testing/invariants.ts';
import { programOf } from './testing/programs.ts';
import { randomGame } from './testing/random-game.ts';

/** A failing test shows this text. */
function findingOf(text, options) {
  const { kind, rule, detail } = checkInvariants(programOf(text), options);
  return kind === 'breach' ? `${rule}: ${detail}` : kind;
}

test.each(Array.from({ length: 20 }, (_, at) => at + 1))(
  "the manual's rules hold in random game %i",
  (seed) => {
    expect(findingOf(randomGame(seed, { core: true }))).toBe('held');
  },
);

test.each(Array.from({ length: 6 }, (_, at) => at + 1))(
  'they hold in random game %i with all of the language',
  (seed) => {
    expect(findingOf(randomGame(seed))).toBe('held');
  },
);

test.each(Object.entries(EDGE_GAMES))("the manual's rules hold for %s", (_, text) => {
  expect(findingOf(text)).toBe('held');
});

describe('the oracle notices', () => {
  const game = `
    class F { life hp = 9; action hit(foe in enemies) cooldown 1 turn { damage(foe, 4); apply(foe, Sore); hp -= 1 } }
    status Sore { lasts 1 turn }
    unit A: F; unit B: F
    scenario S { battle A vs B }`;
  const dropping = (kind) => (hear) => (event, view) => event.kind !== kind && hear(event, view);
  const doubling = (text) => (hear) => (event, view) => {
    hear(event, view);
    if (event.text?.includes(text)) hear(event, view);
  };
  const showing = (change) => (hear) => (event, view) =>
    hear(event, { ...view, units: () => view.units().map((unit) => ({ ...unit, ...change(unit) })) });

  test.each([
    ['untold damage', dropping('damage'), 'a pool changes only as told'],
    ['an untold death', dropping('death'), 'alive exactly when life is above 0'],
    ['a status that ends untold', dropping('status-end'), 'a status lasts as long as it says'],
    ['a use too many in the tallies', dropping('action'), 'tallies are what the events add up to'],
    ['a second `on start`', doubling('\u0001start'), 'one `on start` for each entry and battle'],
    ['an action used while it cools', doubling('cooldown'), 'a cooldown lasts as long as it says'],
    [
      'life above its maximum',
      showing(({ fields }) => ({ fields: fields.map((field) => ({ ...field, max: 5 })) })),
      'a pool is within its maximum',
    ],
    ['a battle that ends too soon', showing(() => ({ team: 0 })), 'a battle ends when the manual says'],
    ['the wrong winner', showing(({ team }) => ({ team: 1 - team })), 'the right team wins'],
  ])('%s', (_, tamper, rule) => {
    expect(findingOf(game, { tamper })).toContain(rule);
  });

  const campaign = `
    enum Ground { plain, mud }
    class F { life hp = 6; action hit(foe in enemies) { damage(foe, 2); apply(foe, Sore, stacks: 3); tile.terrain = mud } }
    status Sore { stacks freely; on turn_end { stacks -= 1 } }
    unit A: F; unit Ogre: F { hp = 99 }
    rules { terrain Ground = plain }
    level Den { map """\n1.2\n""" }
    mission Fight { battle Ogre on Den }
    mission Raid { do Fight retry up to 1 }
    scenario S { send A on Raid }`;
  const changing = (kind, change) => (hear) => (event, view) =>
    hear(event.kind === kind ? { ...event, ...change(event) } : event, view);

  test.each([
    ['nothing amiss in a campaign', undefined, 'held'],
    ['stacks that fall untold', dropping('stacks'), 'a status lasts as long as it says'],
    [
      'stacks that fall too far',
      changing('stacks', () => ({ stacks: 1 })),
      'stacks change by what was asked',
    ],
    ['too few stacks applied', changing('status', () => ({ stacks: 1 })), 'stacks are within their limit'],
    ['terrain that changes untold', dropping('terrain'), 'terrain changes only as told'],
    ['a step that is undone untold', dropping('retry'), 'the units in play are those that entered'],
    [
      'the end of the wrong mission',
      changing('mission-end', () => ({ mission: 'Raid' })),
      'not the mission under way',
    ],
  ])('%s', (_, tamper, rule) => {
    expect(findingOf(campaign, { tamper })).toContain(rule);
  });
});
