import { uniq } from 'es-toolkit/array';
import { clicksOn } from './click.ts';
import type { GestureDefinition } from './definition.ts';
import type { Offer, PageClues, WidgetClues } from './offer.ts';
import { clickIntoField } from './shared.ts';

/** Keys that the ARIA patterns give to a role. */
const KEYS_OF_ROLE: Record<string, string[]> = {
  slider: ['ArrowRight', 'Home'],
  spinbutton: ['ArrowUp'],
  combobox: ['ArrowDown'],
};

/** Those that move among a role's items. The second goes around the end, where an app does that. */
const UP_AND_DOWN = ['ArrowDown', 'ArrowUp'];
const KEYS_AMONG_ITEMS: Record<string, string[]> = {
  menuitem: UP_AND_DOWN,
  menuitemcheckbox: UP_AND_DOWN,
  menuitemradio: UP_AND_DOWN,
  option: UP_AND_DOWN,
  treeitem: ['ArrowDown', 'ArrowRight'],
  tab: ['ArrowRight', 'ArrowLeft'],
};

/** In a text field, a key is a plainer gesture than a click. */
const RANK_IN_FIELD = 30;

export const key: GestureDefinition = {
  rank: 90,
  pointer: 'unused',
  domEvents: ['KeyDown', 'KeyUp', 'KeyPress'],
  words: (widget, value) => (widget ? `press ${value} in ${widget}` : `press ${value}`),
  async perform({ target, keyboard, value }) {
    await target.focus();
    await keyboard.press(value);
  },
  onWidget: {
    offers: (widget) => (widget.kind === 'text field' ? keysInField(widget) : keysOn(widget)),
    spec: (context) => [...clickIntoField(context), `${context.locator}.press(${context.value})`],
  },
  onPage: {
    offers: shortcuts,
    spec: ({ page, value }) => [`${page}.keyboard.press(${value})`],
  },
};

function keysInField(widget: WidgetClues): Offer[] {
  return uniq(['Enter', 'Escape', 'Tab', ...(KEYS_OF_ROLE[widget.role] ?? []), ...widget.heardKeys()])
    .filter((value) => value.length > 1)
    .map((value) => ({
      value,
      speculative: true,
      formRole: value === 'Enter' ? 'submits' : undefined,
      rank: RANK_IN_FIELD,
    }));
}

function keysOn(widget: WidgetClues): Offer[] {
  if (widget.kind !== 'other') return [];
  const heard = !widget.isControl && widget.isFocusable() ? widget.heardKeys() : [];
  const arrows = KEYS_AMONG_ITEMS[widget.role];
  const moves = arrows && widget.isFirstItem() && widget.listenerFor(key) ? arrows : [];
  return [
    // The browser turns an access key into a click.
    ...widget.accessKeys().map((value): Offer => ({ value, formRole: clicksOn(widget)[0]?.formRole })),
    ...uniq([...(KEYS_OF_ROLE[widget.role] ?? []), ...moves, ...heard]).map(
      (value): Offer => ({ value, speculative: true }),
    ),
  ];
}

function shortcuts(page: PageClues): Offer[] {
  const declared = page.declaredKeys();
  // Only trying tells whether Meta or Control is the one that works.
  const hasTwin = (chord: string): boolean =>
    chord.includes('Meta') || (declared.includes(chord.replace('Control', 'Meta')) && chord.includes('Control'));
  return uniq(['Escape', ...declared, ...page.heardKeys()]).map((value) => ({
    value,
    speculative: value !== 'Escape' && declared.includes(value) && !hasTwin(value) ? undefined : true,
  }));
}
