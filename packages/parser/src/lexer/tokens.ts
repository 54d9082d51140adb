import type { IToken, TokenType } from 'chevrotain';

/** Every keyword is contextual: the grammar turns it back into a word wherever a name may stand. */
// prettier-ignore
export const keywords = [
  'action', 'active', 'aim', 'and', 'any', 'as', 'assert', 'at', 'battle', 'best', 'break', 'by', 'class',
  'columns', 'continue', 'cooldown', 'crawl', 'do', 'ease', 'effect', 'else', 'emit', 'enum', 'event', 'expect',
  'false', 'fn', 'follow', 'for', 'formula', 'freely', 'from', 'glyph', 'goal', 'grid', 'group', 'hex', 'highest',
  'hit', 'holds', 'if', 'in', 'is', 'item', 'job', 'keys', 'label', 'lasts', 'layer', 'league', 'least',
  'legend', 'let', 'level', 'levels', 'life', 'lowest', 'manual', 'map', 'match', 'max_rounds', 'mean',
  'measure', 'mission', 'missions', 'mod', 'modify', 'none', 'not', 'of', 'on', 'or', 'param', 'perform',
  'piece', 'play', 'policy', 'pool', 'precision', 'prefer', 'primary', 'priority', 'private', 'random',
  'randomly', 'record', 'remains', 'repeat', 'repeats', 'require', 'restart', 'retry', 'return', 'reward',
  'rolls', 'roster', 'rosters', 'round', 'rounds', 'row', 'rules', 'runs', 'say', 'scenario', 'secret', 'seed',
  'self', 'send', 'separately', 'set', 'setup', 'show', 'sides', 'skips', 'slot', 'stacks', 'starts', 'stat',
  'status', 'step', 'super', 'sweep', 'table', 'takes', 'task', 'tavern', 'team', 'terrain', 'test', 'then',
  'through', 'to', 'together', 'tolerance', 'track', 'train', 'true', 'try', 'tune', 'turn', 'turns', 'unit', 'units',
  'up', 'use', 'using', 'value', 'var', 'victory', 'vs', 'wearing', 'wears', 'weight', 'what_if', 'when',
  'where', 'while', 'with', 'x',
  // Of data files.
  'items', 'jobs', 'key', 'named', 'percent', 'reading', 'sheet', 'statuses',
] as const;

// prettier-ignore
export const symbols = [
  '==', '!=', '<=', '>=', '=>', '+=', '-=', '*=', '/=', '..', '?.', '??',
  '{', '}', '(', ')', '[', ']', ',', ';', ':', '.', '?', '=', '<', '>', '+', '-', '*', '/',
] as const;

// The text of a `say` is `say start`, then `say text` and holes, then `say end`.
// prettier-ignore
const others = [
  'a word', 'a number', 'a dice roll', 'a quote', 'a map', 'say start', 'say text', 'hole start', 'hole end',
  'say end', 'stray }', 'line break', 'file end', 'not known',
] as const;

export type Keyword = (typeof keywords)[number];
export type Kind = Keyword | (typeof symbols)[number] | (typeof others)[number];

const kinds: Kind[] = [...keywords, ...symbols, ...others];

/** No lexer sees these, so a name is all that they need. */
export const tokenTypes = Object.fromEntries(kinds.map((kind) => [kind, { name: `<${kind}>` }])) as Record<
  Kind,
  TokenType
>;

const keywordSet: ReadonlySet<string> = new Set(keywords);

export function isKeyword(text: string): text is Keyword {
  return keywordSet.has(text);
}

export function isWord(token: Token): boolean {
  return token.kind === 'a word' || keywordSet.has(token.kind);
}

export function isName(token: Token): boolean {
  return token.kind === 'a quote' || isWord(token);
}

/** A large file has millions of these, so whatever can be derived is not stored. */
export class Token implements IToken {
  /** The token that closes this bracket, if any does. */
  partner: Token | undefined = undefined;
  /** Already reported, in a way that spoils the rest of its line. */
  faulty = false;

  constructor(
    public kind: Kind,
    readonly image: string,
    readonly start: number,
    /** What a number or a quote stands for. */
    public value?: string | number,
  ) {}

  get end(): number {
    return this.start + this.image.length;
  }

  get startOffset(): number {
    return this.start;
  }

  get tokenType(): TokenType {
    return tokenTypes[this.kind];
  }

  get tokenTypeIdx(): number {
    return this.tokenType.tokenTypeIdx ?? 0;
  }
}
