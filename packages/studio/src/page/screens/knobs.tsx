import { counted, withCommas } from '@fray/abi';
import { groupsOf } from '@fray/tables';
import type { VNode } from 'preact';
import type { Knob } from '../../worker/jobs/knobs.ts';
import { Problems, sentence } from '../parts/problems.tsx';
import { Rendered } from '../parts/rendered.tsx';
import type { Studio } from '../state/studio.ts';
import { KnobRow, valueText } from './knob.tsx';
import { obstacles, RunState } from './results.tsx';

/** The findings, for screens that are not the results. */
function Glance({ studio }: { studio: Studio }): VNode {
  const { runs, battles, session } = studio;
  const shown = runs.results.value.value;
  return (
    <div class="glance" tabIndex={0} role="group" aria-label="Results">
      <RunState studio={studio} />
      <Problems problems={obstacles(studio)} session={session} most={1} />
      {shown && (
        <Rendered
          class={runs.isCurrent(shown) ? '' : 'stale'}
          html={shown.findings}
          onWatch={(sighting) => battles.find(sighting)}
        />
      )}
    </div>
  );
}

function Turned({ knob, value }: { knob: Knob; value: number }): VNode {
  const { name, obstacle, place } = knob;
  return (
    <li>
      {name} <span class="faint">{valueText(knob.value, knob)} →</span> <b>{valueText(value, knob)}</b>
      {obstacle === 'workbook' && <small>To keep it, type it into {place}.</small>}
      {obstacle === 'ruleset' && (
        <small>
          It belongs to a bundled ruleset. To keep it, add{' '}
          <code>
            set {name} = {valueText(value, knob)}
          </code>{' '}
          to the scenario.
        </small>
      )}
    </li>
  );
}

function EffectPanel({ studio }: { studio: Studio }): VNode {
  const { session, runs, knobs, battles } = studio;
  const [turns, effect] = [session.turns.value, runs.effect.value];
  if (turns.size === 0)
    return <p class="effect faint">Turn a knob to see what it does. No file changes until you keep it.</p>;
  const turned = knobs.list.value.value?.turned.filter(({ name }) => turns.has(name)) ?? [];
  const isCurrent = effect !== undefined && runs.isCurrent(effect);
  const isBroken = obstacles(studio).length > 0 && !runs.results.isGoing.value;
  const example = isCurrent ? effect.example : undefined;
  return (
    <div
      class="effect"
      role="group"
      aria-label="What the change does"
      data-state={!isCurrent ? 'waiting' : effect.isFinal ? 'final' : 'early'}
    >
      <div class="row spread">
        <ul class="turns">
          {turned.map((knob) => (
            <Turned knob={knob} value={turns.get(knob.name) ?? knob.value} />
          ))}
        </ul>
        <div class="row">
          <button type="button" class="small" onClick={() => knobs.reset()}>
            Reset
          </button>
          {turned.some(({ obstacle }) => !obstacle) && (
            <button type="button" class="small primary" disabled={isBroken} onClick={() => knobs.keep()}>
              Keep
            </button>
          )}
        </div>
      </div>
      {isBroken && <p class="refused">{sentence(obstacles(studio)[0]?.message ?? '')}</p>}
      {effect && !isBroken && <Rendered class={isCurrent ? 'changes' : 'changes stale'} html={effect.html} />}
      {!isBroken && (
        <p class="faint" aria-live="polite">
          {!isCurrent
            ? runs.results.isGoing.value
              ? 'Working it out…'
              : 'Stopped.'
            : `${effect.isFinal ? 'From' : 'So far, from'} ${counted(effect.battles, 'battle')} on shared dice, with 95% intervals. ${effect.caveat ?? ''}`}
        </p>
      )}
      {example && (
        <p class="flip">
          {example.text}
          <button type="button" class="watch" onClick={() => battles.find(example.sighting, 1, true)}>
            Before
          </button>
          <button type="button" class="watch" onClick={() => battles.find(example.sighting)}>
            After
          </button>
        </p>
      )}
    </div>
  );
}

function KnobList({ studio: { session, knobs } }: { studio: Studio }): VNode {
  const { listed = [], count = 0 } = knobs.list.value.value ?? {};
  const turns = session.turns.value;
  return (
    <div class="knob-list">
      {[...groupsOf(listed, ({ owner }) => owner)].map(([owner, own]) => (
        <fieldset key={owner}>
          <legend>{owner}</legend>
          {own.map((knob) => (
            <KnobRow
              key={knob.name}
              knob={knob}
              value={turns.get(knob.name) ?? knob.value}
              onTurn={(value) => knobs.turn(knob, value)}
            />
          ))}
        </fieldset>
      ))}
      {count > listed.length && (
        <p class="faint">… and {withCommas(count - listed.length)} more. Search to find them.</p>
      )}
      {count === 0 && knobs.list.value.value && (
        <p class="faint">
          No param, stat or cell here is a plain number{knobs.query.value && ' of that name'}.
        </p>
      )}
    </div>
  );
}

export function KnobPanel({ studio }: { studio: Studio }): VNode {
  const { session, knobs } = studio;
  return (
    <aside aria-label="Knobs" onPointerEnter={() => knobs.prepare()} onFocusIn={() => knobs.prepare()}>
      {session.scenario.value !== undefined && (
        <>
          {['rules', 'sheets'].includes(session.tab.value) && <Glance studio={studio} />}
          <input
            type="search"
            aria-label="Find a knob"
            placeholder="Find a param, stat or cell"
            value={knobs.query}
            onInput={({ currentTarget }) => (knobs.query.value = currentTarget.value)}
          />
          <KnobList studio={studio} />
          <EffectPanel studio={studio} />
        </>
      )}
    </aside>
  );
}
