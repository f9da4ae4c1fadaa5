import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

interface Props<T> {
  items: readonly T[];
  most: number;
  children: (shown: readonly T[]) => ComponentChildren;
}

/** The start of a long list, and a button for the rest. */
export function FirstFew<T>({ items, most, children }: Props<T>): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {children(isOpen ? items : items.slice(0, most))}
      {items.length > most && (
        <button type="button" class="more" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Show fewer' : `Show all ${items.length.toLocaleString('en-US')}`}
        </button>
      )}
    </>
  );
}
