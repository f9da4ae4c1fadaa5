const FENCED = /^(\s*)```\w*(.*)```\s*$/s;

/** Text that is pasted from a chat or a wiki may keep Markdown's fence around it. The lines keep their numbers. */
export function withoutFence(text: string): string {
  return text.replace(FENCED, '$1$2');
}
