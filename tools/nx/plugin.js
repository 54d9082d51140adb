// Gives every project its targets, with inputs worked out from what its files import.
//
// The project graph holds only the imports of source, so it is the layers. A test may import from any layer, which
// would make the graph a circle, so what a target reaches beyond its own project is listed among its inputs instead.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const workspace = fileURLToPath(new URL('../..', import.meta.url));
const { scripts } = JSON.parse(readFileSync(join(workspace, 'package.json'), 'utf8'));
const inWorkspace = (...globs) => globs.map((glob) => `{workspaceRoot}/${glob}`);
const notInWorkspace = (...globs) => inWorkspace(...globs).map((glob) => `!${glob}`);

/** What a project's tests read, besides what they import and the bundled games. */
const readByTests = { node: ['docs/scale.md'] };

export const createNodes = ['nx.json', () => [['nx.json', { projects: projects() }]]];

function projects() {
  const packages = readdirSync(join(workspace, 'packages'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => [name, `packages/${name}`]);
  const roots = new Map([...packages, ['conformance', 'conformance'], ['tools', 'tools']]);
  const imports = new Map([...roots].flatMap(([name, root]) => importsOf(name, root)));
  const reach = (...parts) => {
    const reached = new Set(parts);
    for (const part of reached) for (const next of imports.get(part) ?? []) reached.add(next);
    return reached;
  };

  const all = { scenarios: scenariosProject(reach('cli')) };
  for (const [name, root] of roots) {
    const imported = [...imports.get(name)].map((part) => part.split('/')[0]);
    all[root] = {
      name,
      tags: [`layer:${name}`],
      implicitDependencies: [...new Set(imported)].filter((other) => other !== name),
      targets: {
        lint: lint(name, root),
        typecheck: typecheck(name, root, reach(name, `${name}/testing`)),
        test: test(name, root, reach(name, `${name}/testing`, `${name}/tests`)),
      },
    };
  }
  Object.assign(all.tools.targets, toolsTargets(all.tools.targets.test));
  return all;
}

/** A project has three parts: `NAME` is its source, `NAME/testing` its helpers and `NAME/tests` its tests. */
function importsOf(name, root) {
  const [source, helpers, tests] = [new Set(), new Set([name]), new Set()];
  for (const file of readdirSync(join(workspace, root), { recursive: true })) {
    if (!/\.tsx?$/.test(file) || file.includes('node_modules')) continue;
    const part = file.endsWith('.test.ts') ? tests : /\btesting\b/.test(file) ? helpers : source;
    const text = readFileSync(join(workspace, root, file), 'utf8');
    for (const [, imported] of text.matchAll(/'@fray\/(\w+(?:\/testing)?)/g)) part.add(imported);
    if (part !== source && /\bcommandFile\b/.test(text)) part.add('cli');
  }
  return [
    [name, source],
    [`${name}/testing`, helpers],
    [`${name}/tests`, tests],
  ];
}

/** The files of the packages reached, without the tests and helpers that are not. */
function filesOf(reached, own) {
  const names = [...reached].filter((part) => !part.includes('/') && part !== own).sort();
  return names.flatMap((name) => [
    ...inWorkspace(`packages/${name}/**/*`),
    ...notInWorkspace(`packages/${name}/**/*.test.ts`, `packages/${name}/**/*.snap`),
    ...(reached.has(`${name}/testing`) ? [] : notInWorkspace(`packages/${name}/**/testing/**`)),
  ]);
}

function lint(name, root) {
  const loose = name === 'tools' ? ['*.js'] : [];
  return {
    command: ['eslint --max-warnings 0', root, ...loose].join(' '),
    cache: true,
    inputs: ['{projectRoot}/**/*', 'toolchain', ...inWorkspace('eslint.config.js', ...loose)],
  };
}

function typecheck(name, root, reached) {
  return {
    command: `tsc --project ${root}`,
    cache: true,
    inputs: ['{projectRoot}/**/*', '!{projectRoot}/**/*.test.ts', 'toolchain', ...filesOf(reached, name)],
  };
}

function test(name, root, reached) {
  // Only through `node` can a test find the bundled games, or start what is built.
  const isHosted = reached.has('node');
  return {
    command: `${scripts.jest} --passWithNoTests --roots ${root}`,
    cache: true,
    dependsOn: isHosted ? ['tools:build'] : [],
    inputs: [
      '{projectRoot}/**/*',
      'toolchain',
      'jest',
      ...(isHosted ? ['installation'] : []),
      ...inWorkspace(...(readByTests[name] ?? [])),
      ...filesOf(reached, name),
    ],
  };
}

function toolsTargets(test) {
  return {
    // Never cached: it takes a second, and leaves alone what is up to date.
    build: { command: 'node tools/run.js tools/build/build.ts' },
    // A long task of its own, which nx starts early and a change to the docs does not repeat.
    'test-release': { ...test, command: `${scripts.jest} --roots tools/release` },
    test: {
      command: `${test.command} --testPathIgnorePatterns tools/release/`,
      cache: true,
      dependsOn: ['build', 'test-release'],
      // The links of the docs may lead anywhere.
      inputs: ['toolchain', 'jest', ...inWorkspace('**/*')],
    },
  };
}

function scenariosProject(command) {
  const fray = (words) => ({
    command: `node dist/fray.js ${words} scenarios`,
    cache: true,
    dependsOn: ['tools:build'],
    inputs: ['toolchain', 'installation', ...filesOf(command)],
  });
  return { name: 'scenarios', targets: { lint: fray('fmt --check'), balance: fray('test') } };
}
