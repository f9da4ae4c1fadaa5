import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { ShownFinding } from '../../report-data.ts';
import { CopyButton } from '../parts/copy-button.tsx';

export function SpecSource({ path, source }: NonNullable<ShownFinding['spec']>): VNode {
  const text = useRef<HTMLPreElement>(null);
  return (
    <div class="spec">
      <details>
        <summary>
          Source of <code>{path}</code>
        </summary>
        <pre ref={text}>{source}</pre>
      </details>
      <CopyButton title="The spec" text={source} source={text} />
    </div>
  );
}
