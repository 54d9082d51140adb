import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { workbookOf } from '@fray/checker/testing';
import { commandFile } from '@fray/node';
import { folderWith } from '@fray/node/testing';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { createProtocolConnection } from 'vscode-languageserver/node';

const rules = `# Someone who fights.
class Knight {
  life health
  stat might = 3
  action strike(foe in enemies) {
    let blow = might + d6
    damage(foe, blow)
  }
}
`;
const study = `use "rules.fray"
unit "Sir Kay": Knight { health = 20; might = 4 }
units Club from "club.csv"
scenario Duel { battle "Sir Kay" vs Tor }
`;
const saved = {
  'rules.fray': rules,
  'study.fray': study,
  'club.csv': 'name,class,health,might\nTor,Knight,9,2\n',
};
const folder = folderWith(saved);
const uriOf = (name: string) => pathToFileURL(join(folder, name)).href;

const server = spawn(process.execPath, [commandFile, 'lsp', '--stdio']);
const client = createProtocolConnection(server.stdout, server.stdin);
const opened = new Map<string, number>();
const registrations = [];
let tooEarly;
let onDiagnostics = (_published) => {};

beforeAll(async () => {
  client.onNotification('textDocument/publishDiagnostics', (published) => onDiagnostics(published));
  client.onClose(() => client.dispose());
  client.onRequest('client/registerCapability', (params) => void registrations.push(...params.registrations));
  client.listen();
  tooEarly = await client.sendRequest('textDocument/hover', {}).catch((error) => error);
  const capabilities = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };
  await client.sendRequest('initialize', { processId: null, rootUri: uriOf(''), capabilities });
  await client.sendNotification('initialized', {});
});
afterEach(async () => {
  for (const uri of opened.keys())
    await client.sendNotification('textDocument/didClose', { textDocument: { uri } });
  opened.clear();
});
afterAll(() => {
  client.dispose();
  server.kill();
});

let version = 0;

/** Puts text in the editor without saving it. ‸ marks the cursor. */
function type(name: string, marked: string) {
  const uri = name.includes(':') ? name : uriOf(name);
  const text = marked.replace('‸', '');
  version += 1;
  if (opened.has(uri)) {
    void client.sendNotification('textDocument/didChange', {
      textDocument: { uri, version },
      contentChanges: [{ text }],
    });
  } else {
    void client.sendNotification('textDocument/didOpen', {
      textDocument: { uri, version, languageId: 'fray', text },
    });
  }
  opened.set(uri, version);
  return {
    textDocument: { uri },
    position: TextDocument.create(uri, '', 0, text).positionAt(marked.indexOf('‸')),
  };
}

const diagnosticsOf = (uri: string) =>
  new Promise((resolve) => {
    onDiagnostics = (published) =>
      published.uri === uri && published.version === opened.get(uri) && resolve(published.diagnostics);
  });
const ask = (method: string, cursor, more = {}) =>
  client.sendRequest(`textDocument/${method}`, { ...cursor, ...more });
const offered = async (name: string, marked: string) =>
  (await ask('completion', type(name, marked))).map(({ label }) => label);
const edited = (text: string, edits) => TextDocument.applyEdits(TextDocument.create('', '', 0, text), edits);

