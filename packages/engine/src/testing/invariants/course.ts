import { DRAW, TIMEOUT } from '@fray/abi';
import { demand, isBoundary, nothingUnderWay, type Happening, type Model } from './model.ts';

const ENDS = 'a battle ends when the manual says';
const WINS = 'the right team wins';

/** All that may happen between a battle's end and the reactions to that. */
const AFTERMATH = new Set<Happening['kind']>(['death', 'change', 'status-end']);

function teamsIn({ units, losers }: Model): number[] {
  return [
    ...new Set(
      units.filter(({ alive, life, team }) => alive && life && !losers.has(team)).map(({ team }) => team),
    ),
  ];
}

function end(model: Model, outcome: number): void {
  model.outcome = outcome;
  model.halted = model.cutShort = true;
}

function declare(model: Model, outcome: number): void {
  end(model, outcome);
  // Outside a battle it ends the whole run.
  if (!model.inBattle) [model.missions, model.journeyOutcome] = [[], outcome];
}

function teamNamed({ view }: Model, wanted: string): number {
  return view.teams().findIndex(({ name }) => name === wanted);
}

function lose(model: Model, loser: number): void {
  const teams = model.view.teams().map((_, team) => team);
  const isTwoSided = teams.length <= 2 || !['battle', 'league'].includes(model.scenario.contest.kind);
  if (isTwoSided) return declare(model, 1 - loser);
  model.losers.add(loser);
  const left = (model.program.rules.isVictoryManual ? teams : teamsIn(model)).filter(
    (team) => !model.losers.has(team),
  );
  if (left.length <= 1) declare(model, left[0] ?? DRAW);
}

function judge(model: Model): void {
  if (model.program.rules.isVictoryManual) return;
  const [last = DRAW, ...others] = model.standing;
  if (model.isContested && model.underWay.together + model.underWay.burials === 0 && others.length === 0)
    end(model, last);
}

function placeOf({ inBattle, hasClosed }: Model): string {
  if (hasClosed) return 'in `on end`';
  return inBattle ? 'in a battle' : 'outside a battle';
}

/** The rules that were running have been left, by their end or by the battle's. */
function reachBoundary(model: Model, { kind }: Happening): void {
  const { turns, hits, together, burials } = model.underWay;
  const wasInterrupted = turns.length + hits.length + together + burials > 0;
  const mayBeOver = kind !== 'opening' && kind !== 'round' && model.outcome === undefined;
  // Nothing is told between the last death of a `together` and the end that it brings.
  if (burials === 1) model.underWay.burials = 0;
  if (!model.halted && (wasInterrupted || mayBeOver)) judge(model);
  demand(
    model.halted || !wasInterrupted,
    ENDS,
    () => `a turn, hit or \`together\` is left unfinished ${placeOf(model)}`,
  );
  model.underWay = nothingUnderWay();
  model.halted = false;
}

function followNesting(model: Model, event: Happening): void {
  const { underWay } = model;
  if (event.kind === 'turn')
    underWay.turns.push({ unit: model.named(event.unit), began: model.now, counted: false });
  if (event.kind === 'turn-end') {
    underWay.turns.pop();
    judge(model);
  }
  if (event.kind === 'together') underWay.together++;
  if (event.kind === 'together-ending') {
    underWay.together--;
    underWay.burials++;
  }
  if (event.kind === 'together-done') {
    underWay.burials--;
    if (model.outcome === undefined) judge(model);
    demand(!model.halted, ENDS, () => 'play goes on after a `together` that put a team out');
  }
}

function markRestartPoint(model: Model): void {
  if (model.restartPoint) return;
  model.restartPoint = structuredClone(model.units);
  model.restartLosers = new Set(model.losers);
  model.restartTerrain = model.terrain?.slice();
}

function followBattle(model: Model, event: Happening): void {
  switch (event.kind) {
    case 'stage':
      model.inBattle = event.stage !== 'task';
      model.outcome = model.restartPoint = model.round = undefined;
      model.battleRounds = 0;
      model.cutShort = false;
      return;
    case 'opening':
      model.isContested = true;
      return;
    case 'verdict':
      return declare(model, event.name ? teamNamed(model, event.name) : DRAW);
    case 'loss':
      return lose(model, teamNamed(model, event.name));
    case 'round':
      demand(model.outcome === undefined, ENDS, () => 'a round begins after the end');
      demand(
        model.restartPoint || model.program.rules.isVictoryManual || teamsIn(model).length > 1,
        ENDS,
        () => 'the first round begins with a team out',
      );
      demand(event.round === ++model.rounds, ENDS, () => `round ${model.rounds} is called ${event.round}`);
      model.battleRounds++;
      model.cutShort = false;
      model.round = { began: model.now, counted: false };
      return markRestartPoint(model);
    case 'round-end':
      if (model.battleRounds >= model.scenario.maxRounds) model.outcome ??= TIMEOUT;
      return;
    case 'drawn':
      demand(model.outcome === DRAW, WINS, () => `\`on draw\` runs, but the outcome is ${model.outcome}`);
      return markRestartPoint(model);
    case 'restart':
      model.outcome = model.round = undefined;
      model.losers = new Set(model.restartLosers);
      model.halted = true;
      return;
    case 'closing':
      demand(
        model.outcome !== undefined,
        ENDS,
        () => `it ends with teams ${teamsIn(model).join(' and ')} in`,
      );
      model.cutShort = model.isContested = false;
      return;
  }
}

function followJourney(model: Model, event: Happening): void {
  if (event.kind === 'mission') model.missions.push(event.mission);
  if (event.kind === 'retry') {
    demand(model.journeyOutcome !== 0, 'a step is tried again only once it is lost', () => 'it was cleared');
    model.journeyOutcome = 0;
  }
  if (event.kind === 'no-mission') model.journeyOutcome = 1;
  if (event.kind === 'stage-end') {
    const { outcome = event.result === 'cleared' ? 0 : 1 } = model.inBattle ? model : {};
    const result = outcome === 0 ? 'cleared' : outcome === TIMEOUT ? 'timeout' : 'lost';
    demand(event.result === result, WINS, () => `${event.name} is ${event.result}, not ${result}`);
    model.journeyOutcome = model.missions.length > 0 && result === 'lost' ? 1 : outcome;
    model.inBattle = false;
  }
  if (event.kind === 'mission-end') {
    demand(event.success === (model.journeyOutcome === 0), WINS, () => `success is ${event.success}`);
    demand(
      model.missions.pop() === event.mission,
      ENDS,
      () => `${event.mission} is not the mission under way`,
    );
  }
  if (event.kind !== 'finish') return;
  demand(
    model.missions.length === 0,
    ENDS,
    () => `${model.missions.at(-1)} is left unfinished, with the outcome ${event.outcome}`,
  );
  const outcome = model.inBattle ? model.outcome : model.journeyOutcome;
  demand(event.outcome === outcome, WINS, () => `the outcome is ${event.outcome}, not ${outcome}`);
  demand(event.rounds === model.rounds, ENDS, () => `${model.rounds} rounds are counted as ${event.rounds}`);
}

/** Follows turns, rounds, battles and missions, and decides for itself when and how each ends. */
export function followCourse(model: Model, event: Happening): void {
  if (isBoundary(event)) reachBoundary(model, event);
  if (!AFTERMATH.has(event.kind)) model.standing = teamsIn(model);
  demand(!model.halted || AFTERMATH.has(event.kind), ENDS, () => 'play goes on after the end');
  followNesting(model, event);
  followBattle(model, event);
  followJourney(model, event);
}
