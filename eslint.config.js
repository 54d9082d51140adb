import { builtinModules } from 'node:module';
import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const pure = [
  ...['parser', 'abi', 'stats', 'checker', 'compiler', 'engine', 'runner', 'tables'],
  ...['game', 'analysis', 'play', 'report', 'editor', 'viewer', 'api', 'studio'],
];
const layers = [...pure, 'node', 'cli', 'tools'];
const tests = ['**/*.test.ts', '**/*.testing.ts', '**/testing/**'];

// A package may import those before it. Three may import less.
const mayImport = new Map(layers.map((layer, index) => [layer, layers.slice(0, index)]));
mayImport.set('engine', ['abi']).set('editor', ['parser', 'abi', 'checker']);
mayImport.set(
  'report',
  mayImport.get('report').filter((layer) => layer !== 'runner'),
);

const depConstraints = [...mayImport].map(([layer, others]) => ({
  sourceTag: `layer:${layer}`,
  onlyDependOnLibsWithTags: others.map((other) => `layer:${other}`),
}));

/** Unlike `no-restricted-imports`, this sees `import()` too. */
const importOf = (pattern, message) => ({
  selector: `Literal.source[value=/${pattern.replaceAll('/', '\\x2F')}/]`,
  message,
});
const restricted = (...rules) => ({ 'no-restricted-syntax': ['error', ...rules.flat()] });

// nx learns what a target depends on from these names.
const byName = importOf('^[.].*/(packages|src|tools|conformance)/', 'Import another package as @fray/NAME.');
const inSource = [byName, importOf('[/.]testing([/.]|$)', 'Only tests may import test helpers.')];

const hostsOnly = 'Only the packages node and cli may use Node. Reach it through the Host.';
const nodeModules = [...builtinModules, 'piscina', 'bullmq', 'ioredis'].join('|');
const nodeGlobals = Object.keys(globals.node).filter((name) => !(name in globals.browser));
const inPureSource = [
  ...inSource,
  importOf(`^node:|^(${nodeModules})(/|$)|/node([.]js)?$`, hostsOnly),
  { selector: `TSTypeReference Identifier[name=/^(Buffer|NodeJS)$/]`, message: hostsOnly },
];

// The last bit of these differs between versions of Node, and would reach the tables. Powers of 2 are exact.
const unportable = [
  "BinaryExpression[operator='**'][left.value!=2]",
  "MemberExpression[object.name='Math'][property.name=/^(pow|exp|expm1|log|log1p|hypot|cbrt)$/]",
].map((selector) => ({ selector, message: 'Use the arithmetic of stats/src/portable.ts.' }));

export default defineConfig(
  { ignores: ['**/dist/', '.cache/', '.nx/', 'results/', 'tools/release/fixtures/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [typescript.configs.strict],
    rules: {
      // The compiler's builders take callbacks that may or may not yield a value.
      '@typescript-eslint/no-invalid-void-type': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: tests,
    plugins: { '@nx': nx },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // This rule needs nx's project graph and is skipped without one: lint with `npm run lint`.
      '@nx/enforce-module-boundaries': [
        'error',
        { depConstraints, checkDynamicDependenciesExceptions: ['@fray/.*'] },
      ],
    },
  },
  { files: ['**/*.{ts,tsx}'], rules: restricted(byName) },
  { files: ['packages/**/*.{ts,tsx}'], ignores: tests, rules: restricted(inSource) },
  {
    files: pure.map((layer) => `packages/${layer}/src/**/*.{ts,tsx}`),
    ignores: tests,
    rules: {
      ...restricted(inPureSource),
      'no-restricted-globals': [
        'error',
        { globals: nodeGlobals.map((name) => ({ name, message: hostsOnly })), checkGlobalObject: true },
      ],
    },
  },
  {
    files: ['stats/src', 'analysis/src', 'runner/src/tally', 'tables/src/tabulate'].map(
      (folder) => `packages/${folder}/**/*.ts`,
    ),
    ignores: tests,
    rules: restricted(inPureSource, unportable),
  },
);
