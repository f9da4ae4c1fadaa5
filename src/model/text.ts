export function shortened(text: string, longest: number): string {
  // A cut must not leave half of a surrogate pair.
  return text.length > longest ? `${text.slice(0, longest - 1).replace(/\p{Cs}$/u, '')}…` : text;
}
