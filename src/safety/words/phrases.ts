import { foldLetters, spaceOut } from './fold.ts';

/**
 * Phrases with commas between them. They match whole words, and the spaces in them may be left out.
 *
 * - `a|b`: either word
 * - `a?`, `a|b?`: a word that may be missing
 * - `a*`, `*a`: any ending, any beginning; `*` alone is any word
 * - `=a`: only as the whole text, for a word that has other meanings
 */
export type Phrases = string;

/** Bounded, so that matching stays linear in a long word. */
const ANY_LETTERS = '[^ .]{0,24}';

function formPattern(form: string): string {
  // A stem takes the rest of its word, so there is one way to match it.
  return spaceOut(form).replaceAll('*', ANY_LETTERS) + (form.endsWith('*') ? ' ' : ' ?');
}

function wordPattern(word: string): string {
  const forms = word.replace('?', '').split('|');
  return `(?:${forms.map(formPattern).join('|')})${word.endsWith('?') ? '?' : ''}`;
}

function phrasePattern(phrase: string): string {
  const words = phrase.replace('=', '').split(' ').map(wordPattern).join('');
  return phrase.startsWith('=') ? `(?<=^ )${words}$` : words;
}

/** A pattern for any of the phrases, in a text from `wordsOf`. */
export function anyOf(...lists: (Phrases | undefined)[]): string {
  const phrases = foldLetters(lists.filter(Boolean).join(',')).split(/,\s*/);
  return `(?:${phrases.map(phrasePattern).join('|')})`;
}

export function wholeWords(pattern: string): string {
  return ` (?:${pattern})(?<= )`;
}

/** Compiles on first use: the page agent starts anew with every page, and most pages need few of the patterns. */
export function lazyRegExp(pattern: () => string): () => RegExp {
  let compiled: RegExp | undefined;
  return () => {
    compiled ??= new RegExp(pattern());
    return compiled;
  };
}
