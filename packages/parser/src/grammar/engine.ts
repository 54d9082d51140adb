import { EmbeddedActionsParser, type IOrAlt, type ParserMethod } from 'chevrotain';
import { tokenTypes, type Kind, type Token } from '../lexer/tokens.ts';

type Body = () => unknown;
type Method = ParserMethod<[], unknown>;

/** Rules are declared beside their construct, and gathered here until the parser is first needed. */
const bodies: Body[] = [];

/** Thrown to end the recording of a rule. */
const STARTED = Symbol('started');

function recordUntilStarted<T>(body: () => T): T | undefined {
  try {
    return body();
  } catch (error) {
    if (error === STARTED) return undefined;
    throw error;
  }
}

/** Chevrotain's grammar methods, which are protected, opened up to the files of this folder. */
class Engine extends EmbeddedActionsParser {
  readonly #methods: Method[];
  #recorded = 0;
  /** To choose among rules, Chevrotain need only know how each starts. Recording the rest would slow every start. */
  readonly #recordsOnlyStarts: boolean;

  constructor(validate: boolean) {
    super(Object.values(tokenTypes), { maxLookahead: 1, skipValidations: !validate });
    this.#recordsOnlyStarts = !validate;
    this.#methods = bodies.map((body, at) =>
      this.RULE(`rule${at}`, () => (this.RECORDING_PHASE ? recordUntilStarted(body) : body())),
    );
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
    const token = this.consume(this.#occurrence(), tokenTypes[kind]) as Token;
    if (this.RECORDING_PHASE && this.#recordsOnlyStarts) throw STARTED;
    return token;
  }

  optional<T>(first: Kind, body: () => T): T | undefined {
    if (!this.RECORDING_PHASE) return this.ahead(1).kind === first ? body() : undefined;
    return this.option(this.#occurrence(), () => recordUntilStarted(body));
  }

  repeated(first: Kind, body: () => void): void {
    if (this.RECORDING_PHASE) this.many(this.#occurrence(), () => recordUntilStarted(body));
    else while (this.ahead(1).kind === first) body();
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

function buildEngine(validate: boolean): Engine {
  current = new Engine(validate);
  current.analyse();
  return current;
}

/** Chevrotain's checks of the grammar cost start-up time, so only a test asks for them. */
export function validateGrammar(): void {
  buildEngine(true);
  current = undefined;
}

export function engine(): Engine {
  return current ?? buildEngine(false);
}

/** Declares a grammar rule. Each token that it can start with must be reached when it is recorded. */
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
