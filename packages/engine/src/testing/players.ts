import { DRAW } from '@fray/abi';
import type { Program } from '@fray/checker';
import { createSimulator } from '../simulator.ts';
import { buildOf } from './programs.ts';

/** Pig against a player who holds at 20, to a goal that a test can afford. */
export function pig(first: string, second = 'default', goal = 20): string {
  return `
    class Player {
      var score = 0; var pot = 0; var going = false
      action throw when going {
        let pips = d6
        if pips == 1 { pot = 0; going = false } else { pot += pips }
        if score + pot >= ${goal} { win(team) }
      }
      action hold when going and pot > 0 { score += pot; pot = 0; going = false }
    }
    rules { victory manual; round { for p in units { turn(p) { p.going = true; while let c = decide(p) { perform c } } } } }
    policy hold_at(enough: number) for Player { if pot >= enough { try hold }; try throw }
    unit Ada: Player; unit Ben: Player
    scenario Pig { battle Ada using ${first} vs Ben using ${second} }`;
}

export function noughts(first: string, second: string): string {
  return `
    rules { victory manual; var board: [number] = [9 x 0] }
    class Player {
      stat mark
      fn line(first: number, gap: number) = (0..2).all(i => board[first + i * gap] == mark)
      action place(square in 1..9) when board[square] == 0 {
        board[square] = mark
        if (1..3).any(i => line(3 * i - 2, 1) or line(i, 3)) or line(1, 4) or line(3, 2) { win(team) }
        else if not (0 in board) { draw() }
      }
    }
    unit X: Player { mark = 1 }; unit O: Player { mark = 2 }
    scenario Noughts { battle X using ${first} vs O using ${second} }`;
}

export interface Played {
  /** The shares of the battles that the first team won, and that were drawn. */
  wins: number;
  draws: number;
  /** Each measure's samples. */
  measures: number[][];
}

export function played(game: string | Program, count: number, variant = 0): Played {
  const { outcomes, measures } = createSimulator(buildOf(game)).run({ variant, seed: 1, first: 1, count });
  const share = (outcome: number): number => outcomes.filter((each) => each === outcome).length / count;
  return { wins: share(0), draws: share(DRAW), measures: measures.map((samples) => [...samples]) };
}
