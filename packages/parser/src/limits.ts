/** The most characters in a source or data file: 20 MB of plain text. */
export const maxSourceLength = 20 * 1024 * 1024;

/** Twice what 20 MB of ordinary source holds. A file of nothing but brackets would exhaust memory. */
export const maxTokens = 8_000_000;

/** Brackets, blocks and prefix operators inside one another. */
export const maxNesting = 200;

/**
 * `a + b + c`, `a.b.c` and `else if` read as flat, but each link deepens the tree. Bounding the
 * whole depth lets every later phase recurse over it safely.
 */
export const maxTreeDepth = 500;

/** Past this many errors the file is hardly Fray, and more would only bury the first. */
export const maxErrors = 100;
