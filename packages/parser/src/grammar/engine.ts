import { EmbeddedActionsParser, type IOrAlt, type ParserMethod } from 'chevrotain';
import { tokenTypes, type Kind, type Token } from '../lexer/tokens.ts';

type Body = () => unknown;
type Method = ParserMethod<[], unknown>;

/** Rules are declared beside their construct, and gathered here until the parser is first needed. */
const bodies: Body[] = [];

/** Chevrotain tells a rule's decisions apart by number. Ours each hang on one token, so it is that token's. */
const decisionOf = new Map(Object.keys(tokenTypes).map((kind, at) => [kind, at + 1]));

/** Chevrotain's grammar methods, which are protected, opened up to the files of this folder. */
class Engine extends EmbeddedActionsParser {
  readonly #methods: Method[];
  #recorded = 0;

  constructor(validate: boolean) {
    super(Object.values(tokenTypes), { maxLookahead: 1, skipValidations: !validate });
    this.#methods = bodies.map((body, at) => this.RULE(`rule${at}`, body));
  }

  /** Chevrotain learns the grammar by running each rule once, with no input and dummy results. */
  get isRecording(): boolean {
    return this.RECORDING_PHASE;
  }

  analyse(): void {
    this.performSelfAnalysis();
  }

  /** Rules may only be called from within a rule. */
  start(rule: number): unknown {
    return this.#methods[rule]?.call(this);
  }

  call(rule: number): unknown {
    return this.subrule(this.#occurrence(), this.#methods[rule] as Method);
  }

  ahead(distance: number): Token {
    return this.LA(distance) as Token;
  }

  advance(): void {
    this.SKIP_TOKEN();
  }

  token(kind: Kind): Token {
    return this.consume(this.#occurrence(), tokenTypes[kind]) as Token;
  }

  optional<T>(first: Kind, body: () => T): T | undefined {
    return this.option(decisionOf.get(first) ?? 0, body);
  }

  repeated(first: Kind, body: () => void): void {
    this.many(decisionOf.get(first) ?? 0, body);
  }

  choice(alternatives: IOrAlt<unknown>[]): unknown {
    return this.or(0, alternatives);
  }

  /** Only the recorded grammar needs each use of a token or rule to have a number of its own. */
  #occurrence(): number {
    return this.RECORDING_PHASE ? this.#recorded++ % 256 : 0;
  }
}

let current: Engine | undefined;

/** Chevrotain's checks of the grammar cost start-up time, so only a test asks for them. */
export function buildEngine(validate: boolean): Engine {
  current = new Engine(validate);
  current.analyse();
  return current;
}

export function engine(): Engine {
  return current ?? buildEngine(false);
}

/**
 * Declares a grammar rule. Every `optional` and `repeated` in its body must be reached when it is
 * recorded, so they cannot stand behind an `if`; calls to other rules can.
 */
export function rule<T>(body: () => T): () => T {
  const id = bodies.push(body) - 1;
  return () => engine().call(id) as T;
}

/** A rule that a parse starts from. */
export function startRule<T>(body: () => T): () => T {
  const id = bodies.push(body) - 1;
  return () => engine().start(id) as T;
}

/** The one of `rules` that starts with the next token, or undefined. */
export function oneOf<T>(rules: () => (() => T)[]): () => T | undefined {
  let alternatives: IOrAlt<unknown>[] | undefined;
  return rule(() => {
    alternatives ??= [...rules(), (): undefined => undefined].map((ALT) => ({ ALT }));
    return engine().choice(alternatives) as T | undefined;
  });
}
