import {
  cellPlace,
  describeConstant,
  type Behaviour,
  type Class,
  type Conduct,
  type Expression,
  type Field,
  type Given,
  type Member,
  type Program,
  type Scenario,
  type Statement,
} from '@fray/checker';
import { writeName, type Span } from '@fray/parser';
import { currentExpression } from '../tuning/targets.ts';
import { drawLevel, terrainNames } from './level-text.ts';
import { meaningOf } from './meaning.ts';

/** One thing that a designer can change. */
export interface Part {
  kind: 'value' | 'rule';
  /** The declaration that it belongs to, if it is not one itself. */
  owner: string | undefined;
  /** Equal for parts that behave alike, however they are laid out. */
  meaning: string;
  /** As written. */
  text: string;
  /** Where a value is written. */
  span?: Span;
  /** Of a `set` line: the value that holds without it. */
  replaces?: Part;
}

/** A statement or an expression, which has a `kind`, or else a member with a body. */
interface Passage {
  span: Span;
  kind?: string;
  body?: Statement[];
}

/** Every part of a program, by a name that a designer would know: `Soldier.power`, `Fighter: action attack`. */
export class Outline {
  readonly parts = new Map<string, Part>();
  private readonly program: Program;
  private owner: string | undefined;

  constructor(program: Program, scenarios: readonly Scenario[]) {
    this.program = program;
    this.addContent();
    this.addRules();
    this.addPlaces();
    for (const scenario of scenarios) this.addScenario(scenario);
  }

  private addContent(): void {
    const { params, templates, rosters, groups, rosterSets, enumerations, charts } = this.program;
    const names = (items: { name: string }[]): string => items.map(({ name }) => writeName(name)).join(', ');
    for (const param of params) this.expression(writeName(param.name), param.value);
    for (const unit of templates) {
      this.within('unit', unit.name, (name) => {
        this.value(`${name}: kind`, writeName((unit.parent ?? unit.class).name));
        this.given(name, unit.given);
        this.expression(`${name}: job`, unit.job);
        if (unit.wears) this.value(`${name}: wears`, unit.wears.map((item) => this.show(item)).join(', '));
      });
    }
    for (const { name: roster, entries, given } of rosters) {
      this.within('roster', roster, (name) => {
        const members = entries.map(({ template, count }) =>
          count ? `${this.show(count)} x ${writeName(template.name)}` : writeName(template.name),
        );
        this.value(`${name}: members`, members.join(', '));
        this.given(name, given);
      });
    }
    for (const { name, members } of groups)
      this.rule(`group ${writeName(name)}`, names(members), members.map((m) => m.name).join('\n'));
    for (const { name, rosters: formed } of rosterSets) {
      this.rule(`rosters ${writeName(name)}`, names(formed), `${formed.length} teams`);
    }
    for (const { name: table, members, conduct } of enumerations) {
      if (conduct) this.conduct(writeName(table), conduct);
      for (const member of members) {
        const name = `${writeName(table)}.${writeName(member.name)}`;
        this.declare(name, () => {
          for (const [column, cell] of member.cells) {
            this.value(
              `${name}.${writeName(column.name)}`,
              describeConstant(cell),
              cellPlace(column, member.index),
            );
          }
          for (const [column, dice] of member.dice ?? [])
            this.expression(`${name}.${writeName(column.name)}`, dice);
          if (conduct) this.conduct(name, conduct, member);
        });
      }
    }
    for (const chart of charts) {
      const { rows, columns, values } = chart;
      this.within('table', chart.name, (name) => {
        for (const row of rows.members) {
          for (const column of columns.members) {
            const cell = `${name}[${writeName(row.name)}][${writeName(column.name)}]`;
            this.value(
              cell,
              String(values[row.index]?.[column.index]),
              cellPlace(chart, row.index * columns.members.length + column.index),
            );
          }
        }
      });
    }
  }

