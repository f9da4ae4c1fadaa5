import { uniqBy } from 'es-toolkit/array';
import { getOrCreate } from '../../model/collections.ts';
import type { Block } from '../../model/fields.ts';
import { DAY_MS } from '../../model/time.ts';
import { isValidPattern, sampleOfPattern } from './pattern.ts';
import { accepts, isAnyStep, type TextField } from './values.ts';

const LONGEST_TYPED = 5000;
/** Nested repeats multiply, so a pattern's sample is kept short and then padded. */
const LONGEST_RUN = 3;

type Values = Record<string, string>;

const NUMBERS: Values = { zero: '0', negative: '-1', fraction: '1.5', large: '1000000' };
const TIMES: Values = { midnight: '00:00', 'last minute': '23:59' };

/** By what the usual value of a field looks like: other spellings that an app should take too. */
const SPELLINGS: [RegExp, Values][] = [
  [/@/, { unusual: "O'Walnut+tag@mail.example.org" }],
  [/^https?:/, { unusual: 'http://example.com:8080/a%20b?c=d&e=f#g' }],
];

/** Blocks are cached: they follow from a field's attributes alone, and a page is read after every step. */
const known = new Map<string, Block[]>();

/** The boundaries and the invalid values of a field. `sample` is the value that its meaning calls for, if it has one. */
export function blocksOf(field: TextField, sample: string | undefined): Block[] {
  const traits = ['type', 'required', 'min', 'max', 'step', 'minlength', 'maxlength', 'pattern'];
  return getOrCreate(known, JSON.stringify([sample, traits.map((name) => field.getAttribute(name))]), () => {
    if (field.type === 'color') return blocksFrom({ black: '#000000', white: '#ffffff' });
    const own = isStepped(field) ? steppedBlocks(field) : textBlocks(field, sample);
    const empty = field.type === 'range' ? [] : blocksFrom({ empty: '' }, field.required);
    return uniqBy([...own.filter(({ value }) => value !== ''), ...empty], ({ value }) => value);
  });
}

export function isStepped(field: TextField): field is HTMLInputElement {
  return ['number', 'range', 'date', 'month', 'week', 'time', 'datetime-local'].includes(field.type);
}

function blocksFrom(values: Values, isInvalid = false): Block[] {
  return Object.entries(values).map(([name, value]) => ({ name, value, ...(isInvalid && { invalid: true }) }));
}

function steppedBlocks(input: HTMLInputElement): Block[] {
  const isRange = input.type === 'range';
  const [min, max] = [input.min || (isRange ? '0' : ''), input.max || (isRange ? '100' : '')];
  const [lowest, highest] = [min && onGrid(input, min), max && onGrid(input, max)];
  const inside = Object.entries(notableValues(input.type)).filter(([, value]) => accepts(input, value));
  const halfStep = ((Number(input.step) || 1) / 2 + Number(min)).toPrecision(12);
  const outside = Object.entries({
    'below min': lowest && beyond(input, lowest, -1),
    'above max': highest && beyond(input, highest, 1),
    'off step': input.type === 'number' && !isAnyStep(input.step) ? String(Number(halfStep)) : '',
  }).filter(([, value]) => !accepts(input, value));
  return [
    ...blocksFrom({ min: lowest, max: highest, ...Object.fromEntries(inside) }),
    ...blocksFrom(Object.fromEntries(outside), true),
  ];
}

function notableValues(type: string): Values {
  if (type === 'number') return NUMBERS;
  if (type === 'time') return TIMES;
  if (type !== 'date') return {};
  const today = Date.now() - new Date().getTimezoneOffset() * 60_000;
  const inDays = (days: number): string => new Date(today + days * DAY_MS).toISOString().slice(0, 10);
  const leapYear = (Math.floor(new Date().getFullYear() / 4) + 1) * 4;
  return { today: inDays(0), yesterday: inDays(-1), 'leap day': `${leapYear}-02-29` };
}

/** A `max` need not be a whole number of steps from `min`. */
function onGrid(input: HTMLInputElement, value: string): string {
  const copy = input.cloneNode() as HTMLInputElement;
  copy.value = value;
  if (copy.validity.stepMismatch) copy.stepDown();
  return copy.value;
}

function beyond({ type, step }: HTMLInputElement, limit: string, direction: number): string {
  // With no `min`, steps are counted from the default value.
  const copy = Object.assign(document.createElement('input'), { type, step: isAnyStep(step) ? '' : step });
  copy.defaultValue = limit;
  copy.stepUp(direction);
  return copy.value;
}

function textBlocks(field: TextField, sample: string | undefined): Block[] {
  const { minLength, maxLength } = field;
  const pattern = field.getAttribute('pattern');
  const hasPattern = pattern !== null && isValidPattern(pattern);
  const ofLength = (length: number): string => {
    if (length < 1 || length > LONGEST_TYPED) return '';
    const text = hasPattern ? sampleOfPattern(pattern, Math.min(length, LONGEST_RUN)) : (sample ?? 'walnut');
    return text.padStart(length, text.charAt(0)).slice(-length);
  };
  const valid = Object.entries({
    shortest: minLength > 0 ? ofLength(minLength) : hasPattern ? sampleOfPattern(pattern, 1) : '',
    longest: ofLength(maxLength),
    ...SPELLINGS.find(([look]) => look.test(sample ?? ''))?.[1],
  }).filter(([, value]) => accepts(field, value));
  const malformed = hasPattern ? ['walnut', '#!?', '1'].find((text) => !accepts(field, text)) : sample && 'walnut';
  const invalid = {
    'too short': ofLength(minLength - 1),
    malformed: malformed ?? '',
    ...(/^\d\d$/.test(sample ?? '') && NUMBERS),
  };
  return [...blocksFrom(Object.fromEntries(valid)), ...blocksFrom(invalid, true)];
}
