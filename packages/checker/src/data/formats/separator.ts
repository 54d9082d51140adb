/** In order of preference: a comma may be a decimal mark, so it loses ties. */
const SEPARATORS = ['\t', ';', '|', ','];
const SAMPLED_LINES = 50;

/** What stands between the cells of a CSV file, and where they start, which is after any `sep=` line. */
export function separatorOf(text: string): { separator: string; start: number } {
  const stated = /^"?sep=(.)"?[^\S\r\n]*(?:\r\n?|\n)/i.exec(text);
  return { separator: stated?.[1] ?? guessSeparator(text), start: stated?.[0].length ?? 0 };
}

export function sampleOf(text: string): string[] {
  return text
    .slice(0, 100_000)
    .replace(/"[^"]*"/g, 'x')
    .split(/[\r\n]+/, SAMPLED_LINES);
}

/** The one that splits the most lines, and most evenly. */
function guessSeparator(text: string): string {
  const lines = sampleOf(text).map((line) => line.trim());
  let best = { separator: ',', score: 0 };
  for (const separator of SEPARATORS) {
    const widths = lines.map((line) => line.split(separator).length).filter((width) => width > 1);
    const alike = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
    const cells = widths.reduce((sum, width) => sum + width, 0);
    const score = widths.length + alike + cells / (cells + 1);
    if (score > best.score) best = { separator, score };
  }
  return best.separator;
}
