import { uniq } from 'es-toolkit/array';
import { getOrCreate } from '../../model/collections.ts';
import type { Identified } from '../widgets/identity.ts';

const MOST_KEYS_OF_A_LISTENER = 12;
const MODIFIERS: Record<string, string> = {
  ctrl: 'Control',
  control: 'Control',
  cmd: 'Meta',
  command: 'Meta',
  meta: 'Meta',
  '⌘': 'Meta',
  option: 'Alt',
  '⌥': 'Alt',
  '⇧': 'Shift',
  alt: 'Alt',
  shift: 'Shift',
};
const KEY_CODES: Record<string, string> = {
  8: 'Backspace',
  13: 'Enter',
  27: 'Escape',
  32: 'Space',
  37: 'ArrowLeft',
  38: 'ArrowUp',
  39: 'ArrowRight',
  40: 'ArrowDown',
  46: 'Delete',
};
const NAMED_KEY = /^(Enter|Escape|Delete|Backspace|Space|Home|End|Page(Up|Down)|Arrow(Up|Down|Left|Right)|F\d\d?)$/;
const CHORD = /(?:(?:ctrl|control|cmd|command|meta|alt|option|shift) ?\+ ?|[⌘⌥⇧] ?\+? ?)+(?:\w+|\S)/gi;
const COMPARED_LITERAL =
  /(?:==|!=|case)\s*(['"`])([^'"`]{1,10})\1|(['"`])([^'"`]{1,10})\3\s*[=!]=|\b(Arrow(?:Up|Down|Left|Right))\b/g;
const COMPARED_CODE = /(?:keyCode|which)\s*===?\s*(\d+)|(\d+)\s*===?\s*\w+\.(?:keyCode|which)/g;

/** A chord as Playwright spells it, or nothing for what is no key. */
function spelled(chord: string): string[] {
  const parts = chord.replace(/([⌘⌥⇧]) ?(?![ +])/g, '$1+').split(/ ?\+ ?(?=.)/);
  const last = (parts.pop() ?? '')
    .replace(/^(Key|Digit)(?=.$)/, '')
    .replace(/^ $/, 'Space')
    .replace(/^Esc$/, 'Escape')
    .replace(/^Del$/, 'Delete');
  const modifiers = parts.map((part) => MODIFIERS[part.toLowerCase()]);
  if (modifiers.includes(undefined) || !(/^[!-~]$/.test(last) || NAMED_KEY.test(last))) return [];
  return [[...modifiers, last.length === 1 ? last.toLowerCase() : last].join('+')];
}

/** An access key is offered on its widget, not on the page, so that it is skipped whenever the widget is. */
export function accessKeysOf(element: Element): string[] {
  const key = element.getAttribute('accesskey');
  return key ? spelled(`Alt+${key}`) : [];
}

/** Shortcuts that the page tells its users of. */
export function declaredShortcuts(widgets: readonly Identified[]): string[] {
  const chords = widgets.flatMap(({ element, properties, content }) => {
    const told = content
      ? ''
      : `${properties.name ?? ''} ${properties.text ?? ''} ${element.getAttribute('title') ?? ''}`;
    return [
      ...(element.getAttribute('aria-keyshortcuts')?.split(' ') ?? []),
      ...(element.localName === 'kbd' ? [element.textContent ?? ''] : []),
      ...(/[+⌘⌥]/.test(told) ? (told.match(CHORD) ?? []) : []),
    ];
  });
  // Many apps show the Mac's chord to everyone, and listen for Control on other systems.
  return uniq(
    chords.flatMap(spelled).flatMap((chord) => [chord, chord.replace(/^(?!.*Control)(.*)Meta/, '$1Control')]),
  );
}

const keysInSource = new WeakMap<object, string[]>();

/** The keys that a listener's code compares with. They are speculative: the ripper keeps those with an effect. */
export function keysHeardBy(listener: unknown): string[] {
  if (typeof listener !== 'function') return [];
  return getOrCreate(keysInSource, listener, () => {
    const source = String(listener);
    const literals = [...source.matchAll(COMPARED_LITERAL)].map((match) => match[2] ?? match[4] ?? match[5] ?? '');
    const codes = [...source.matchAll(COMPARED_CODE)].map((match) => {
      const code = match[1] ?? match[2] ?? '';
      return KEY_CODES[code] ?? (Number(code) >= 48 && Number(code) <= 90 ? String.fromCharCode(Number(code)) : '');
    });
    const command = /ctrlKey/.test(source) ? 'Control+' : /metaKey/.test(source) && 'Meta+';
    const prefixes = ['', command, /altKey/.test(source) && 'Alt+'].filter((prefix) => prefix !== false);
    const chords = [...literals, ...codes].flatMap((key) => prefixes.flatMap((prefix) => spelled(prefix + key)));
    return uniq(chords).slice(0, MOST_KEYS_OF_A_LISTENER);
  });
}
