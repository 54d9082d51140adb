import fc from 'fast-check';

type Writer = () => string;

/** Writes random, well-typed games that reach into every corner of the compiler. */
class GameWriter {
  private readonly rolls: Generator<number>;
  private depth = 0;
  private names = 0;
  private mayRoll = true;
  private readonly written = new Map<string, string[]>();
  private readonly hasBoard: boolean;
  private readonly spawns: boolean;
  private readonly fractions: boolean;

  constructor(seed: number) {
    this.rolls = (function* () {
      for (let batch = 0; ; batch++)
        yield* fc.sample(fc.noBias(fc.nat()), { seed: seed + batch * 7919, numRuns: 512 });
    })();
    [this.hasBoard, this.spawns, this.fractions] = [
      this.below(4) === 0,
      this.below(5) === 0,
      this.below(2) === 0,
    ];
  }

  private below(count: number): number {
    return (this.rolls.next().value as number) % count;
  }

  private pick(...options: (string | Writer | false)[]): string {
    const open = options.filter((option) => option !== false);
    const option = open[this.below(open.length)] ?? '';
    return typeof option === 'string' ? option : option();
  }

  private nested(leaf: Writer, ...options: (Writer | false)[]): string {
    if (this.depth >= 3 || this.below(4) === 0) return leaf();
    this.depth++;
    const text = this.pick(...options);
    this.depth--;
    return text;
  }

  private pure(write: Writer): string {
    const before = this.mayRoll;
    this.mayRoll = false;
    const text = write();
    this.mayRoll = before;
    return text;
  }

  private lambda(body: (unit: string) => string): string {
    const name = `u${this.names++}`;
    return `${name} => ${body(name)}`;
  }

  /** Rules ask the same question again and again, and the compiler must know when the answer has changed. */
  private perhapsAgain(topic: string, write: Writer): string {
    const key = `${topic} ${this.mayRoll}`;
    const earlier = this.written.get(key) ?? [];
    if (earlier.length > 0 && this.below(3) === 0) return this.pick(...earlier.slice(-3));
    const text = write();
    // One with a lambda could come to lie inside itself, and hide its own parameter.
    if (!/u\d+ =>/.test(text)) this.written.set(key, [...earlier, text]);
    return text;
  }

  private number(unit = 'self'): string {
    return this.perhapsAgain(`number ${unit}`, () => this.newNumber(unit));
  }

  private truth(unit = 'self'): string {
    return this.perhapsAgain(`truth ${unit}`, () => this.newTruth(unit));
  }

  private newNumber(unit: string): string {
    const n = (): string => this.number(unit);
    const key = (): string => this.lambda((each) => this.number(each));
    const leaf = (): string =>
      this.pick(
        `${this.below(9)}`,
        `${unit}.power`,
        `${unit}.hp`,
        `${unit}.mark`,
        `${unit}.guard`,
        `${unit}.focus`,
        'tilt',
        'rounds',
        this.fractions && '35%',
      );
    return this.nested(
      leaf,
      () => `(${n()} ${this.pick('+', '-', '+', '*')} ${n()})`,
      () => `${this.pick('floor', 'ceil', 'round')}(${n()} / ${this.pick('2', '3', '4', '10', '0.7')})`,
      () => `(${n()} mod ${this.pick('3', '5', '-4', this.fractions && '2.5')})`,
      () => `${this.pick('min', 'max')}(${n()}, ${n()})`,
      () => `abs(-${n()})`,
      () => `floor(${n()} / (if ${unit}.guard < 3 then 3 - ${unit}.guard else -2))`,
      () => `(if ${this.truth(unit)} then ${n()} else ${n()})`,
      () => `${this.units()}.count()`,
      () => `${this.units()}.sum(${key()})`,
      () => `(${this.units()}.map(${key()}).${this.pick('max', 'min', 'first', 'last')}() ?? 1)`,
      () => `(${this.unit()}?.power ?? 2)`,
      () => `[${n()}, ${n()}, 3].where(k => k > 2).sum()`,
      () => `${unit}.stacks(Burn)`,
      () => `(${unit}.rival${this.pick('', '?.rival')}?.${this.pick('power', 'mark', 'hp')} ?? 1)`,
      () => `(1..${1 + this.below(4)}).sum(k => k * ${leaf()})`,
      this.hasBoard && (() => `${this.pick('steps', 'distance')}(self, ${unit})`),
      this.mayRoll && (() => this.pick('d6', '2d4', '6d2', 'roll(-2..3)', `${unit}.swing`)),
      this.mayRoll && (() => `what_if { mark += d4; damage(self, 2); mark + hp }`),
    );
  }

