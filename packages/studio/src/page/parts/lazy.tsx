import type { FunctionComponent } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** A part whose code is fetched when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  let Part: FunctionComponent<Props> | undefined;
  return (props) => {
    const [state, setState] = useState('Loading…');
    useEffect(() => {
      if (Part) return;
      load().then(
        (loaded) => ((Part = loaded), setState('')),
        () => setState('This part could not be fetched. Load the page again.'),
      );
    }, []);
    return Part ? <Part {...props} /> : <p class="empty">{state}</p>;
  };
}
