import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { LANGUAGES } from '../../src/safety/words/languages.ts';
import * as matchers from '../../src/safety/words.ts';
import { LABELS } from './labels.ts';

const { namesSecret, saysChangePassword, saysDelete, saysEndAccount, saysLogin, saysLogout } = matchers;
const meaningsOf = (text) => Object.entries(matchers).flatMap(([name, says]) => (says(text) ? [name] : []));
const missedBy = (says, texts) => texts.filter((text) => !says(text));

for (const [language, labels] of Object.entries(LABELS))
  test(`knows ${language}`, () => {
    const [logout, login, end, endSentence, change, remove, secret, harmless, removals] = labels;
    const only = (meaning, texts) => texts.map((text) => [text, meaning]);
    const expected = [
      ...only(['saysLogout'], [logout]),
      ...only(['saysLogin'], [login]),
      ...only(['namesSecret', 'saysChangePassword'], [change]),
      ...only(['saysDelete'], [remove, ...removals]),
      ...only(['namesSecret'], [secret]),
      ...only([], harmless),
    ];
    expect(expected.map(([text]) => [text, meaningsOf(text)])).toEqual(expected);
    expect(missedBy(saysEndAccount, [end, endSentence])).toEqual([]);
  });

test('ending an account is known in names, headings, sentences and identifiers', () => {
  const texts = [
    'Account deletion',
    'Terminate membership',
    'Delete your Acme Cloud account',
    'Are you sure you want to close your account? This cannot be undone.',
    'Yes, delete account, settings and all',
    'Account settings. Permanently remove this account',
    'deleteaccount',
    '/settings/account/delete',
    'Kontolöschung',
  ];
  expect(missedBy(saysEndAccount, texts)).toEqual([]);
  const others = ['Closed accounts', 'Cancel account setup', 'Saved to your account. Close', 'Remove bank account'];
  expect(others.filter(saysEndAccount)).toEqual([]);
});

test('a secret is known by a name in any style', () => {
  const names = `smtpPass secretAccessKey api_key apikey X-API-Key APIKey XSRFToken csrfmiddlewaretoken _wpnonce password2
    user[password_confirmation] PIN private-key client_secret PHPSESSID oldpass kennwort mot_de_passe passphrase`;
  expect(missedBy(namesSecret, names.split(/\s+/))).toEqual([]);
  const others = `keyword shipping passenger author keyboard passport compass secretary max_tokens token_name sort_key
    spinner opinion announce signature side boardingPass password_length`;
  expect(others.split(/\s+/).filter(namesSecret)).toEqual([]);
});

test('deleting is known in a path', () => {
  expect(missedBy(saysDelete, ['/orders/17/delete', 'removeItem', '/beitrag/loeschen', 'bulk_destroy', 'del'])).toEqual(
    [],
  );
  expect(['/orders/deleted', '/undelete', '/casa-del-mar', '/delivery', '/trash'].filter(saysDelete)).toEqual([]);
});

test('the fields of a form that changes the password are known, and those of a login are not', () => {
  expect(missedBy(saysChangePassword, ['New password', 'old_pw', 'Neues Passwort', 'Nueva contraseña'])).toEqual([]);
  expect(['Password', 'Forgot password?', 'Show password', 'Confirm password'].filter(saysChangePassword)).toEqual([]);
});

test('logging in and out is known in class names and ids', () => {
  expect(missedBy(saysLogout, ['fa fa-sign-out-alt', 'btnlogout', '/img/logout.svg', 'LogOutIcon'])).toEqual([]);
  expect(missedBy(saysLogin, ['button "Sign in"', 'loginForm'])).toEqual([]);
});

test('case, normal form, width and space around a label do not matter', () => {
  const wide = (text) => text.replace(/[!-~]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
  const spellings = [
    (text) => text.toUpperCase(),
    (text) => text.toLocaleUpperCase('tr'),
    (text) => text.toLocaleLowerCase('tr'),
    (text) => text.normalize('NFD'),
    (text) => `\u200f ${text}\u00a0→\n`,
    wide,
  ];
  const labels = Object.values(LABELS).flat(2);
  const changed = labels.flatMap((label) =>
    spellings.map((spell) => spell(label)).filter((text) => String(meaningsOf(text)) !== String(meaningsOf(label))),
  );
  expect(changed).toEqual([]);
  expect(saysLogout('ﾛｸﾞｱｳﾄ')).toBe(true);
});

test('a sentence that ends the account does so among any others', () => {
  const sentence = fc.constantFrom(...Object.values(LABELS).map((labels) => labels[3]));
  const other = fc.string({ unit: 'grapheme' });
  fc.assert(
    fc.property(other, sentence, other, (before, text, after) => saysEndAccount(`${before}. ${text}. ${after}`)),
    { seed: 1 },
  );
});

test('long texts that almost match are read to the end', () => {
  for (const piece of ['delete my your ', 'password', 'a', '\u0323\u0301', ' ', '账户的'])
    expect(saysEndAccount(`${piece.repeat(20_000)}. Close account`)).toBe(true);
});

test('the tables hold only words and the notation for phrases', () => {
  const word = String.raw`(\*?[\p{L}\p{M}]+\*?|\*)`;
  const place = String.raw`${word}(\|${word})*\??`;
  const phrase = new RegExp(`^=?${place}( ${place})*$`, 'u');
  const phrases = Object.values(LANGUAGES).flatMap((language) => Object.values(language).join().split(/,\s*/));
  expect(phrases.filter((text) => !phrase.test(text))).toEqual([]);
});
