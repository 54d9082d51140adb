import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';

export function FileButton({
  label,
  accept,
  onFiles,
}: {
  label: string;
  accept?: string;
  onFiles(files: File[]): void;
}): VNode {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    onFiles([...(currentTarget.files ?? [])]);
    currentTarget.value = '';
  };
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" multiple={!accept} accept={accept} hidden onChange={take} />
    </>
  );
}
