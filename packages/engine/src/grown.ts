/** The same array if it holds `length` numbers already, else a longer copy. */
export function grown<Numbers extends Int32Array | Float64Array>(numbers: Numbers, length: number): Numbers {
  if (length <= numbers.length) return numbers;
  const Longer = numbers.constructor as new (length: number) => Numbers;
  const longer = new Longer(Math.max(length, Math.ceil(1.5 * numbers.length)));
  longer.set(numbers);
  return longer;
}
