import { MAX_FEATURES, NETWORK_WIDTH, required, WEIGHT_TABLES, type LearnedPlayer } from '@fray/abi';
import { placeOfLearned, type Program, type Scenario } from '@fray/checker';
import { writeText, type Diagnostic } from '@fray/parser';
import { CompileError } from '../compile-error.ts';

// A `.player` file holds a learned player for each scenario of the `.fray` file beside it, as JSON with a feature a line.

const FORMAT = 'fray-player';
const VERSION = 1;
const DIGITS = 4;

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isWeights(value: unknown): boolean {
  return (
    Array.isArray(value) &&
    value.length === NETWORK_WIDTH &&
    value.every((each) => typeof each === 'number' && Math.abs(each) < 1e15)
  );
}

function faultIn(player: unknown): string | undefined {
  if (!isRecord(player) || typeof player.scenario !== 'string') return 'a player does not name its scenario';
  const {
    scenario,
    runs,
    rules,
    sharpness,
    goalUnit,
    outputs,
    features,
    stoppedAt = 0,
    settings = [],
  } = player;
  const isWhole =
    Number.isSafeInteger(runs) &&
    Number(runs) >= 0 &&
    typeof stoppedAt === 'number' &&
    stoppedAt >= 0 &&
    stoppedAt <= 1 &&
    typeof rules === 'string' &&
    Array.isArray(settings) &&
    settings.every((each) => typeof each === 'string') &&
    [sharpness, goalUnit].every((each) => Number.isFinite(each) && Number(each) > 0) &&
    isRecord(outputs) &&
    isWeights(outputs.policy) &&
    isWeights(outputs.value);
  if (!isWhole || !Array.isArray(features) || features.length > MAX_FEATURES)
    return `the player of ${writeText(scenario)} is not whole`;
  const names = new Set<unknown>();
  const at = features.findIndex(
    (feature) =>
      !isRecord(feature) ||
      typeof feature.name !== 'string' ||
      names.size === names.add(feature.name).size ||
      WEIGHT_TABLES.some((table) => table in feature && !isWeights(feature[table])),
  );
  return at < 0
    ? undefined
    : `feature ${at + 1} of ${writeText(scenario)} is not a name of its own with rows of ${NETWORK_WIDTH} numbers`;
}

/** By scenario. None if there is no file yet. */
export function readPlayers({ playerFile: file, sources }: Program): Map<string, LearnedPlayer> {
  const text = file === undefined ? undefined : sources.get(file);
  if (text === undefined) return new Map();
  const refuse = (message: string, hint: string): never => {
    throw new CompileError({ severity: 'error', message: `${file} ${message}`, span: undefined, hint });
  };
  const damaged = (cause: string): never =>
    refuse(
      `is damaged: ${cause}`,
      'Restore it from version control, or replace it with `fray learn --fresh`.',
    );
  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch {
    damaged(/^<{7} /m.test(text) ? 'it holds a merge conflict' : 'it is not JSON, or is cut short');
  }
  if (!isRecord(stored) || stored.format !== FORMAT || !Number.isInteger(stored.version))
    return damaged('it is not a file of players');
  if (Number(stored.version) > VERSION)
    refuse(`has format ${stored.version}, and this version of Fray reads format ${VERSION}`, 'Upgrade Fray.');
  if (!Array.isArray(stored.players)) return damaged('it lists no players');
  const fault = stored.players.map(faultIn).find(Boolean);
  if (fault) damaged(fault);
  return new Map(
    (stored.players as (LearnedPlayer & { scenario: string })[]).map(({ scenario, ...player }) => [
      scenario,
      player,
    ]),
  );
}

export function requirePlayer(program: Program, { name, contest }: Scenario): LearnedPlayer {
  const players = readPlayers(program);
  const player = players.get(name);
  if (player) return player;
  const former = [...players.keys()].find((each) => program.scenarios.every((other) => other.name !== each));
  throw new NotLearnt(
    {
      severity: 'error',
      message: `no player has been learnt for scenario ${writeText(name)}`,
      span: placeOfLearned(contest),
      ...(former !== undefined && {
        label: `if it was ${writeText(former)} before, rename that in ${program.playerFile} too`,
      }),
    },
    name,
  );
}

/** Whoever knows the user's shell adds the command that mends it. */
export class NotLearnt extends CompileError {
  constructor(
    diagnostic: Diagnostic,
    readonly scenario: string,
  ) {
    super(diagnostic);
  }
}

export function writePlayers(players: Map<string, LearnedPlayer>): string {
  const json = (value: unknown): string =>
    JSON.stringify(value, (key, each) =>
      typeof each === 'number' && key !== 'runs' ? Number(each.toPrecision(DIGITS)) : each,
    );
  const entries = [...players].map(([scenario, { features, outputs, ...head }]) =>
    [
      `${json({ scenario, ...head }).slice(0, -1)},`,
      `"outputs":${json(outputs)},`,
      '"features":[',
      features.map(json).join(',\n'),
      ']}',
    ].join('\n'),
  );
  return `{"format":"${FORMAT}","version":${VERSION},"players":[\n${entries.join(',\n')}\n]}\n`;
}

/** The program as it would load with this text in its `.player` file. */
export function withPlayerText(program: Program, text: string): Program {
  return { ...program, sources: new Map(program.sources).set(required(program.playerFile), text) };
}