describe('diagnostics', () => {
  test('come as you type, and go when it is put right', async () => {
    type('study.fray', study.replace('health', 'helth'));
    expect(await diagnosticsOf(uriOf('study.fray'))).toContainEqual(
      expect.objectContaining({
        message: expect.stringContaining('did you mean `health`?'),
        range: { start: { line: 1, character: 25 }, end: { line: 1, character: 30 } },
      }),
    );
    type('study.fray', study);
    expect(await diagnosticsOf(uriOf('study.fray'))).toEqual([]);
  });

  test('follow unsaved changes to a file that is used', async () => {
    type('study.fray', study);
    type('rules.fray', rules.replaceAll('might', 'force'));
    expect(JSON.stringify(await diagnosticsOf(uriOf('study.fray')))).toContain('might');
  });

  test('follow a file that appears on disk, which the editor is asked to watch for', async () => {
    type('cave.fray', 'use "rules.fray"\nunits Late from "late" as Knight');
    expect(JSON.stringify(await diagnosticsOf(uriOf('cave.fray')))).toContain('late');
    expect(registrations).toMatchObject([
      { method: 'workspace/didChangeWatchedFiles', registerOptions: { watchers: [{ globPattern: '**/*' }] } },
    ]);
    writeFileSync(join(folder, 'late'), 'name,health\nBors,9\n');
    void client.sendNotification('workspace/didChangeWatchedFiles', {
      changes: [{ uri: uriOf('late'), type: 1 }],
    });
    expect(await diagnosticsOf(uriOf('cave.fray'))).toEqual([]);
  });

  test('of a workbook are shown where it is read, with their cell', async () => {
    writeFileSync(
      join(folder, 'b.xlsx'),
      workbookOf({
        Club: [
          ['name', 'health'],
          ['Bors', 'lots'],
        ],
      }),
    );
    type('book.fray', 'use "rules.fray"\nunits Book from "b.xlsx" as Knight');
    expect(await diagnosticsOf(uriOf('book.fray'))).toMatchObject([
      { message: expect.stringMatching(/^Club!B2: .*lots/), range: { start: { line: 1, character: 16 } } },
    ]);
  });

  test('leave alone an old version from git, whose files are not beside it', async () => {
    const uri = `git:${folder}/study.fray?HEAD`;
    type(uri, study);
    expect(await diagnosticsOf(uri)).toEqual([]);
  });

  test('work in a buffer that was never saved', async () => {
    type('untitled:Untitled-1', 'use arena\nunit A: Fighter {');
    expect(await diagnosticsOf('untitled:Untitled-1')).toContainEqual(
      expect.objectContaining({ message: 'this `{` is never closed' }),
    );
  });
});

describe('completion offers', () => {
  test('members after a dot, in a half-typed call', async () => {
    const labels = await offered('rules.fray', rules.replace('blow)\n  }\n}', 'foe.‸'));
    expect(labels).toEqual(expect.arrayContaining(['health', 'might', 'alive']));
    expect(labels).not.toContain('blow');
  });

  test('locals, stats, built-ins and keywords on an empty line', async () => {
    expect(await offered('rules.fray', rules.replace('damage(foe, blow)', '‸'))).toEqual(
      expect.arrayContaining(['blow', 'foe', 'might', 'damage', 'let', 'randomly']),
    );
  });

  test('the stats of a unit, the lines of a scenario and the bundled rulesets', async () => {
    expect(await offered('study.fray', study.replace('might = 4', 'mi‸'))).toContain('might');
    expect(await offered('study.fray', study.replace('Tor }', 'Tor; ‸ }'))).toEqual(
      expect.arrayContaining(['runs', 'sweep']),
    );
    expect(await offered('study.fray', 'use ‸')).toContain('arena');
  });

  test('a name in quotes where it needs them', async () => {
    for (const typed of ['Si‸', '"Si‸"']) {
      const marked = study.replace('vs Tor', `vs ${typed}`);
      const kay = (await ask('completion', type('study.fray', marked))).find(
        ({ label }) => label === 'Sir Kay',
      );
      expect(edited(marked.replace('‸', ''), [kay.textEdit])).toContain('vs "Sir Kay" }');
    }
  });

  test('the clauses of a data file', async () => {
    expect(await offered('study.fray', study.replace('"club.csv"', '"club.csv" ‸'))).toEqual(
      expect.arrayContaining(['where', 'reading', 'sheet']),
    );
  });

  test('nothing in a comment', async () => {
    expect(await offered('rules.fray', rules.replace('fights.', 'fights.‸'))).toEqual([]);
  });
});

test('hover shows a declaration and its comment', async () => {
  const { contents } = await ask('hover', type('study.fray', study.replace('Knight', 'Kni‸ght')));
  expect(contents.value).toBe('```fray\nclass Knight\n```\n\nSomeone who fights.');
});