  private newTruth(unit: string): string {
    const t = (): string => this.truth(unit);
    const compared = (): string =>
      `${this.number(unit)} ${this.pick('<', '<=', '>', '>=', '==', '!=')} ${this.number(unit)}`;
    return this.nested(
      compared,
      () => `(${t()} ${this.pick('and', 'or')} ${t()})`,
      () => `(not (${t()}))`,
      () => `${this.units()}.${this.pick('any', 'all')}(${this.lambda((each) => this.truth(each))})`,
      () => this.pick(`${unit}.ready`, `${unit}.has(Daze)`, `${unit} is Brute`, `${unit} in ${this.units()}`),
      this.mayRoll && (() => `chance(${this.pick('40%', '0', '1', '1 / 3')})`),
    );
  }

  private units(): string {
    const key = (): string =>
      this.lambda((each) =>
        this.pick(
          () => this.number(each),
          () => `[${each}.mark, ${this.number(each)}]`,
        ),
      );
    return this.nested(
      () => this.pick('enemies', 'enemies', 'allies', 'units', 'team.units', 'fallen'),
      () => `${this.units()}.where(${this.lambda((each) => this.truth(each))})`,
      () => `${this.units()}.where(w => w.ready)`,
      () => `${this.units()}.of(${this.pick('Brute', 'Fighter', 'Trickster')})`,
      () => `${this.units()}.sort_by(${key()})`,
      () => `${this.units()}.${this.pick('take(2)', 'reversed()', this.mayRoll && 'shuffled()')}`,
      () => `near(${this.below(9)})`,
    );
  }

  private unit(): string {
    const key = (): string => this.lambda((each) => this.number(each));
    return (
      this.units() +
      this.pick(
        '.first()',
        '.last()',
        '[2]',
        () => `.min_by(${key()})`,
        () => `.max_by(${key()})`,
        this.mayRoll && '.random()',
        this.mayRoll && (() => `.random_by(${this.lambda((each) => `max(0, ${this.number(each)})`)})`),
      )
    );
  }

  private statement(unit: string): string {
    const block = (target = unit): string => `{ ${this.statement(target)}; ${this.statement(target)} }`;
    const name = `v${this.names++}`;
    const simple = (): string =>
      this.pick(
        () => `damage(${unit}, ${this.number(unit)})`,
        () => `damage(${unit}, d6)`,
        () => `heal(self, ${this.number()} / 4)`,
        () => `${unit}.mark = ${this.number(unit)} mod 1000`,
        () => `${unit}.focus ${this.pick('+=', '-=')} ${this.number(unit)}`,
        () => `apply(${unit}, ${this.pick('Daze', 'Burn(d4)', 'Ward')})`,
        () =>
          this.pick(
            `clear(${unit}, Burn)`,
            'equip(self, Axe)',
            'equip(self, Ring)',
            `${unit}.hp -= 1`,
            'hoard *= 40',
          ),
        () => `rival = ${this.pick(unit, 'none', `${unit}.rival`)}`,
        this.hasBoard &&
          (() =>
            this.pick('post = tile', `if let ${name} = post { if ${name}.next(north).free { mark = 2 } }`)),
        this.spawns && 'if units.count() < 7 { spawn(Imp, team) }',
        this.hasBoard && `if let way = toward(self, ${unit}) { move(self, tile.next(way)) }`,
      );
    return this.nested(
      simple,
      simple,
      () => `if ${this.truth(unit)} ${block()} else ${block()}`,
      () =>
        `for ${name} in ${this.units()} { if ${this.truth(name)} { ${this.pick('break', 'continue')} }; ${this.statement(name)} }`,
      () => `if let ${name} = ${this.unit()} ${block(name)}`,
      () => `if ${this.truth(unit)} ${block()}; if ${this.truth(unit)} ${block()}`,
      () =>
        `var ${name} = ${this.number(unit)}; if ${this.truth(unit)} { ${name} += 1; ${this.statement(unit)} }; mark = ${name} mod 100`,
      () => `repeat ${this.below(3)} ${block()}`,
      () => `randomly { 1 ${block()}; 2 ${block()} }`,
      () => `together ${block()}`,
    );
  }

