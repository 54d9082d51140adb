import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { Knob } from '../../worker/jobs/knobs.ts';

function shownValue(value: number, { isPercent }: Knob): string {
  return String(Number((isPercent ? 100 * value : value).toPrecision(12)));
}

export function valueText(value: number, knob: Knob): string {
  return shownValue(value, knob) + (knob.isPercent ? '%' : '');
}

/** One number as a slider and a field. The field takes values past the slider's ends. */
export function KnobRow({
  knob,
  value,
  onTurn,
}: {
  knob: Knob;
  value: number;
  onTurn(value: number): void;
}): VNode {
  const id = useId();
  // Half a number, such as `0.`, must stay as it was typed.
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const { name, label, low, high, step, isPercent, place } = knob;
  const isTurned = value !== knob.value;
  const type = ({ value: text, valueAsNumber }: HTMLInputElement): void => {
    setTyped(text);
    if (Number.isFinite(valueAsNumber))
      onTurn(Number((valueAsNumber / (isPercent ? 100 : 1)).toPrecision(12)));
  };
  return (
    <div class={isTurned ? 'knob turned' : 'knob'}>
      <label for={id} title={`${name}, in ${place}`}>
        {label}
      </label>
      <input
        type="range"
        aria-label={`${name} slider`}
        aria-valuetext={valueText(value, knob)}
        min={Math.min(low, value)}
        max={Math.max(high, value)}
        step={step}
        value={value}
        onInput={({ currentTarget }) => onTurn(currentTarget.valueAsNumber)}
      />
      <span class={isPercent ? 'field percent' : 'field'}>
        <input
          id={id}
          type="number"
          step="any"
          aria-label={name}
          value={typed ?? shownValue(value, knob)}
          onInput={({ currentTarget }) => type(currentTarget)}
          onBlur={() => setTyped(undefined)}
        />
      </span>
    </div>
  );
}
