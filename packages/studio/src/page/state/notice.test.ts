import { jest } from '@jest/globals';
import { passingNotice } from './notice.ts';

afterEach(() => jest.useRealTimers());

test('a notice has its whole time, however little the last one had left', () => {
  jest.useFakeTimers();
  const notice = passingNotice();
  notice.value = 'First';
  jest.advanceTimersByTime(5999);
  notice.value = 'Second';
  jest.advanceTimersByTime(5999);
  expect(notice.value).toBe('Second');
  jest.advanceTimersByTime(1);
  expect(notice.value).toBeUndefined();
});