  private action(name: string): string {
    const when = this.pick(
      '',
      () => `when ${this.pure(() => this.truth('foe'))}`,
      () => `when ${this.pure(() => this.truth())}`,
    );
    const extra = this.pick('', '', 'weight 2', 'cooldown 1 turn');
    return `action ${name}(foe in ${this.pick('enemies', () => this.pure(() => this.units()))}) ${when} ${extra} { ${this.statement('foe')} }`;
  }

  private reaction(): string {
    return this.pick(
      '',
      () => `on ${this.pick('turn_start', 'turn_end', 'round_end', 'start')} { ${this.statement('self')} }`,
      () => `on ${this.pick('taking', 'dealing')}(hit) { hit.amount += ${this.number()} mod 3 }`,
      () => `on damaged(hit) { mark = (mark + hit.amount) mod 50 }`,
      () => `on kill(victim) { heal(self, victim.power) }`,
      () => `on dying { if chance(20%) { hp = 3 } }`,
    );
  }

  private round(): string {
    return this.pick(
      '',
      'rules { round { for u in units.sort_by(w => -w.power) { turn(u) } } }',
      'rules { round { together { for u in units { turn(u) } } }; on draw { restart } }',
      'rules { round { for side in teams { if let u = side.pick(actor in side.units.where(w => w.ready)) { turn(u) } } } }',
      'rules { round { let plans = units.map(u => decide(u)); for plan in plans { if let p = plan { turn(p.unit) { perform p } } } } }',
    );
  }

  write(): string {
    const stat = (): string => this.pick(`${2 + this.below(6)}`, 'roll(2..6)', this.fractions && '3.5');
    const member = (): string => this.pick('A', 'B', 'C', '2 x A');
    const roster = (): string => Array.from({ length: 1 + this.below(3) }, member).join(', ');
    return `param tilt = 1
class Fighter {
  life hp = 20; pool focus = 9 starts 3; stat power; stat guard = 1 at least 0; var mark = 0; var hoard = 1; var rival: Fighter? = none; var post: Tile? = none; formula swing = d4
  fn near(limit: number) = enemies.where(e => e.hp > limit)
  action poke(foe in enemies) { damage(foe, roll(1..5) + power - foe.guard) }
  ${this.action('ploy')}
  ${this.reaction()}
}
class Brute: Fighter { slot hand; ${this.action('ploy')}; ${this.reaction()} }
class Trickster: Fighter { ${this.action('trick')}; ${this.reaction()}; policy { try trick(${this.unit()}); try any } }
status Daze { lasts 1 ${this.pick('turn', 'round')}; skips turn }
status Burn(heat: number) { lasts 2 turns; ${this.pick('', 'stacks separately', 'stacks up to 3')}; on turn_end { damage(self, heat * stacks) } }
status Ward { lasts 2 rounds; modify { guard += 2; hp.max += ${this.pick('0', '5')} } }
item Axe for Brute { takes hand; modify layer 1 { power = power * 2 - guard } }
item Ring { require items.count() < 2; modify { guard -= 1 } }
unit A: Fighter { power = ${stat()} }
unit B: Brute { power = ${stat()}; swing = 2d6 }
unit C: Trickster { power = ${stat()}; hp = ${this.pick('15', 'roll(10..25)')} }
unit Imp: Fighter { power = 1; hp = 4 }
roster Left { ${roster()} }
roster Right { ${roster()} }
${this.round()}
level Yard { map """
1...#...
..#.....
.....#.2
3.......
""" }
scenario Game {
  ${this.pick('battle Left vs Right', 'battle Left vs Right', 'battle Left vs Right vs B', 'league A, Left, C')} ${this.hasBoard ? 'on Yard' : ''}
  ${this.pick('', 'sweep tilt in [-2, 3]', this.fractions && 'sweep A.power in [1.25, 4]')}
  max_rounds 12
  measure health = units.sum(u => u.hp * 7 + u.mark * 3 + u.focus + u.hoard mod 97)
}
`;
  }
}

export function randomGame(seed: number): string {
  return new GameWriter(seed).write();
}
