import { unknownName } from '@fray/game';
import type { LogLine } from '../log/line.ts';
import { secretRulesOf } from '../hand/secret-rules.ts';
import { listenerFor, viewFor } from '../hand/sight.ts';
import { createStory } from '../log/story.ts';
import { chooseMission, openMissions, type Candidate } from './choose-mission.ts';
import { enterCopy, HeroSnapshot, numbersOf, statOf, type Home } from './hero.ts';
import {
  frozenStats,
  givenStats,
  type SharedRules,
  type State,
  type WorkbenchMachine,
} from './shared-rules.ts';
import { leaderOf, membersOf, plainText, teamSheetOf } from './sheets.ts';
import type { Attempt, Criterion, Hero, Stats, Team, Training } from './types.ts';

export class TeamSnapshot implements Team {
  readonly name: string;
  readonly stats: Stats;
  readonly members: readonly Hero[];
  readonly #rules: SharedRules;
  readonly #state: State;

  /** Takes the team as the machine holds it now. */
  constructor(rules: SharedRules, machine: WorkbenchMachine) {
    const [team] = machine.view.teams();
    this.#rules = rules;
    this.#state = machine.save();
    const home: Home = { rules, state: this.#state, team: this, after: (work) => this.#after(work) };
    this.name = team?.name ?? '';
    this.stats = frozenStats(numbersOf(team?.fields ?? [], 'value'));
    this.members = Object.freeze(membersOf(machine).map((unit) => new HeroSnapshot(home, unit, machine)));
    Object.freeze(this);
  }

  /** A team with the methods that are not part of the library. */
  static of(team: Team): TeamSnapshot {
    if (team instanceof TeamSnapshot) return team;
    throw new TypeError('Expected a team, as a workbench makes it.');
  }

  stat(name: string): number {
    return statOf(this, name);
  }

  member(name: string): Hero {
    const member = this.members.find((each) => each.name === name);
    if (member) return member;
    const names = this.members.map((each) => each.name);
    throw unknownName(`${this.name} has no member \`${name}\``, name, names);
  }

  withStats(stats: Stats): Team {
    return this.#after((machine) => {
      for (const [name, value] of givenStats(stats)) machine.setStat('team', name, value);
    });
  }

  best(score: (hero: Hero) => number): Hero | undefined {
    const scored = this.members.filter(({ alive }) => alive).map((hero) => ({ hero, value: score(hero) }));
    const unscored = scored.find(({ value }) => typeof value !== 'number' || Number.isNaN(value));
    if (unscored)
      throw new TypeError(`The score of ${unscored.hero.name} is ${unscored.value}, not a number.`);
    return scored.reduce((best, next) => (best && best.value >= next.value ? best : next), scored[0])?.hero;
  }

  leader(): Hero | undefined {
    const leader = this.#rules.at(this.#state, leaderOf);
    return this.members.find((member) => HeroSnapshot.viewOf(member).id === leader);
  }

  obtain(item: string): Team {
    return this.#after((machine) => machine.call('obtain', [{ team: true }, item]));
  }

  add(joining: Hero | string): Team {
    return this.#after((machine) => enterCopy(this.#rules, machine, joining));
  }

  replace(leaving: Hero | string, joining: Hero | string): Team {
    const unit = this.#idOf(leaving);
    return this.#after((machine) => machine.replace(unit, enterCopy(this.#rules, machine, joining)));
  }

  remove(leaving: Hero | string): Team {
    const unit = this.#idOf(leaving);
    return this.#after((machine) => machine.remove(unit));
  }

  attempt(mission: string): Attempt {
    return this.attemptTelling(mission).attempt;
  }

  /** An attempt, with its log in lines that can still be coloured. */
  attemptTelling(mission: string, { forPlayer = false } = {}): { attempt: Attempt; lines: LogLine[] } {
    const lines: LogLine[] = [];
    const { sources } = this.#rules.program;
    const story = createStory({ sources, boards: 'levels', introduced: true }, (line) => lines.push(line));
    const work = (machine: WorkbenchMachine): Attempt => {
      const result = machine.attempt(mission);
      story.flush();
      const team = result.success ? new TeamSnapshot(this.#rules, machine) : this;
      return Object.freeze({ ...result, mission, team, log: plainText(lines).trimStart() });
    };
    return {
      attempt: this.#rules.at(
        this.#state,
        work,
        forPlayer ? listenerFor(0, secretRulesOf(this.#rules.program), story.tell) : story.tell,
      ),
      lines,
    };
  }

  choose(offer: string | readonly string[], better?: Criterion): string | undefined {
    return this.chooseAmong(offer, openMissions(this.#rules.program, offer), better);
  }

  /** `choose`, with only some of the missions still open. */
  chooseAmong(offer: string | readonly string[], open: string[], better?: Criterion): string | undefined {
    if (better) return chooseMission(open, (mission) => this.#imagine(mission), better);
    if (typeof offer !== 'string')
      throw new TypeError('A list of missions needs a function that compares two teams.');
    return this.#rules.at(this.#state, (machine) => machine.choose(offer, open));
  }

  train(offer: string | readonly string[], better?: Criterion): Training {
    const remaining = openMissions(this.#rules.program, offer);
    const attempts: Attempt[] = [];
    const current = (): TeamSnapshot => TeamSnapshot.of(attempts.at(-1)?.team ?? this);
    while (remaining.length > 0) {
      const mission = current().chooseAmong(offer, remaining, better);
      if (mission === undefined) break;
      const attempt = current().attempt(mission);
      attempts.push(attempt);
      if (!attempt.success) break;
      remaining.splice(remaining.indexOf(mission), 1);
    }
    const lists = { attempts: Object.freeze(attempts), remaining: Object.freeze(remaining) };
    return Object.freeze({ success: remaining.length === 0, team: current(), ...lists });
  }

  sheet(): string {
    return plainText(this.#rules.at(this.#state, (machine) => teamSheetOf(machine, this.#rules.program)));
  }

  /** The sheet as the team's player may see it. */
  sheetLines(): LogLine[] {
    return this.#rules.at(this.#state, (machine) =>
      teamSheetOf(machine, this.#rules.program, viewFor(machine.view, 0)),
    );
  }

  #imagine(mission: string): Candidate {
    return this.#rules.at(this.#state, (machine) =>
      machine.attempt(mission, { imagined: true }).success
        ? new TeamSnapshot(this.#rules, machine)
        : undefined,
    );
  }

  #idOf(member: Hero | string): number {
    return HeroSnapshot.viewOf(this.member(typeof member === 'string' ? member : member.name)).id;
  }

  #after(work: (machine: WorkbenchMachine) => unknown): Team {
    return this.#rules.at(this.#state, (machine) => {
      work(machine);
      return new TeamSnapshot(this.#rules, machine);
    });
  }
}
