import { checkProgram, memoryFiles } from '@fray/checker';
import compile from 'watr/compile';
import { compileScenario } from '../compile.ts';
import { assemble, printModule } from './assemble.ts';
import { Instructions } from './instructions.ts';

const GAME = `class Fighter {
  life health = 2000000
  stat power = -70
  var luck = 0.25
  var rolls: [number] = []
  action strike(foe in enemies) { damage(foe, abs(power) + roll(1..power * power) + max(luck, sqrt(luck))) }
  action pray { if chance(10%) { heal(self, 2) }; luck = min(luck * 1.5, ceil(luck)); power = floor(power / 3) - d6 }
  action brood { rolls.add(d20); if rolls.count() > 3 { rolls = [] } }
  action rest { heal(self, 1) }
  action wait { luck = -luck; luck = abs(luck) }
  action jeer(foe in enemies) { foe.power = foe.power mod 7 - 9 }
}
unit Ana: Fighter; unit Bo: Fighter { power = 4 }
roster Pair { Ana, Bo }
scenario Duel { battle Pair vs Bo; sweep Ana.power in 1..3 }`;

/** By id, since watr puts the hints last and the standard wants them before the code. */
function sectionsOf(bytes) {
  const sections = {};
  for (let at = 8; at < bytes.length;) {
    const id = bytes[at++];
    let size = 0;
    for (let shift = 0, more = true; more; shift += 7)
      [size, more] = [size | ((bytes[at] & 127) << shift), bytes[at++] > 127];
    sections[id] = Buffer.from(bytes.subarray(at, (at += size))).toString('hex');
  }
  return sections;
}

test.each([
  ['plain', { optimise: false }],
  ['optimised', { tallies: true }],
  ['with events', { decisions: 'caller' }],
  ['with dice that are asked for', { dice: 'asked' }],
])('code that is %s comes out as watr assembles it', (_, options) => {
  const { program, diagnostics } = checkProgram('game.fray', memoryFiles({ 'game.fray': GAME }));
  expect(diagnostics).toEqual([]);
  let module;
  compileScenario(program, program.scenarios[0], { ...options, afterPass: (_, now) => (module = now) });
  expect(sectionsOf(assemble(module))).toEqual(sectionsOf(compile(printModule(module))));
});

test.each([
  ...[0, 63, 64, -64, -65, 2 ** 31 - 1, -(2 ** 31)].map((value) => ['integer', value]),
  ...[0n, 64n, -65n, 2n ** 63n - 1n, -(2n ** 63n)].map((value) => ['long', value]),
  ...[0.1, -0, 5e-324, NaN, Infinity, -Infinity].map((value) => ['float', value]),
])('the %s %s comes out as watr assembles it', (kind, value) => {
  const lines = [];
  const out = new Instructions(lines);
  out[kind](value);
  out.write('drop');
  const theirs = compile(`(module (func ${lines.join(' ')}))`);
  expect([...theirs.slice(-out.bytes.length - 1, -1)]).toEqual([...out.bytes.done()]);
});
