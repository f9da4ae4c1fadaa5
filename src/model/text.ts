export function shortened(text: string, longest: number): string {
  // A cut must not leave half of a surrogate pair.
  return text.length > longest ? `${text.slice(0, longest - 1).replace(/\p{Cs}$/u, '')}…` : text;
}

export function quote(text: string, longest = 60): string {
  return JSON.stringify(shortened(text, longest));
}

export function excerpt(text: string, start: number, length: number): string {
  return `${start > 0 ? '…' : ''}${text.slice(start, start + length)}${start + length < text.length ? '…' : ''}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}
