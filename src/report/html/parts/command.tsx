import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';

export function Command({ title, line }: { title: string; line: string }): VNode {
  const code = useRef<HTMLElement>(null);
  const [outcome, setOutcome] = useState('');
  const select = (): void => {
    if (code.current) getSelection()?.selectAllChildren(code.current);
    setOutcome('Selected');
  };
  // A report that is served over plain HTTP, or in a frame, gets no clipboard.
  const copy = (): void => {
    if (navigator.clipboard) navigator.clipboard.writeText(line).then(() => setOutcome('Copied'), select);
    else select();
  };
  return (
    <div class="command">
      <span class="muted">{title}</span>
      <code ref={code}>{line}</code>
      <button type="button" aria-label={`Copy: ${title}`} onClick={copy} onBlur={() => setOutcome('')}>
        {outcome || 'Copy'}
      </button>
      <output class="unseen">{outcome}</output>
    </div>
  );
}
