import { useEffect } from 'preact/hooks';

/** Takes files that are dropped anywhere on the page, before an editor under them can. */
export function useDroppedFiles(take: (files: File[]) => void): void {
  useEffect(() => {
    const stopper = new AbortController();
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === 'drop') take([...event.dataTransfer.files]);
    };
    for (const type of ['dragover', 'drop'] as const)
      addEventListener(type, handle, { capture: true, signal: stopper.signal });
    return () => stopper.abort();
  }, [take]);
}
