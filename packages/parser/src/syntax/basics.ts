/** A stretch of a file, in UTF-16 offsets into its decoded text. `end` is exclusive. */
export interface Span {
  file: string;
  start: number;
  end: number;
}

export interface Node {
  span: Span;
}

/**
 * A word, or text in quotes used as a name. `text` is unescaped and in NFC. It is empty only
 * where a half-typed file lacks the name (`foe.`), which the parser has already reported.
 */
export interface Name extends Node {
  text: string;
  quoted: boolean;
}

/** Quoted text where the grammar asks for text: a path, glyph, key, label or message. */
export interface Text extends Node {
  text: string;
}

/** `number`, `bool` and every other simple type are `named`. */
export type TypeSyntax =
  | (Node & { kind: 'named'; name: Name })
  | (Node & { kind: 'optional'; inner: TypeSyntax })
  | (Node & { kind: 'list'; element: TypeSyntax });

/** `text` includes the `#` or `//`. */
export interface Comment extends Node {
  text: string;
}
