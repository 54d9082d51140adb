import type { UnitCard } from '@fray/play';
import type { VNode } from 'preact';
import { teamClass } from './board.tsx';
import { brief, shareOfLife, type Scene } from './scene.ts';

/** Of a larger team, the fallen are only counted, and then the rest past this many. */
const MOST_CARDS = 24;
const MOST_WITH_FALLEN = 8;

function Unit({
  unit,
  change,
  isActor,
}: {
  unit: UnitCard;
  change: number | undefined;
  isActor: boolean;
}): VNode {
  const { name, mark, life, state, statuses, facts, details } = unit;
  return (
    <li class={`unit ${state}${isActor ? ' acting' : ''}`}>
      <details>
        <summary>
          <span class="line">
            {mark && state !== 'dead' && <i aria-hidden="true">{mark}</i>}
            <b>{name}</b>
            {change !== undefined && (
              <em
                class={change < 0 ? 'harm' : 'help'}
              >{`${change < 0 ? '−' : '+'}${brief(Math.abs(change))}`}</em>
            )}
            <span class="amount">
              {state === 'dead' ? 'fallen' : life && `${brief(life.value)} / ${brief(life.max)}`}
            </span>
          </span>
          {life && (
            <span class="bar">
              <span style={{ width: `${state === 'dead' ? 0 : 100 * shareOfLife(unit)}%` }} />
            </span>
          )}
          <span class="chips">
            {(state === 'benched' || state === 'hidden') && <span class="chip">{state}</span>}
            {statuses.map((status) => (
              <span class="chip status">{status}</span>
            ))}
            {facts.map((fact) => (
              <span class="chip">{fact}</span>
            ))}
          </span>
        </summary>
        <p>{details.join(' · ') || 'No other stats.'}</p>
      </details>
    </li>
  );
}

export function Teams({ scene, actor }: { scene: Scene; actor: string | undefined }): VNode {
  const { teams, units, lifeChanges } = scene;
  return (
    <div class="teams">
      {teams.map(({ name, facts }, team) => {
        const members = units.filter((unit) => unit.team === team);
        const isListed = (unit: UnitCard): boolean =>
          members.length <= MOST_WITH_FALLEN || unit.state !== 'dead' || lifeChanges.has(unit.name);
        const listed = members.filter(isListed);
        const rest = [
          listed.length > MOST_CARDS && `${listed.length - MOST_CARDS} more`,
          listed.length < members.length && `${members.length - listed.length} fallen`,
        ].filter(Boolean);
        return (
          members.length > 0 && (
            <div class={`team ${teamClass(team)}`} role="group" aria-label={name}>
              <p class="team-name">
                <b>{name}</b> {facts.join(' · ')}
              </p>
              <ul>
                {listed.slice(0, MOST_CARDS).map((unit) => (
                  <Unit
                    key={unit.name}
                    unit={unit}
                    change={lifeChanges.get(unit.name)}
                    isActor={unit.name === actor}
                  />
                ))}
              </ul>
              {rest.length > 0 && <p class="rest">and {rest.join(', ')}</p>}
            </div>
          )
        );
      })}
    </div>
  );
}
