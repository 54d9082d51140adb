import type { Step, TeamCard } from '@fray/play';
import { Viewer } from '@fray/viewer';
import type { VNode } from 'preact';
import { LineForm } from '../parts/line-form.tsx';
import { Problems } from '../parts/problems.tsx';
import type { Battles, Shown } from '../state/battles.ts';
import type { Studio } from '../state/studio.ts';
import { NoScenario } from './results.tsx';

function Finder({ studio: { session, battles }, shown }: { studio: Studio; shown: Shown }): VNode {
  const { place, variants, variantCount } = shown;
  const sighting = battles.sighting.value;
  const wholeIn = ({ valueAsNumber }: HTMLInputElement): number =>
    Math.max(1, Math.floor(valueAsNumber) || 1);
  const find = (text: string): void =>
    battles.find({ sought: { kind: 'condition', text }, variant: place.variant });
  return (
    <div class="row finder">
      {variantCount > variants.length ? (
        <label>
          Variant{' '}
          <input
            type="number"
            min={1}
            max={variantCount}
            value={place.variant}
            onChange={({ currentTarget }) => battles.watch({ ...place, variant: wholeIn(currentTarget) })}
          />
        </label>
      ) : (
        variantCount > 1 && (
          <select
            aria-label="Variant"
            value={place.variant}
            onChange={({ currentTarget }) =>
              battles.watch({ ...place, variant: Number(currentTarget.value) })
            }
          >
            {variants.map((title, at) => (
              <option value={at + 1}>{title}</option>
            ))}
          </select>
        )
      )}
      <label>
        Battle{' '}
        <input
          type="number"
          min={1}
          value={place.battle}
          onChange={({ currentTarget }) => battles.watch({ ...place, battle: wholeIn(currentTarget) })}
        />
      </label>
      {sighting && (
        <button
          type="button"
          onClick={() => battles.find({ ...sighting, variant: place.variant }, place.battle + 1)}
        >
          Next like it
        </button>
      )}
      <LineForm label="Find a battle where" placeholder="Where… such as rounds > 12" onText={find}>
        <button>Find</button>
      </LineForm>
      {!shown.hand && (
        <label>
          <input
            type="checkbox"
            checked={battles.explains}
            onChange={() => (battles.explains.value = !battles.explains.peek())}
          />{' '}
          Explain
        </label>
      )}
      {session.turns.value.size > 0 && (
        <label>
          <input
            type="checkbox"
            checked={!battles.ignoresKnobs.value}
            onChange={() => (battles.ignoresKnobs.value = !battles.ignoresKnobs.peek())}
          />{' '}
          With the knobs turned
        </label>
      )}
    </div>
  );
}

function toolsFor(
  battles: Battles,
  { hand, place, steps }: Shown,
  step: Step,
  teams: (TeamCard & { team: number })[],
): VNode {
  if (!hand) {
    const isOver = step === steps.at(-1);
    return (
      <>
        {teams.map(({ name, team }) => (
          <button
            type="button"
            disabled={isOver || battles.explains.value}
            title={battles.explains.value ? 'Turn off Explain to play' : 'Take over from this step'}
            onClick={() => battles.takeOver(team, step)}
          >
            Play as {name}
          </button>
        ))}
      </>
    );
  }
  return (
    <>
      <button type="button" disabled={!hand.choices} onClick={() => battles.askForHint()}>
        Hint
      </button>
      <button type="button" disabled={hand.takeover.moves.length === 0} onClick={() => battles.undo()}>
        Undo
      </button>
      <button type="button" onClick={() => battles.watch(place)}>
        Stop playing
      </button>
    </>
  );
}

export function BattlesScreen({ studio }: { studio: Studio }): VNode {
  const { session, battles } = studio;
  if (!session.subject.value) return <NoScenario studio={studio} />;
  const [shown, isGoing, problems] = [
    battles.shown.value.value,
    battles.shown.isGoing.value,
    battles.shown.problems.value,
  ];
  const choices = shown?.hand?.choices;
  return (
    <>
      <div class="row spread heading-row">
        <h2>{session.scenario.value}</h2>
        <div class="run-state" data-state={isGoing ? 'going' : 'final'}>
          {isGoing && <progress class="late" aria-label="Playing" />}
          {isGoing && (
            <button type="button" class="small late" onClick={() => battles.shown.stop()}>
              Stop
            </button>
          )}
          {!isGoing && !shown && (
            <button type="button" class="small" onClick={() => battles.watch({ variant: 1, battle: 1 })}>
              Watch the first battle
            </button>
          )}
        </div>
      </div>
      {shown && <Finder studio={studio} shown={shown} />}
      <Problems problems={problems} session={session} />
      {shown && (
        <Viewer
          steps={shown.steps}
          start={shown.start}
          decision={choices && { choices, hint: shown.hand?.hint, onMove: (move) => battles.move(move) }}
          tools={(step, teams) => toolsFor(battles, shown, step, teams)}
        />
      )}
    </>
  );
}
