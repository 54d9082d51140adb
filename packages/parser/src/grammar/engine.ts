import { EmbeddedActionsParser, type IOrAlt, type ParserMethod } from 'chevrotain';
import { tokenTypes, type Kind, type Token } from '../lexer/tokens.ts';

type Body = () => unknown;

interface Rule {
  body: Body;
  /** Chevrotain has to know a rule that makes a choice, or that a parse starts from. */
  isNeeded: boolean;
}

/** Rules are declared beside their construct, and gathered here until the parser is first needed. */
const rules: Rule[] = [];

/** Thrown at the first token of what is being recorded, since no choice looks further. */
const STARTED = Symbol('started');

function recordStart<T>(body: () => T): T | undefined {
  try {
    return body();
  } catch (error) {
    if (error === STARTED) return undefined;
    throw error;
  }
}

/** Chevrotain's grammar methods, which are protected, opened up to the files of this folder. */
class Engine extends EmbeddedActionsParser {
  readonly #methods = new Map<Rule, ParserMethod<[], unknown>>();
  readonly #validates: boolean;
  #recorded = 0;

  /** Every start of Fray pays for what is recorded, so only validation records the whole grammar. */
  constructor(validates: boolean) {
    super(Object.values(tokenTypes), { maxLookahead: 1, skipValidations: !validates });
    this.#validates = validates;
    for (const rule of rules.filter(({ isNeeded }) => isNeeded || validates))
      this.#methods.set(rule, this.RULE(`rule${this.#methods.size}`, this.#recordable(rule.body)));
  }

  /** Chevrotain learns the grammar by running each rule once, with no input and dummy results. */
  get isRecording(): boolean {
    return this.RECORDING_PHASE;
  }

  analyse(): void {
    this.performSelfAnalysis();
  }

  /** Rules may only be called from within a rule. */
  start(rule: Rule): unknown {
    return this.#methods.get(rule)?.call(this);
  }

  call(rule: Rule): unknown {
    const method = this.#methods.get(rule);
    return method ? this.subrule(this.#occurrence(), method) : rule.body();
  }

  ahead(distance: number): Token {
    return this.LA(distance) as Token;
  }

  advance(): void {
    this.SKIP_TOKEN();
  }

  token(kind: Kind): Token {
    const token = this.consume(this.#occurrence(), tokenTypes[kind]) as Token;
    if (this.RECORDING_PHASE && !this.#validates) throw STARTED;
    return token;
  }

  optional<T>(first: Kind, body: () => T): T | undefined {
    if (this.RECORDING_PHASE) return this.option(this.#occurrence(), () => recordStart(body));
    return this.ahead(1).kind === first ? body() : undefined;
  }

  repeated(first: Kind, body: () => void): void {
    if (this.RECORDING_PHASE) this.many(this.#occurrence(), () => recordStart(body));
    else while (this.ahead(1).kind === first) body();
  }

  choice(alternatives: IOrAlt<unknown>[]): unknown {
    if (!this.RECORDING_PHASE) return this.or(0, alternatives);
    return this.or(
      0,
      alternatives.map(({ ALT }) => ({ ALT: () => recordStart(ALT) })),
    );
  }

  #recordable(body: Body): Body {
    return () => (this.RECORDING_PHASE ? recordStart(body) : body());
  }

  /** Only the recorded grammar needs each use of a token or rule to have a number of its own. */
  #occurrence(): number {
    return this.RECORDING_PHASE ? this.#recorded++ % 256 : 0;
  }
}

let current: Engine | undefined;

function buildEngine(validates: boolean): Engine {
  current = new Engine(validates);
  current.analyse();
  return current;
}

/** Throws if Chevrotain finds a fault in the grammar. */
export function validateGrammar(): void {
  buildEngine(true);
  current = undefined;
}

export function engine(): Engine {
  return current ?? buildEngine(false);
}

function declared(body: Body, isNeeded: boolean): Rule {
  const rule = { body, isNeeded };
  rules.push(rule);
  return rule;
}

/** Declares a grammar rule. Each token that it can start with must be reached when it is recorded. */
export function rule<T>(body: () => T): () => T {
  const own = declared(body, false);
  return () => engine().call(own) as T;
}

/** A rule that a parse starts from. */
export function startRule<T>(body: () => T): () => T {
  const own = declared(body, true);
  return () => engine().start(own) as T;
}

/** The one of `options` that starts with the next token, or undefined. */
export function oneOf<T>(options: () => (() => T)[]): () => T | undefined {
  let alternatives: IOrAlt<unknown>[] | undefined;
  const choose = (): unknown =>
    engine().choice((alternatives ??= [...options(), (): undefined => undefined].map((ALT) => ({ ALT }))));
  const own = declared(choose, true);
  return () => engine().call(own) as T | undefined;
}
