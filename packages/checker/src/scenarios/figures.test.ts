import { draft } from '@fray/analysis/testing';
import { load } from '@fray/node/library';

test.each([
  'measure has by card in 3 = 1',
  'measure has by a in Cards, b in Cards, c in Cards, d in Cards = 1',
  'measure has by pair in [[1]] = 1',
  'measure cards by card in Cards = 1',
  'setup { record cards = 1 }',
  'expect mean(card[1]) > 1',
  'expect mean(cards[1][2]) > 1',
  'expect percentile(cards, 50) > 1',
  'expect take_rate(rewards) < 80%',
  'expect take_rate(reward) < 80',
  'expect survival_rate(Anna) > 50%',
  'expect survival_rate(Ana, Ana, Ana) > 50%',
  'expect pick_rate(reward) < 80%',
  'tune odds in 0..1; aim take_rate(reward) = 50%',
  'track win_rate(Ana)',
])('`%s` is refused', (line) => {
  expect(() => load({ text: draft(line) })).toThrowErrorMatchingSnapshot();
});

test('a battle has no stages', () => {
  const text = draft('expect clear_rate > 50%').replace('send Ana on Cellar', 'battle Ana vs Rat');
  expect(() => load({ text })).toThrowErrorMatchingSnapshot();
});
