import { digestOf, InputError, loadGame, programOf, recordedName, type Game, type Host } from '@fray/game';
import { chooseBattle, recordingOf, type Recording } from '@fray/play';
import { pause } from '@fray/runner';
import { closestCase, detailOf, type Case, type RunManifest, type Study } from '@fray/tables';
import { deflateSync } from 'fflate';

/** These keep the page small enough to mail, and quick to make. */
const MOST_BATTLES = 150;
const MOST_CHARACTERS = 4_000_000;

function packed(recording: Recording): string {
  const bytes = deflateSync(new TextEncoder().encode(JSON.stringify(recording)));
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** Undefined unless it is the very game that was run: other rules would show other battles. */
function gameAsRun(host: Host, { inputs, overrides }: RunManifest, file: string): Game | undefined {
  try {
    const game = loadGame(host, file, overrides.set);
    const digests = new Map(inputs.map((input) => [input.file, input.sha256]));
    const isSame = ([path, text]: [string, string]): boolean =>
      path.startsWith('--set') || digests.get(recordedName(game, path)) === digestOf(text);
    return [...programOf(game).sources].every(isSame) ? game : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Plays the typical and extreme battles again: first those of the variant that each scenario opens on, then the others. */
export async function addRecordings(
  host: Host,
  manifest: RunManifest,
  studies: readonly Study[],
  onNote?: (text: string) => void,
): Promise<void> {
  const files = new Set(studies.map(({ scenario }) => scenario.file));
  const games = new Map([...files].map((file) => [file, gameAsRun(host, manifest, file)]));
  for (const [file, game] of games)
    if (!game) onNote?.(`the report has no battles to watch from ${file}, which is not here as it was run`);

  const left = { battles: MOST_BATTLES, characters: MOST_CHARACTERS };
  const record = async (study: Study, shown: Case, isFirst: boolean): Promise<void> => {
    const { name, file, seed } = study.scenario;
    const [game, detail] = [games.get(file), detailOf(study, shown)];
    // Where several files use a name, the tables add the file to it.
    const scenario = game?.scenarios.find((own) => own === name || `${own} (${file})` === name);
    if (!game || !detail || scenario === undefined) return;
    for (const battle of new Set(detail.replays.map((replay) => replay.battle))) {
      if (left.battles <= 0 || left.characters <= 0) return;
      const chosen = chooseBattle(game, { scenario, variant: detail.number, battle, seed }, 'tactics');
      // One battle that looks ahead can take minutes.
      if (chosen.build.catalogue.looksAhead && !isFirst) return;
      const text = packed(recordingOf(chosen));
      left.battles--;
      left.characters -= text.length;
      (shown.recordings ??= new Map()).set(battle, text);
      await pause();
    }
  };
  for (const isFirst of [true, false]) {
    for (const study of studies) {
      const first = closestCase(study);
      for (const [at, shown] of study.cases.entries())
        if ((at === first) === isFirst) await record(study, shown, isFirst);
    }
  }
}