test('go to definition crosses files, into a spreadsheet too', async () => {
  expect(await ask('definition', type('study.fray', study.replace('might', '‸might')))).toEqual({
    uri: uriOf('rules.fray'),
    range: { start: { line: 3, character: 7 }, end: { line: 3, character: 12 } },
  });
  expect(await ask('definition', type('study.fray', study.replace('Tor', 'Tor‸')))).toMatchObject({
    uri: uriOf('club.csv'),
    range: { start: { line: 1 } },
  });
});

test('references are found in files that are not open', async () => {
  const cursor = type('rules.fray', rules.replace('Knight', '‸Knight'));
  const places = await ask('references', cursor, { context: { includeDeclaration: false } });
  expect(places.map(({ uri }) => uri).sort()).toEqual([uriOf('club.csv'), uriOf('study.fray')]);
});

describe('rename', () => {
  test('refuses a name that a workbook holds', async () => {
    writeFileSync(
      join(folder, 'c.xlsx'),
      workbookOf({
        Club: [
          ['name', 'vigour'],
          ['Bors', 9],
        ],
      }),
    );
    const cursor = type('book.fray', 'class Squire { life ‸vigour }\nunits Book from "c.xlsx" as Squire');
    await expect(ask('rename', cursor, { newName: 'pep' })).rejects.toThrow(
      /c.xlsx, which only a spreadsheet/,
    );
  });

  test('changes every file of the project, with quotes where they are needed', async () => {
    const { changes } = await ask('rename', type('rules.fray', rules.replace('might', 'mi‸ght')), {
      newName: 'raw force',
    });
    expect(Object.entries(saved).map(([name, text]) => edited(text, changes[uriOf(name)] ?? []))).toEqual([
      rules.replaceAll('might', '"raw force"'),
      study.replace('might', '"raw force"'),
      saved['club.csv'].replace('might', 'raw force'),
    ]);
  });

  test.each([
    ['a name that is taken', rules.replace('might', '‸might'), 'health', /would break rules.fray/],
    [
      'a name that would hide another',
      rules.replace('blow', '‸blow').replace('blow)', 'blow + might)'),
      'might',
      /would break/,
    ],
    ['a built-in', rules.replace('damage', '‸damage'), 'hurt', /damage is built in/],
    ['what a bundled ruleset declares', 'use arena\nclass B: ‸Fighter {}', 'F', /bundled ruleset arena/],
  ])('refuses %s', async (_, marked, newName, reason) => {
    await expect(ask('rename', type('rules.fray', marked), { newName })).rejects.toThrow(reason);
  });
});

test('formatting tidies a file, and leaves a broken one alone', async () => {
  const messy = rules.replace('might = 3', '  might=3;');
  const options = { options: { tabSize: 8, insertSpaces: false } };
  expect(edited(messy, await ask('formatting', type('rules.fray', messy), options))).toBe(rules);
  expect(await ask('formatting', type('rules.fray', 'class  A {'), options)).toEqual([]);
});

test('every request is answered at each stage of typing a file', async () => {
  const whole = rules + study.replace('use "rules.fray"\n', '');
  for (let length = 0; length <= whole.length; length += 3) {
    const cursor = type('draft.fray', `${whole.slice(0, length)}‸`);
    const [completions] = await Promise.all(
      ['completion', 'hover', 'definition'].map((method) => ask(method, cursor)),
    );
    expect(completions).toBeInstanceOf(Array);
  }
});

test('a request before `initialize` is refused', () => expect(tooEarly.code).toBe(-32002));

test('after `shutdown` the server refuses every request, and ends cleanly when told to', async () => {
  const ended = once(server, 'exit');
  await client.sendRequest('shutdown');
  const cursor = { textDocument: { uri: uriOf('rules.fray') }, position: { line: 0, character: 0 } };
  for (const request of [ask('hover', cursor), client.sendRequest('shutdown')]) {
    await expect(request).rejects.toMatchObject({ code: -32600 });
  }
  await client.sendNotification('exit');
  expect(await ended).toEqual([0, null]);
});
