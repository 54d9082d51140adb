import { createProgress } from './progress.ts';

function screen(columns = 80) {
  const state = { time: 0, writes: [] };
  const progress = createProgress({ columns, write: (text) => state.writes.push(text) }, () => state.time);
  const at = (time, done, label = 'Duel') => {
    state.time = time;
    progress.update({ label, done, total: 1000 });
  };
  return { at, progress, writes: state.writes };
}

test('a quick job shows no bar', () => {
  const { at, progress, writes } = screen();
  at(100, 900);
  progress.clear();
  expect(writes).toEqual([]);
});

test('a longer one shows how far it is and the time left, and then clears its line', () => {
  const { at, progress, writes } = screen();
  at(0, 0);
  at(30_000, 250);
  at(30_010, 251);
  progress.clear();
  expect(writes).toEqual([
    '\r█████░░░░░░░░░░░░░░░ 25%  250 battles  1 min 30 s left  Duel\u001b[K',
    '\r\u001b[K',
  ]);
});

test('the line never wraps, whatever its label', () => {
  const { at, writes } = screen(50);
  at(1000, 500, '決闘\n'.repeat(30));
  expect(writes[0]).toBe('\r██████████░░░░░░░░░░ 50%  500 battles  決闘␊決闘␊\u001b[K');
});

test('a slow start does not count against the time left', () => {
  const { at, writes } = screen();
  at(0, 0);
  at(500, 1);
  for (let second = 2; second <= 10; second++) at(second * 1000, (second - 2) * 100);
  expect(writes[0]).not.toContain('left');
  expect(writes.at(-1)).toContain('800 battles  2 s left');
});
