const ALPHABET = 'Aa1BbCcDdEeFfGgHhIiJjKkLlMmNnOoPpQqRrSsTtUuVvWwXxYyZz234567890-_.@+ !#$%&*/:;,=?()[]{}<>|^~\'"\\';
const ATOM = /\[(?:\\.|[^\]])*\]|\\[pP]\{[^}]*\}|\\u[0-9a-fA-F]{4}|\\.|./suy;
const QUANTIFIER = /(?:([*+?])|\{(\d+)(?:(,)(\d*))?\})\??/y;
const GROUP_OPENING = /\((?:\?(?:([=!]|<[=!])|:|<\w+>))?/y;

/**
 * A text that a `pattern` attribute is likely to accept, with open-ended parts repeated `stretch` times.
 * Look-arounds and back-references are passed over, so the caller checks the result.
 */
export function sampleOfPattern(pattern: string, stretch: number): string {
  let position = 0;

  function take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = position;
    const match = token.exec(pattern);
    if (match) position = token.lastIndex;
    return match;
  }

  function alternatives(): string {
    const first = sequence();
    while (pattern[position] === '|') {
      position++;
      sequence();
    }
    return first;
  }

  function sequence(): string {
    let text = '';
    while (position < pattern.length && pattern[position] !== '|' && pattern[position] !== ')')
      text += atom().repeat(repeats());
    return text;
  }

  function atom(): string {
    const group = take(GROUP_OPENING);
    if (group) {
      const text = alternatives();
      position++;
      return group[1] ? '' : text;
    }
    const source = take(ATOM)?.[0] ?? '';
    if (['^', '$', '\\b', '\\B'].includes(source) || /^\\[1-9]/.test(source)) return '';
    if (source !== '.' && !source.startsWith('[') && !source.startsWith('\\')) return source;
    if (!isValidPattern(source)) return '';
    const matcher = new RegExp(source, 'v');
    return [...ALPHABET, ...source].find((character) => matcher.test(character)) ?? '';
  }

  function repeats(): number {
    const [whole, symbol, least, comma, most] = take(QUANTIFIER) ?? [];
    if (!whole || symbol === '?') return 1;
    if (symbol) return stretch;
    return comma ? Math.min(Math.max(Number(least), stretch), Number(most || Number.POSITIVE_INFINITY)) : Number(least);
  }

  return alternatives();
}

/** Browsers ignore a pattern that does not compile. */
export function isValidPattern(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, 'v'));
  } catch (error) {
    if ((error as Error).name === 'SyntaxError') return false;
    throw error;
  }
}