  private addRules(): void {
    const { classes, pieces, statuses, items, jobs, functions, policies, rules, team, hit } = this.program;
    for (const piece of pieces) {
      this.within('piece', piece.name, (name) => {
        this.given(name, piece.given);
        this.conduct(name, piece.conduct);
      });
    }
    for (const each of classes) this.within('class', each.name, (name) => this.addClass(name, each));
    for (const status of statuses) {
      this.within('status', status.name, (name) => {
        const { lasts, stacking } = status;
        if (lasts) this.value(`${name}: lasts`, `${this.show(lasts.length)} ${lasts.unit}`);
        this.value(
          `${name}: stacks`,
          stacking.kind === 'up-to' ? `up to ${this.show(stacking.limit)}` : stacking.kind,
        );
        if (status.skipsTurn) this.value(`${name}: skips turn`, 'yes');
        this.given(name, status.given);
        this.behaviour(name, status);
      });
    }
    for (const item of items) {
      this.within('item', item.name, (name) => {
        if (item.takes) this.value(`${name}: takes`, `${item.takes.count} x ${item.takes.slot.name}`);
        this.expression(`${name}: value`, item.value);
        this.code(
          `${name}: require`,
          item.requirements.map(({ condition }) => condition),
        );
        this.given(name, item.given);
        this.behaviour(name, item);
      });
    }
    for (const job of jobs) {
      this.within('job', job.name, (name) => {
        if (job.primary) this.value(`${name}: primary`, job.primary.name);
        this.behaviour(name, job);
      });
    }
    for (const fn of functions) this.code(`fn ${writeName(fn.name)}`, fn.body);
    for (const { name, forClass, forTeam } of policies) {
      for (const [owner, body] of forClass)
        this.code(`policy ${writeName(name)} for ${writeName(owner.name)}`, body);
      this.code(`policy ${writeName(name)} for Team`, forTeam);
    }
    this.code('rules: round', rules.round);
    this.value('rules: grid', rules.grid === 6 ? 'hex' : String(rules.grid));
    if (rules.terrain) this.value('rules: terrain', writeName(rules.terrain.usual.name));
    if (rules.isVictoryManual) this.value('rules: victory', 'manual');
    this.behaviour('rules', { actions: [], modifiers: [], reactions: rules.reactions });
    for (const [name, { given }] of Object.entries({ rules, team, hit })) this.given(name, given);
  }

  private addClass(name: string, owner: Class): void {
    if (owner.parent) this.value(`${name}: kind`, writeName(owner.parent.name));
    this.given(name, owner.given);
    for (const field of owner.fields) {
      this.expression(`${name}.${writeName(field.name)}: at least`, field.atLeast);
      this.expression(`${name}.${writeName(field.name)}: starts`, field.pool?.starts);
    }
    for (const slot of owner.slots)
      this.value(`${name}: slot ${writeName(slot.name)}`, `holds ${slot.holds}`);
    for (const [method, fn] of owner.methods) this.code(`${name}: fn ${writeName(method)}`, fn.body);
    this.code(
      `${name}: require`,
      owner.requirements.map(({ condition }) => condition),
    );
    this.code(`${name}: policy`, owner.policy);
    this.behaviour(name, owner);
  }

  private addPlaces(): void {
    const { levels, tasks, missions, taverns } = this.program;
    for (const level of levels) {
      const { entrances, starts, occupants } = level;
      const drawn = drawLevel(this.program, level);
      this.rule(
        `level ${writeName(level.name)}`,
        drawn + meaningOf([entrances, starts, occupants, terrainNames(this.program, level)]),
        drawn,
      );
    }
    for (const { name, requirements, ease, effect } of tasks) {
      const conditions = requirements.map(({ condition }) => condition);
      this.code(`task ${writeName(name)}`, [...conditions, ...(ease ? [ease] : []), ...effect]);
    }
    for (const { name, body, reward } of missions)
      this.code(`mission ${writeName(name)}`, [...body, ...reward]);
    for (const { name, missions: offered, preferences } of taverns) {
      const order = preferences.map(
        ({ highest, value }) => `${highest ? 'highest' : 'lowest'} ${this.show(value)}`,
      );
      const text = `missions ${offered.map((each) => writeName(each.name)).join(', ')}\nprefer ${order.join(', then ')}`;
      this.rule(`tavern ${writeName(name)}`, meaningOf([offered, preferences]), text);
    }
  }

  private addScenario(scenario: Scenario): void {
    this.within('scenario', scenario.name, () => {
      const name = `scenario ${writeName(scenario.name)}`;
      // A roster that the line itself makes has no entry of its own, but its units do.
      this.parts.set(name, {
        ...this.part('value', this.source(scenario.contest.span)),
        meaning: meaningOf(scenario.contest),
      });
      for (const setting of scenario.settings) {
        const replaced = currentExpression({ ...scenario, settings: [] }, setting.target);
        this.expression(`${setting.name} in ${name}`, setting.value, replaced);
      }
      for (const { name: measure, value, when } of scenario.measures) {
        this.code(`${name}: measure ${writeName(measure)}`, when ? [value, when] : [value]);
      }
      this.code(`${name}: setup`, scenario.setup);
      this.value(`${name}: max_rounds`, String(scenario.maxRounds));
    });
  }

