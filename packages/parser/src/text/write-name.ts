/** Words that would read as something else at the start of a value or a statement. */
const misread = new Set(
  `true false none self super not if else match what_if and or mod in is as then
   break continue restart return play any random _`.split(/\s+/),
);

/** A name as it is written in a file: bare if it can be, else in quotes. */
export function writeName(name: string): string {
  const isWord = /^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(name) && !/^d\d+$/.test(name);
  return isWord && !misread.has(name) ? name : writeText(name);
}

/** Text in quotes, with `\"`, `\\` and `\n` for what cannot stand there. */
export function writeText(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replace(/\r\n?|\n/g, '\\n')}"`;
}
