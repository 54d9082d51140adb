import type { AimLine, TuneLine } from '@fray/parser';
import { quote, report, reportDuplicate, type Context } from '../context/context.ts';
import type { Tune } from '../program/index.ts';
import { phraseType } from '../types/describe.ts';
import { fits, NUMBER } from '../types/types.ts';
import type { Draft } from './draft.ts';
import { checkInterval, checkStep } from './numbers.ts';
import { checkTarget, sameTarget, typeOfTarget, writeKnob } from './targets.ts';

export function checkTunes(draft: Draft, lines: TuneLine[]): Tune[] {
  const { context } = draft;
  const tunes: Tune[] = [];
  for (const { knob, values, step } of lines) {
    const target = checkTarget(draft, knob);
    if (!target || values.kind === 'missing') continue;
    const name = writeKnob(knob);
    const type = typeOfTarget(context, target);
    const earlier = tunes.find((tune) => sameTarget(tune.target, target));
    const sweep = draft.sweeps.find((each) => each.kind === 'values' && sameTarget(each.target, target));
    if (earlier) reportDuplicate(context, `${quote(name)} is tuned twice`, knob.span, earlier.span);
    else if (sweep)
      reportDuplicate(context, `${quote(name)} cannot be both swept and tuned`, knob.span, sweep.span);
    else if (!fits(type, NUMBER)) {
      report(context, knob.span, `only numbers can be tuned, but ${quote(name)} is ${phraseType(type)}`);
    } else if (values.kind !== 'range') {
      report(context, values.span, '`tune` searches a range', {
        hint: `Write it like \`tune ${name} in 1..10\`.`,
      });
    } else {
      const ends = checkInterval(context, values, 'the end of a range to tune');
      if (ends)
        tunes.push({ name, span: knob.span, target, ...ends, step: step && checkStep(context, step) });
    }
  }
  return tunes;
}

/** Nothing says how much of one aim the best of another is worth. */
export function checkAimsAgree(context: Context, lines: AimLine[]): void {
  const best = lines.find(({ value }) => typeof value === 'string');
  const other = lines.find((line) => line !== best);
  if (!best || !other) return;
  report(context, best.span, `${quote(`aim ${String(best.value)}`)} must be the only aim of its scenario`, {
    related: [{ span: other.span, label: 'this is another' }],
    hint: 'To weigh several things at once, put them in one `measure`, and aim for the best mean of that.',
  });
}
