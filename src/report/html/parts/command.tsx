import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { CopyButton } from './copy-button.tsx';

/** A browser would also break a line at the hyphens of a flag or a path. A flag stays with its value. */
const LINE_BREAK = /(?<! --\S+) | (?=--)/;

export function Command({ title, line }: { title: string; line: string }): VNode {
  const code = useRef<HTMLElement>(null);
  return (
    <div class="command">
      <span class="muted">{title}</span>
      <code ref={code}>{line.split(LINE_BREAK).map((words, index) => [index > 0 && ' ', <span>{words}</span>])}</code>
      <CopyButton title={title} text={line} source={code} />
    </div>
  );
}
