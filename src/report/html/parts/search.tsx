import type { VNode } from 'preact';

interface Props {
  label: string;
  query: string;
  onChange: (query: string) => void;
}

export function Search({ label, query, onChange }: Props): VNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={query}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}

/** Whether each word of the query is somewhere in the texts. */
export function matches(query: string, texts: readonly string[]): boolean {
  const all = texts.join('\n').toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}
