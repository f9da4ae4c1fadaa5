import type { VNode } from 'preact';
import type { FindingKind } from '../../../model/finding.ts';

export const KIND_WORDS: Record<FindingKind, string> = { state: 'State', unreachable: 'Unreachable', crash: 'Crash' };

export function Kind({ kind }: { kind: FindingKind }): VNode {
  return <span class={`kind ${kind}`}>{KIND_WORDS[kind]}</span>;
}
