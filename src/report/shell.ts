import { Shescape } from 'shescape';

/** The word as the user's shell must be given it. */
export function shellWord(word: string): string {
  if (process.platform !== 'win32') return /^[\w./:@%+=,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  return /^[\w.\\/:@+-]+$/.test(word) ? word : new Shescape({ shell: 'cmd.exe', flagProtection: false }).quote(word);
}
