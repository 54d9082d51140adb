import type { Coordinates } from '@fray/abi';
import type { Choices, Step, TeamCard } from '@fray/play';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Board } from './board.tsx';
import { Decision } from './decision.tsx';
import { Log } from './log.tsx';
import { isDecided, narrowing, type Way } from './narrowing.ts';
import { sceneAt } from './scene.ts';
import { Teams } from './teams.tsx';
import { isSameTile } from './tiles.ts';
import { Timeline } from './timeline.tsx';
import './viewer.css';

export interface ViewerProps {
  steps: readonly Step[];
  /** Where to open these steps: at the first unless given. */
  start?: number;
  /** What waits after the last step. */
  decision?: { choices: Choices; hint: number | undefined; onMove(move: number): void } | undefined;
  /** Controls of the page's own, for the step that is shown. */
  tools?(step: Step, teams: (TeamCard & { team: number })[]): ComponentChildren;
}

/** State that starts afresh whenever its subject is another. */
function useStateOf<Value>(subject: unknown, initial: Value): [Value, (value: Value) => void] {
  const [held, hold] = useState({ subject, value: initial });
  return [held.subject === subject ? held.value : initial, (value) => hold({ subject, value })];
}

export function Viewer({ steps, start = 0, decision: waiting, tools }: ViewerProps): VNode {
  const [position, seek] = useStateOf(steps, start);
  const decision = position === steps.length - 1 ? waiting : undefined;
  const moves = decision?.choices.moves;
  const [open, setOpen] = useStateOf<number[] | undefined>(moves, undefined);
  const [pointed, point] = useStateOf<Coordinates | undefined>(open ?? moves, undefined);
  const scene = useMemo(() => sceneAt(steps, position), [steps, position]);
  const ways = useMemo(
    () => moves && narrowing(moves, open ?? [...moves.keys()], scene.units),
    [moves, open, scene],
  );
  const step = steps[position];

  const take = ({ moves: left }: Way): void =>
    moves && isDecided(moves, left) ? decision.onMove(left[0] ?? 0) : setOpen(left);
  const onTile = (tile: Coordinates, isDragged: boolean): void => {
    const way = ways?.tiles.find((each) => isSameTile(each.tile, tile));
    if (way && !isDragged) take(way);
  };
  const hinted = ways?.tiles.find((way) => way.moves.includes(decision?.hint ?? -1))?.tile;
  const followed = scene.units.find(
    ({ name, team, at }) => at && name === scene.lastActor && (team === 0 || decision),
  );
  const around = (followed ?? scene.units.find(({ at, state }) => at && state !== 'dead'))?.at ?? {
    x: 0,
    y: 0,
  };
  const fielded = scene.teams
    .map((card, team) => ({ ...card, team }))
    .filter(({ team }) => scene.units.some((unit) => unit.team === team));
  return (
    <div class={scene.ground ? 'viewer on-board' : 'viewer'}>
      <div class="controls">
        <Timeline steps={steps} position={position} onSeek={seek} />
        {step && tools && <div class="tools">{tools(step, fielded)}</div>}
      </div>
      <div class="panes">
        <div class="stage">
          {scene.ground && (
            <Board
              ground={scene.ground}
              units={scene.units}
              around={pointed ?? around}
              actor={step?.actor}
              marked={ways?.tiles.map(({ tile }) => tile)}
              pointed={pointed ?? hinted}
              onTile={onTile}
            />
          )}
          {decision && ways && (
            <Decision
              choices={decision.choices}
              ways={ways}
              hint={decision.hint}
              onWay={take}
              onBack={open && (() => setOpen(undefined))}
              onPoint={point}
            />
          )}
          {scene.facts.length > 0 && <p class="shown">{scene.facts.join(' · ')}</p>}
          <Teams scene={scene} actor={step?.actor} />
        </div>
        <Log steps={steps} position={position} onSeek={seek} />
      </div>
    </div>
  );
}
