import { Machine } from './machine.ts';
import { Stepper } from './stepper.ts';
import { buildOf, programOf } from './testing/programs.ts';
import { randomGame } from './testing/random-game.ts';

const STOPS = 400;

const answerTo = (asked, nth) => (Math.imul(nth + 1, 0x9e3779b1) >>> 12) % Math.max(2, asked);

/** The questions and the ending, with the battle left in memory as it lies. */
function playedInPlace(build) {
  const { suspended, answer, saved, ending } = build.addresses.stepping;
  const machine = new Machine(build);
  const story = [];
  machine.select(0);
  for (machine.exports.step(); machine.word(suspended) && story.length < STOPS; machine.exports.step()) {
    machine.exports.saveStop();
    const asked = machine.floats[saved / 8];
    machine.setWord(answer, answerTo(asked, story.push(asked)));
  }
  if (story.length === STOPS) return story;
  return [
    ...story,
    [...machine.floats.subarray(ending / 8 + 1, ending / 8 + 1 + build.catalogue.measures.length)],
  ];
}

/** The same, with each stop handed to another instance, which knows nothing but its words. */
function playedInTurns(build) {
  const steppers = [new Stepper(build, 0), new Stepper(build, 0)];
  const story = [];
  let stop = steppers[0].begin();
  for (let rounds = 0; story.length < STOPS;) {
    const [from, to] = steppers;
    steppers.reverse();
    to.memory.set(from.memory.subarray(from.latest, from.latest + from.length), to.loaded);
    if (stop === 'end') return [...story, to.ending().samples];
    const nth = story.push(to.asked());
    stop = stop === 'round' ? to.playRound(rounds++) : to.answer(answerTo(to.asked(), nth));
  }
  return story;
}

const seeds = Array.from({ length: Number(process.env.FRAY_RANDOM_GAMES ?? 6) }, (_, at) => at + 1);

test.each(seeds)('a stop holds all that the rest of random game %d depends on', (seed) => {
  const program = programOf(randomGame(seed).replaceAll(/lookahead\(.*?\)/g, 'default'));
  const build = buildOf(program, { dice: 'asked' });
  expect(playedInTurns(build)).toEqual(playedInPlace(build));
});
