import { quote } from '../../context/context.ts';
import { member, type Json } from '../formats/json.ts';
import { Unreadable } from '../formats/unreadable.ts';

export function textAt(object: Json | undefined, key: string): string {
  return member(object, key)?.text ?? '';
}

export function listAt(object: Json | undefined, key: string): Json[] {
  return member(object, key)?.items ?? [];
}

/** With no fallback, it must be there. */
export function numberAt(object: Json, key: string, fallback?: number): number {
  const value = member(object, key);
  const number = value?.text ? Number(value.text) : fallback;
  if (number !== undefined && Number.isFinite(number)) return number;
  throw damagedAt(value ?? object, `${quote(key)} should be a number here`);
}

export function sizeAt(object: Json, key: string): number {
  const size = numberAt(object, key);
  if (Number.isInteger(size) && size > 0) return size;
  throw damagedAt(member(object, key) ?? object, `${quote(key)} should be a whole number, 1 or more`);
}

/** `[x, y]`. */
export function pairAt(object: Json, key: string, fallback?: [number, number]): [number, number] {
  const [x, y] = member(object, key)?.items?.map(({ number }) => number) ?? fallback ?? [];
  if (x === undefined || y === undefined) throw damagedAt(object, `${quote(key)} should be two numbers here`);
  return [x, y];
}

export function damagedAt({ span }: Pick<Json, 'span'>, cause: string): Unreadable {
  return new Unreadable(`this map is damaged: ${cause}`, { span });
}
