import type { ComponentChildren, VNode } from 'preact';

/** A field for one line of text, with its buttons. */
export function LineForm({
  label,
  placeholder,
  autofocus,
  onText,
  children,
}: {
  label: string;
  placeholder: string;
  autofocus?: boolean;
  onText(text: string): void;
  children: ComponentChildren;
}): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    onText(String(new FormData(event.target as HTMLFormElement).get('text')));
  };
  return (
    <form class="row" onSubmit={submit}>
      <input
        name="text"
        required
        autofocus={autofocus}
        aria-label={label}
        placeholder={placeholder}
        autocomplete="off"
      />
      {children}
    </form>
  );
}
