import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  title: string;
  text: string;
  /** The element that shows the text. It is selected where the text cannot be copied. */
  source: { readonly current: HTMLElement | null };
}

export function CopyButton({ title, text, source }: Props): VNode {
  const [outcome, setOutcome] = useState('');
  const select = (): void => {
    source.current?.closest('details')?.setAttribute('open', '');
    if (source.current) getSelection()?.selectAllChildren(source.current);
    setOutcome('Selected');
  };
  // A report that is served over plain HTTP, or in a frame, gets no clipboard.
  const copy = (): void => {
    if (navigator.clipboard) navigator.clipboard.writeText(text).then(() => setOutcome('Copied'), select);
    else select();
  };
  return (
    <>
      <button type="button" class="copy" aria-label={`Copy: ${title}`} onClick={copy} onBlur={() => setOutcome('')}>
        {outcome || 'Copy'}
      </button>
      <output class="unseen">{outcome}</output>
    </>
  );
}
