import { entryOf, required } from '@fray/abi';

/** How readily an option that has done worse is tried again, as a share of the range of the scores. */
const CURIOSITY = 0.4;
/** Past so many options in all, the tree grows no further. */
const MOST_OPTIONS = 1_000_000;

interface Branch {
  visits: number;
  /** For the team that decides here. */
  total: number;
  /** The options of the decision that follows. */
  next: Branch[] | undefined;
}

const newBranch = (): Branch => ({ visits: 0, total: 0, next: undefined });

/**
 * The lines of play that follow a decision for as long as no dice are rolled. Along them, each side that searches does
 * what has served it best so far, where it would otherwise play at random. Each playout adds one decision.
 */
export class Tree {
  private readonly roots = new Map<number, Branch>();
  private readonly path: { branch: Branch; team: number }[] = [];
  private at = newBranch();
  private size = 0;
  private lowest = Infinity;
  private highest = -Infinity;

  begin(option: number): void {
    this.at = entryOf(this.roots, option, newBranch);
    this.at.visits++;
    this.path.length = 0;
  }

  /** The option to take, trying the one that chance suggests first; or -1 to leave the tree. */
  steer(team: number, count: number, suggested: number): number {
    const { at } = this;
    if (!at.next && at.visits > 1 && this.size < MOST_OPTIONS) {
      at.next = Array.from({ length: count }, newBranch);
      this.size += count;
    }
    if (at.next?.length !== count) return -1;
    const reach = CURIOSITY * (this.highest - this.lowest) * Math.sqrt(Math.sqrt(at.visits));
    let [best, bestHope] = [suggested, -Infinity];
    for (let step = 0; step < count && bestHope < Infinity; step++) {
      const option = (suggested + step) % count;
      const { visits, total } = required(at.next[option]);
      const hope = visits === 0 ? Infinity : total / visits + reach / Math.sqrt(visits);
      if (hope > bestHope) [best, bestHope] = [option, hope];
    }
    this.at = required(at.next[best]);
    this.at.visits++;
    this.path.push({ branch: this.at, team });
    return best;
  }

  /** With each team's score. */
  end(scores: number[]): void {
    for (const { branch, team } of this.path) {
      const score = scores[team] ?? 0;
      branch.total += score;
      this.lowest = Math.min(this.lowest, score);
      this.highest = Math.max(this.highest, score);
    }
  }
}
