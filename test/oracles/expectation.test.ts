import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { meetsExpectation } from '../../oracles/text/expectation.ts';
import { readNumber } from '../../oracles/text/formatted-number.ts';
import { EXACT } from '../../oracles/text/tolerance.ts';

test('a number is read as the locale writes it', () => {
  const cases = [
    ['$1,234.50', 'en-US', 1234.5],
    ['1.234,50 €', 'de-DE', 1234.5],
    ['1 234,50', 'fr-FR', 1234.5],
    ['12,34,567.5', 'en-IN', 1234567.5],
    ["1'234.50", 'de-CH', 1234.5],
    ['(12.00)', 'en-US', -12],
    ['Balance: ($12.00)', 'en-US', -12],
    ['Items (5)', 'en-US', 5],
    ['−5', 'en-US', -5],
    ['5.00-', 'en-US', -5],
    ['5-year plan', 'en-US', 5],
    ['Total - 5', 'en-US', 5],
    ['12,- €', 'de-DE', 12],
    ['4.5%', 'en-US', 4.5],
    ['.5', 'en-US', 0.5],
    ['It costs 5.', 'en-US', 5],
    ['١٬٢٣٤٫٥', 'ar-EG', 1234.5],
    ['１２', 'ja-JP', 12],
    ['1.234,50', 'en-US', undefined],
    ['1,5', 'en-US', undefined],
    ['3 of 5', 'en-US', undefined],
    ['2025-06-16', 'en-US', undefined],
    ['none', 'en-US', undefined],
  ] as const;
  expect(cases.map(([text, locale]) => [text, locale, readNumber(text, locale)?.value])).toEqual(cases);
});

test('what Intl writes is read back', () => {
  const locales =
    'en-US en-IN de-DE de-AT de-CH fr-FR fr-CH es-ES pt-BR nl-NL sv-SE nb-NO da-DK pl-PL ru-RU tr-TR ar-EG fa-IR he-IL bn-BD ja-JP';
  const styles = [
    {},
    { style: 'currency', currency: 'USD' },
    { style: 'currency', currency: 'CHF' },
    { style: 'currency', currency: 'EUR', currencySign: 'accounting' },
    { style: 'unit', unit: 'percent' },
  ] as const;
  const cents = fc.sample(fc.integer(), { seed: 1, numRuns: 10 });
  const misread = locales.split(' ').flatMap((locale) =>
    styles.flatMap((style) => {
      const { format } = new Intl.NumberFormat(locale, style);
      const wrong = cents.filter((value) => readNumber(format(value / 100), locale)?.value !== value / 100);
      return wrong.map((value) => `${locale} ${format(value / 100)}`);
    }),
  );
  expect(misread).toEqual([]);
});

test('numbers are compared within the tolerance, and all else as text', () => {
  const cases = [
    ['1234.5', '1.234,50 €', 'de-DE', {}, true],
    ['1.234,5 €', '1.234,50\u00a0€', 'de-DE', {}, true],
    [0.1 + 0.2, 'Sum: $0.30', 'en-US', {}, true],
    ['85.61', '$85.60', 'en-US', {}, false],
    ['85.61', '$85.60', 'en-US', { absolute: 0.01 }, true],
    ['85.61', '$85.59', 'en-US', { absolute: 0.01 }, false],
    [1e6, '1,000,001', 'en-US', { relative: 1e-6 }, true],
    [1e6, '1,000,002', 'en-US', { relative: 1e-6 }, false],
    ['12', '(12.00)', 'en-US', {}, false],
    ['-$12', '($12.00)', 'en-US', {}, true],
    ['$5', '€5', 'en-US', {}, false],
    ['Approved at 5%', 'Declined at 5%', 'en-US', {}, false],
    ['3 of 5', ' 3  of\n5', 'en-US', {}, true],
    ['3 of 5', '3 of 6', 'en-US', { absolute: 1 }, false],
    ['0', '', 'en-US', {}, false],
    [Number.POSITIVE_INFINITY, '5', 'en-US', { relative: 0.1 }, false],
    ['12345678901234567890', '12345678901234567891', 'en-US', {}, false],
  ] as const;
  const verdicts = cases.map(([expected, actual, locale, tolerance]) => [
    expected,
    actual,
    locale,
    tolerance,
    meetsExpectation(expected, actual, { locale, tolerance: { ...EXACT, ...tolerance } }),
  ]);
  expect(verdicts).toEqual(cases);
});
