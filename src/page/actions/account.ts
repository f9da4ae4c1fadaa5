import { getOrCreate, groupBy } from '../../model/collections.ts';
import { saysChangePassword, saysEndAccount } from '../../safety/words.ts';
import { isWithin, selfAndAncestors } from '../tree.ts';
import { dialogOf } from '../widgets/ancestry.ts';
import type { Identified } from '../widgets/identity.ts';
import { isPasswordField } from '../widgets/roles.ts';

/** How many buttons after a warning count as its answers, and how many levels of markup may lie between. */
const REACH = { buttons: 3, levels: 3 };
const LONGEST_WARNING = 400;

const warnings = new Map<string, boolean>();

function warns({ role, properties, content }: Identified): boolean {
  const words = properties.name ?? properties.text ?? '';
  if (content || !['text', 'heading', 'dialog', 'checkbox'].includes(role) || words.length > LONGEST_WARNING)
    return false;
  return getOrCreate(warnings, words, () => saysEndAccount(words));
}

/** Whether a widget can answer a warning. A link with an address is judged by its request instead. */
function acts({ role, element }: Identified): boolean {
  return role === 'button' || (role === 'link' && /^(#|javascript:|$)/.test(element.getAttribute('href') ?? ''));
}

/** The buttons that answer a question or a warning about the account's end, whatever they are called. */
function answersTo(warning: Identified, later: Identified[]): Identified[] {
  const dialog = dialogOf(warning);
  const inDialog = later.filter((widget) => dialog && dialogOf(widget) === dialog && acts(widget));
  // One with more buttons holds settings, and asks no question.
  if (dialog && inDialog.length <= REACH.buttons) return inDialog;
  const section = [...selfAndAncestors(warning.element)].slice(0, REACH.levels + 1).at(-1) ?? warning.element;
  const answers: Identified[] = [];
  for (const widget of later) {
    const isNextTopic = widget.role === 'heading' || (answers.length > 0 && widget.role === 'text');
    if (isNextTopic || answers.length === REACH.buttons || !isWithin(widget.element, section)) break;
    // The warning is about this one, which is left alone by its name.
    if (saysEndAccount(widget.properties.name ?? '') && (acts(widget) || widget.role === 'link')) return [];
    if (acts(widget)) answers.push(widget);
  }
  return answers;
}

export function accountAnswers(widgets: readonly Identified[]): Set<Identified> {
  return new Set(
    widgets.flatMap((widget, index) => (warns(widget) ? answersTo(widget, widgets.slice(index + 1)) : [])),
  );
}

/** The forms that change the password or delete the account. One that registers asks for no old or new password. */
export function accountForms(forms: ReadonlyMap<Identified, string>, answers: ReadonlySet<Identified>): Set<string> {
  const harms = (widget: Identified): boolean => {
    const { element, properties } = widget;
    if (isPasswordField(element))
      return [properties.name, element.getAttribute('name')].some((name) => saysChangePassword(name ?? ''));
    return answers.has(widget) || saysEndAccount(properties.value === undefined ? (properties.name ?? '') : '');
  };
  const asksTwoPasswords = (members: [Identified, string][]): boolean =>
    ['current-password', 'new-password'].every((kind) =>
      members.some(([{ element }]) => element.getAttribute('autocomplete')?.includes(kind)),
    );
  return new Set(
    [...groupBy(forms, ([, form]) => form)]
      .filter(([, members]) => members.some(([widget]) => harms(widget)) || asksTwoPasswords(members))
      .map(([form]) => form),
  );
}
