import type { Constant, Type } from '../program/index.ts';

/** A type as it is written in a file. */
export function describeType(type: Type): string {
  switch (type.kind) {
    case 'number':
    case 'bool':
    case 'none':
      return type.kind;
    case 'void':
      return 'nothing';
    case 'error':
      return 'unknown';
    case 'unit':
      return type.of?.name ?? 'Unit';
    case 'member':
    case 'piece':
      return type.of.name;
    case 'optional':
      return `${describeType(type.of)}?`;
    case 'list':
      return `[${describeType(type.of)}]`;
    default:
      return type.kind.charAt(0).toUpperCase() + type.kind.slice(1);
  }
}

/** A type as part of a sentence: "a number", "an Item or `none`". */
export function phraseType(type: Type): string {
  switch (type.kind) {
    case 'bool':
      return 'true or false';
    case 'none':
      return '`none`';
    case 'void':
      return 'nothing';
    case 'template':
      return 'the name of a unit';
    case 'optional':
      return `${phraseType(type.of)} or \`none\``;
    case 'list':
      return `a list of ${type.of.kind === 'number' ? 'numbers' : describeType(type.of)}`;
    default:
      return withArticle(describeType(type));
  }
}

export function withArticle(noun: string): string {
  return `${/^(?!uni|use|one)[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;
}

/** A constant as designers read it: `0.3`, `fire`, `Old Bow`. Names are not quoted. */
export function describeConstant(constant: Constant): string {
  switch (constant.kind) {
    case 'number':
      return String(
        Number.isInteger(constant.value) ? constant.value : Number(constant.value.toPrecision(15)),
      );
    case 'bool':
    case 'direction':
      return String(constant.value);
    case 'none':
      return 'none';
    case 'list':
      return `[${constant.value.map(describeConstant).join(', ')}]`;
    default:
      return constant.value.name;
  }
}
