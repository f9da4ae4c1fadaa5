import type { Action, AvailableAction } from '../../model/action.ts';
import { getOrCreate } from '../../model/collections.ts';
import { isTag } from '../tree.ts';
import type { Identified } from '../widgets/identity.ts';
import { CONTROL_ROLES } from '../widgets/roles.ts';
import { wordOfListBelow } from './search-words.ts';

const OPENS = 'summary, [role=tab], [aria-expanded=false], [aria-haspopup]:not([aria-haspopup=false])';
const HAS_OWN_FOOTER = 'article, aside, main, section, form, dialog, [role=dialog]';
const SENDS = 'button:not([type=button], [type=reset]), input[type=submit], input[type=image]';

/** A colour whose channels lie this far apart, out of 255, is no grey. */
const LEAST_CHROMA = 60;

const colourful = new Map<string, boolean>();

export function saysItOpens({ control }: Identified): boolean {
  return control.matches(OPENS);
}

/** How far the page puts the action forward. */
export function emphasisOfAction(
  { gesture, value }: Action,
  widget: Identified,
  all: readonly Identified[],
  forms: ReadonlyMap<Identified, string>,
): AvailableAction['emphasis'] {
  if (gesture === 'click') return emphasisOf(widget);
  if (gesture === 'type') return wordOfListBelow(widget, all) ? 'high' : undefined;
  return value === 'Enter' && isSentByEnter(widget, forms) ? 'high' : undefined;
}

function emphasisOf({ control, role, ancestry: { background } }: Identified): AvailableAction['emphasis'] {
  const footer = control.closest('footer, [role=contentinfo]');
  if (control.matches('a[target=_blank]') || (footer && !footer.parentElement?.closest(HAS_OWN_FOOTER))) return 'low';
  if (!CONTROL_ROLES.has(role) && getComputedStyle(control).cursor !== 'pointer') return 'low';
  if (role !== 'button' && role !== 'link') return undefined;
  const form = isTag(control, 'button') || isTag(control, 'input') ? control.form : null;
  if (form && control.matches(SENDS)) return onlySearches(form) ? undefined : 'high';
  const isDrawnIn = getOrCreate(colourful, background, () => isColourful(background));
  return isDrawnIn && getComputedStyle(control).backgroundColor === background ? 'high' : undefined;
}

function onlySearches(form: HTMLFormElement): boolean {
  if (form.getAttribute('method')?.toLowerCase() === 'post') return false;
  return form.matches('[method], [action], [role=search], search *, :has(input[type=search])');
}

/** Whether Enter is the only way to send what the field holds. */
function isSentByEnter(field: Identified, forms: ReadonlyMap<Identified, string>): boolean {
  const form = forms.get(field);
  return (
    isTag(field.control, 'input') &&
    field.control.type !== 'search' &&
    ![...forms].some(([other, name]) => name === form && other.role === 'button')
  );
}

function isColourful(colour: string): boolean {
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.startsWith('rgb')
    ? (colour.match(/[\d.]+/g) ?? []).map(Number)
    : [];
  return (Math.max(red, green, blue) - Math.min(red, green, blue)) * alpha >= LEAST_CHROMA;
}