  /** Of a piece or a table, or what one row adds. */
  private conduct(name: string, { methods, reactions, rowReactions }: Conduct, row?: Member): void {
    for (const [method, fn] of methods)
      this.code(`${name}: fn ${writeName(method)}`, (row ? fn.byRow?.get(row) : fn)?.body);
    this.behaviour(name, {
      actions: [],
      modifiers: [],
      reactions: row ? (rowReactions.get(row) ?? []) : reactions,
    });
  }

  private behaviour(name: string, { actions, reactions, modifiers }: Omit<Behaviour, 'name' | 'span'>): void {
    for (const action of actions) {
      const { targets, when, weight, cooldown, priority, body } = action;
      const meaning = meaningOf([targets, when?.condition, weight, cooldown, priority, body]);
      this.rule(`${name}: action ${writeName(action.name.name)}`, meaning, this.lines(action));
    }
    const eventOf = ({ event }: (typeof reactions)[number]): string =>
      typeof event === 'string' ? event : event.name;
    for (const event of new Set(reactions.map(eventOf))) {
      this.code(
        `${name}: on ${event}`,
        reactions.filter((reaction) => eventOf(reaction) === event),
      );
    }
    this.code(`${name}: modify`, modifiers);
  }

  private given(name: string, values: Map<Field, Given>): void {
    for (const [field, { value, byKey = [] }] of values) {
      const stat = `${name}.${writeName(field.name.replace(/\.max$/, ''))}`;
      this.expression(stat, value);
      if (field.hidden) this.value(`${stat}: seen by`, field.hidden === 'secret' ? 'nobody' : 'its team');
      field.axes?.forEach((axis, at) => {
        if (axis.kind === 'range')
          this.value(`${stat}: range ${at + 1}`, `${this.show(axis.low)}..${this.show(axis.high)}`);
      });
      for (const [key, keyed] of byKey) this.expression(`${stat}[${writeName(key.name)}]`, keyed);
    }
  }

  private within(keyword: string, name: string, add: (name: string) => void): void {
    this.declare(`${keyword} ${writeName(name)}`, () => add(writeName(name)));
  }

  private declare(owner: string, add: () => void): void {
    this.value(owner, '');
    this.owner = owner;
    add();
    this.owner = undefined;
  }

  private part(kind: Part['kind'], text: string): Part {
    return { kind, owner: this.owner, meaning: text, text };
  }

  private value(name: string, text: string, span?: Span): void {
    this.parts.set(name, { ...this.part('value', text), span });
  }

  private expression(name: string, value: Expression | undefined, replaced?: Expression): void {
    const partOf = (each: Expression): Part => ({
      ...this.part('value', this.show(each)),
      meaning: meaningOf(each),
      span: each.span,
    });
    if (value) this.parts.set(name, { ...partOf(value), replaces: replaced && partOf(replaced) });
  }

  private rule(name: string, meaning: string, text: string): void {
    this.parts.set(name, { ...this.part('rule', text), meaning });
  }

  private code(name: string, passages: readonly Passage[] | undefined): void {
    if (!passages?.length) return;
    const texts = new Set(passages.map((each) => (each.kind ? this.source(each.span) : this.lines(each))));
    this.rule(name, meaningOf(passages), [...texts].join('\n'));
  }

  private show(value: Expression): string {
    const written = this.source(value.span).replace(/\s+/g, ' ');
    const isAsWritten = written !== '' && (value.kind !== 'constant' || /^[\d._]+%$/.test(written));
    return isAsWritten || value.kind !== 'constant' ? written : describeConstant(value.value);
  }

  /** The place of an action, reaction or modifier is only its name, so this runs on to the end of its body. */
  private lines({ span, body }: Passage): string {
    const text = this.program.sources.get(span.file) ?? '';
    const last = Math.max(span.end, body?.at(-1)?.span.end ?? 0);
    const rest = text.slice(last).search(/[\r\n]|$/);
    return text.slice(text.lastIndexOf('\n', span.start) + 1, last + rest);
  }

  private source({ file, start, end }: Span): string {
    return this.program.sources.get(file)?.slice(start, end) ?? '';
  }
}
