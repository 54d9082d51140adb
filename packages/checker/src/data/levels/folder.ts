const PAPERWORK = /^(readme|licen[cs]e|copying|changelog|notes|credits)(\.|$)/i;
const NOT_A_MAP =
  /^~\$|(~|\.(md|fray|baseline|json|html|pdf|png|jpe?g|gif|svg|zip|bak|orig|swp|tmp|db|ini|ts[xj]|t[xj]|tiled-\w+|world|ldtkl))$/i;

/** The entries of a folder that may be levels, 2 before 10. */
export function levelFilesAmong(entries: string[]): string[] {
  return entries
    .filter((entry) => !entry.startsWith('.') && !PAPERWORK.test(entry) && !NOT_A_MAP.test(entry))
    .sort((a, b) => compareText(naturalKey(a), naturalKey(b)) || compareText(a, b));
}

export function withoutExtension(entry: string): string {
  return entry.replace(/\.\p{L}\w*$/u, '');
}

/** No locale takes part, so the order is the same on every machine. */
function naturalKey(entry: string): string {
  return withoutExtension(entry)
    .toLowerCase()
    .replace(/[\s_-]+/g, '')
    .replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}

function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
