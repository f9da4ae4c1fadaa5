/** White space, and the characters that have no width, such as a soft hyphen. */
const UNSEEN = /[\s\p{Cf}]/gu;
const SIGNS: Record<string, string> = { ' ': '·', '\t': '⇥', '\n': '↵' };

export function differsOnlyInWhiteSpace(one = '', other = ''): boolean {
  return one !== other && one.replace(UNSEEN, '') === other.replace(UNSEEN, '');
}

export function withVisibleWhiteSpace(text: string): string {
  return text.replace(
    UNSEEN,
    (character) => SIGNS[character] ?? `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]`,
  );
}
