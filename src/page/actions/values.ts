import { TYPED_WORDS } from '../../model/template.ts';
import { DAY_MS } from '../../model/time.ts';
import { isTag } from '../tree.ts';
import type { Identified } from '../widgets/identity.ts';
import { isValidPattern, sampleOfPattern } from './pattern.ts';
import { searchWordFor, wordOfListBelow } from './search-words.ts';

const PASSWORD = 'Walnut-Grove-27!';

/** What a field's type, `autocomplete`, name or label says that it wants. The first match wins. */
const BY_MEANING: [RegExp, string][] = [
  [/password|passphrase/, PASSWORD],
  [/e-?mail/, 'walnut@example.com'],
  [/\burl\b|website|homepage/, 'https://example.com/walnut'],
  [/\btel\b|phone|mobile/, '2025550143'],
  [/card.?n|cc-number/, '4242424242424242'],
  [/\bcv[cv]\b|cc-csc/, '123'],
  [/expir|cc-exp/, '12/30'],
  [/\bzip|post(al)?.?code/, '12345'],
  [/\byear\b/, '2024'],
  [/\bdate\b|birthday/, '2024-03-12'],
  [/\bage\b/, '30'],
  [/colou?r/, '#336699'],
  [
    /numeric|decimal|number|amount|price|quantity|\bqty|\bcount\b|width|height|\bsize\b|weight|\b(rows|cols|columns)\b/,
    '12',
  ],
];

const REPEATS_LAST_FIELD = /confirm|repeat|again|re-?(type|enter)|verify/;
const DICTATED = /\b(?:[Tt]ype|[Ee]nter) (?:["“'‘]([^"”'’]+)["”'’]|([A-Z]{3,})\b(?= to ))/;
const EXAMPLE = /^(?:e\.g\.|ex\.|example:?|for example,?)\s*/i;

export type TextField = HTMLInputElement | HTMLTextAreaElement;

let typed = 0;

/** Each typing takes the next word, so that two records that a test makes can be told apart. */
export function noteTyping(): void {
  typed++;
}

/** A value that the field accepts. */
export function valueFor(field: Identified, all: readonly Identified[]): string {
  const { element } = field;
  const word = TYPED_WORDS[typed % TYPED_WORDS.length] ?? '';
  if (!isTag(element, 'input') && !isTag(element, 'textarea')) return word;
  const picked = isTag(element, 'input') ? steppedValue(element) : undefined;
  if (picked !== undefined) return picked;

  const name = field.properties.name ?? '';
  const clues = cluesOf(field, element);
  const saysItSearches = /search|filter|\bfind\b/.test(clues) || element.closest('search, [role=search]');
  const pattern = element.getAttribute('pattern');
  const candidates = [
    REPEATS_LAST_FIELD.test(clues) ? valueBefore(field, all) : undefined,
    DICTATED.exec(name)?.slice(1).find(Boolean),
    EXAMPLE.test(element.placeholder) ? element.placeholder.replace(EXAMPLE, '') : undefined,
    saysItSearches ? searchWordFor(field, all, valueBefore(field, all)) : undefined,
    sampleFor(field, element),
    wordOfListBelow(field, all),
    word,
    element.placeholder,
    ...(pattern && isValidPattern(pattern)
      ? [PASSWORD, ...[1, 3, Math.max(element.minLength, 8)].map((stretch) => sampleOfPattern(pattern, stretch))]
      : []),
  ];
  const fitted = candidates.flatMap((candidate) => (candidate ? [toLength(candidate, element)] : []));
  return fitted.find((value) => accepts(element, value)) ?? word;
}

function cluesOf({ properties }: Identified, { type, autocomplete, inputMode, name }: TextField): string {
  return [type, autocomplete, inputMode, name, properties.name].join(' ').toLowerCase();
}

/** The value that the field's meaning calls for. Free text has none. */
export function sampleFor(field: Identified, element: TextField): string | undefined {
  const clues = cluesOf(field, element);
  return BY_MEANING.find(([meaning]) => meaning.test(clues))?.[1];
}

export function isAnyStep(step: string): boolean {
  return step.toLowerCase() === 'any';
}

function toLength(value: string, { minLength, maxLength }: TextField): string {
  return value.padEnd(minLength, value).slice(0, maxLength > 0 ? maxLength : undefined);
}

export function accepts(field: TextField, value: string): boolean {
  const copy = field.cloneNode() as typeof field;
  copy.value = value;
  return copy.validity.valid;
}

/** For numbers, dates and the like: a value within the limits that is not the present one. */
function steppedValue(input: HTMLInputElement): string | undefined {
  if (input.type === 'color') return input.value === '#336699' ? '#993366' : '#336699';
  const soon = new Date(Date.now() + 30 * DAY_MS).toISOString();
  const start = {
    number: '3',
    range: input.value,
    date: soon.slice(0, 10),
    month: soon.slice(0, 7),
    time: '14:30',
    week: `${soon.slice(0, 4)}-W30`,
    'datetime-local': `${soon.slice(0, 10)}T14:30`,
  }[input.type];
  if (start === undefined) return undefined;
  const copy = input.cloneNode() as HTMLInputElement;
  if (isAnyStep(copy.step)) copy.step = '1';
  copy.value = start;
  if (copy.validity.rangeUnderflow) copy.value = copy.min;
  if (copy.validity.rangeOverflow) copy.value = copy.max;
  if (copy.validity.stepMismatch || copy.value === input.value) copy.stepUp();
  if (copy.validity.stepMismatch || copy.value === input.value) copy.stepDown();
  return copy.value;
}

function valueBefore(field: Identified, all: readonly Identified[]): string | undefined {
  const before = all.slice(0, all.indexOf(field)).findLast(({ element }) => isTag(element, 'input'))?.element as
    | HTMLInputElement
    | undefined;
  // A password that the page filled in is a secret. A field that repeats one gets the sample password.
  return before?.type === 'password' ? undefined : before?.value;
}
