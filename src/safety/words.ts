import { wordsOf } from './words/fold.ts';
import { LANGUAGES, type Language } from './words/languages.ts';
import { anyOf, lazyRegExp, wholeWords } from './words/phrases.ts';

type WordKind = keyof Language;
/** Takes a text from `wordsOf`. */
type WordMatcher = (words: string) => boolean;

const ALL: Language[] = Object.values(LANGUAGES);
const MOST_WORDS_BETWEEN = 6;

const inAnyLanguage = (...fields: WordKind[]): string =>
  anyOf(...ALL.flatMap((language) => fields.map((field) => language[field])));

function phraseOf(...fields: WordKind[]): WordMatcher {
  const phrase = lazyRegExp(() => wholeWords(inAnyLanguage(...fields)));
  return (words) => phrase().test(words);
}

/** A verb and its object in one language, in either order. */
function verbWith(object: WordKind, ...verbs: WordKind[]): WordMatcher {
  const anyObject = lazyRegExp(() => inAnyLanguage(object));
  const languages = ALL.map((language) => {
    const noun = (): string => anyOf(language[object]);
    const verb = (): string => anyOf(...verbs.map((field) => language[field]));
    const pair = (): string => {
      const between = `${anyOf(language.between)}{0,${MOST_WORDS_BETWEEN}}`;
      return wholeWords(`${verb()}${between}${noun()}|${noun()}${between}${verb()}`);
    };
    // The small patterns go first, so that the large one is seldom compiled.
    return [noun, verb, pair].map(lazyRegExp);
  });
  return (words) =>
    anyObject().test(words) && languages.some((patterns) => patterns.every((pattern) => pattern().test(words)));
}

/** Whether one of the matchers finds its words outside of the phrases in `ignored`. */
function says(matchers: WordMatcher[], ...ignored: WordKind[]): (text: string) => boolean {
  const others = lazyRegExp(() => wholeWords(inAnyLanguage('unrelated', ...ignored)));
  return (text) => {
    const words = wordsOf(text);
    // Few texts pass the first test, which spares the rest the second.
    return matchers.some((matches) => matches(words) && matches(words.split(others()).join(' . ')));
  };
}

/** Whether a widget's name, or its icon's, says that it logs out. */
export const saysLogout: (text: string) => boolean = says([phraseOf('logout')]);

/** Logging out may be said with the word for logging in: 退出登录. */
export const saysLogin: (text: string) => boolean = says([phraseOf('login')], 'logout');

/** Whether a name, a heading or a sentence speaks of ending an account, a profile or a membership. */
export const saysEndAccount: (text: string) => boolean = says(
  [verbWith('account', 'delete', 'end'), phraseOf('leave')],
  'notAccount',
);

/** Also true of the fields of such a form: "New password", `old_password`. */
export const saysChangePassword: (text: string) => boolean = says([verbWith('password', 'change')]);

/** Whether a text or a URL's path holds a verb of destroying. "Deleted items" holds none. */
export const saysDelete: (text: string) => boolean = says([phraseOf('delete')]);

/** Whether a field's name, id or label says that its value is secret. */
export const namesSecret: (text: string) => boolean = says([phraseOf('password', 'secret')]);
