import type { ComponentChildren, VNode } from 'preact';

interface Props {
  title: string;
  note?: string;
  children: ComponentChildren;
}

export function Section({ title, note, children }: Props): VNode {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {note && <p class="muted">{note}</p>}
      {children}
    </section>
  );
}
