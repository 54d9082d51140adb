import { plural, type Cause, type Coordinates } from '@fray/abi';

/** Twelve digits hide the noise of binary fractions: 0.1 + 0.2 reads 0.3. */
export function amount(value: number | string): string {
  if (typeof value === 'string' || Number.isInteger(value)) return String(value);
  return String(Number(value.toPrecision(12)));
}

export function percent(probability: number): string {
  return `${Number((probability * 100).toPrecision(4))}%`;
}

/** As the log writes every number: without commas. */
export function amountOf(count: number, noun: string): string {
  return `${amount(count)} ${plural(count, noun)}`;
}

/** A length such as `1 turn` or `5 rounds`. */
export function duration(length: number, per: 'turns' | 'rounds'): string {
  return amountOf(length, per.slice(0, -1));
}

export function spoken(name: string): string {
  return name.replace(/(?<=.)_(?=.)/g, ' ');
}

export function actionTitle(action: { action: string; shown: string | undefined }): string {
  return action.shown ?? spoken(action.action);
}

export function place({ x, y }: Coordinates): string {
  return `(${x}, ${y})`;
}

export function causeTitle(cause: Cause): string {
  return cause.kind === 'rules' ? 'the rules' : `${cause.kind} ${cause.name}`;
}

/** The direction of a single step. */
export function heading(from: Coordinates, to: Coordinates, isHex: boolean): string | undefined {
  const south = to.y - from.y;
  // A step to another row of hexes goes half a tile across, and none goes straight up or down.
  const east = isHex && south !== 0 ? 2 * (to.x - from.x) + (to.y % 2) - (from.y % 2) : to.x - from.x;
  if (Math.abs(east) > 1 || Math.abs(south) > 1 || (east === 0 && south === 0)) return undefined;
  return `${['north', '', 'south'][south + 1]}${['west', '', 'east'][east + 1]}`;
}
