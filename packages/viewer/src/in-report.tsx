// The script of a report. It opens the battles that the page carries.
import type { Recording } from '@fray/play';
import { render } from 'preact';
import { Viewer } from './viewer.tsx';

async function unpacked(text: string): Promise<Recording> {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate-raw'))).json();
}

const dialog = document.body.appendChild(document.createElement('dialog'));
dialog.className = 'battle';
dialog.addEventListener('close', () => render(null, dialog));

function show({ title, steps }: Recording): void {
  dialog.ariaLabel = title;
  render(
    <>
      <form method="dialog">
        <h2>{title}</h2>
        <button>Close</button>
      </form>
      <Viewer steps={steps} />
    </>,
    dialog,
  );
  dialog.showModal();
}

for (const button of document.querySelectorAll<HTMLElement>('[data-recording]')) {
  button.hidden = false;
  button.addEventListener('click', () => void unpacked(button.dataset.recording ?? '').then(show));
}
