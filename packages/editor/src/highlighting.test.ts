import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { homeFolder, rulesetsFolder } from '@fray/node';
import { sourceTokens } from '@fray/parser';
import { beforeAll, expect, test } from '@jest/globals';

const require = createRequire(import.meta.url);
const oniguruma = require('vscode-oniguruma');
const textmate = require('vscode-textmate');
let grammar;

beforeAll(async () => {
  await oniguruma.loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
  const file = join(homeFolder, 'packages/editor/vscode/syntaxes/fray.tmLanguage.json');
  const loadGrammar = async () => JSON.parse(readFileSync(file, 'utf8'));
  grammar = await new textmate.Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar }).loadGrammar(
    'source.fray',
  );
});

/** The innermost scope of each character. */
function scopesOf(text: string): string[] {
  let state = textmate.INITIAL;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return Array.from({ length: line.length + 1 }, (_, at) =>
      tokens.findLast((token) => token.startIndex <= at).scopes.at(-1),
    );
  });
}

test.each([
  ['unit ‸"Jon Snow": Warrior', 'entity.name.type'],
  ['class A { stat ‸level = 1 }', 'variable.other'],
  ['piece ‸Card {', 'entity.name.type'],
  ['  ‸secret var pile = 1', 'storage.type'],
  ['  ‸secret += 1', 'variable.other'],
  ['  try best hit(foe) ‸by foe.rank', 'keyword.other'],
  ['  battle Boss ‸retry up to 2', 'keyword.other'],
  ['‸level Cellar {', 'storage.type'],
  ['  ‸level += 1', 'variable.other'],
  ['  } else if ‸let a = b {', 'storage.type'],
  ['  while ‸let a = b {', 'storage.type'],
  ['  ‸value 30', 'keyword.other'],
  ['  gold += loot.‸value', 'variable.other.property'],
  ['  battle Ana ‸vs Bo', 'keyword.other'],
  ['‸items Gear from "gear.csv"', 'storage.type'],
  ['units A from "a.xlsx" ‸sheet "B"', 'keyword.other'],
  ['  ‸reading hp from "PV"', 'keyword.other'],
  ['  ‸where "a" is "b"', 'keyword.other'],
  ['  ‸reading += 1', 'variable.other'],
  ['  x = ‸2d6 + 1', 'constant.numeric'],
  ['  x = ‸d20_bonus', 'variable.other'],
  ['  x = 1..‸6', 'constant.numeric'],
  ['  say "a {b + ‸1}"', 'constant.numeric'],
  ['  say "a {b} ‸# c"', 'string.quoted.double'],
  ['  map """\n  ‸#@.#\n  """', 'string.quoted.triple'],
  ['  x = "open\n  ‸# note', 'comment.line'],
])('%j is %s', (marked, scope) => {
  expect(scopesOf(marked.replace('‸', ''))[marked.indexOf('‸')]).toBe(`${scope}.fray`);
});

test('in the bundled rulesets, no name is coloured as a keyword and nearly every keyword is', () => {
  const text = readdirSync(rulesetsFolder)
    .filter((name) => name.endsWith('.fray'))
    .map((name) => readFileSync(join(rulesetsFolder, name), 'utf8'))
    .join('\n');
  const scopes = scopesOf(text);
  const { tokens } = sourceTokens('all.fray', text);
  const looksLikeKeyword = ({ start }) => /^(keyword|storage)/.test(scopes[start]);
  const keywords = tokens.filter(({ role }) => role === 'keyword');
  expect(tokens.filter((token) => token.role === 'name' && looksLikeKeyword(token))).toEqual([]);
  expect(keywords.filter(looksLikeKeyword).length / keywords.length).toBeGreaterThan(0.98);
});
