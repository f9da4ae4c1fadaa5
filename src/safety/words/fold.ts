/** Accents, Hebrew and Arabic vowel signs, the nukta, and what is not seen. Thai and Devanagari vowels make the word. */
const IGNORED = /[\u0300-\u036f]|[\u0591-\u05bd\u05c1\u05c2]|[\u064b-\u065f]|\u093c|[\u00ad\u0640]|\u200d/g;

/** Letters that Unicode does not take apart, and that Arabic and Persian keyboards type differently. */
const PLAIN: Record<string, string> = {
  ı: 'i',
  ß: 'ss',
  ς: 'σ',
  đ: 'd',
  ł: 'l',
  ø: 'o',
  æ: 'ae',
  ي: 'ی',
  ى: 'ی',
  ك: 'ک',
};
const VARIANT = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

/** A character of a script that puts no space between a word and the next, or its particle. */
const UNSPACED = /[\u0e40-\u0e44]?[\u0e01-\u0e33]\p{M}*|[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]/gu;

const ASCII = /^[\t-~]*$/;

/** One spelling for every case, width and normal form. */
export function foldLetters(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return (
    text
      // Normalising sorts a run of marks, in quadratic time.
      .replace(/[\p{M}\uff9e\uff9f]{9,}/gu, '')
      .normalize('NFKD')
      .toLowerCase()
      .replace(IGNORED, '')
      .replace(VARIANT, (letter) => PLAIN[letter] ?? letter)
      .normalize('NFC')
  );
}

/** Where words are not set apart, each character counts as one. */
export function spaceOut(text: string): string {
  return text.replace(UNSPACED, ' $& ').replace(/ +/g, ' ').trim();
}

/** The folded words with a space on both sides of each, and a full stop between clauses: ` api key . copy it `. */
export function wordsOf(text: string): string {
  const parted = text.replace(/(\p{Ll})(?=\p{Lu})|(\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, '$1$2 ');
  const clauses = foldLetters(parted)
    .split(/[.,;!?،؟।]\s|[。、]/)
    .map((clause) => spaceOut(clause.replace(/[^\p{L}\p{M}]+/gu, ' ')));
  return ` ${clauses.filter(Boolean).join(' . ')} `;
}
