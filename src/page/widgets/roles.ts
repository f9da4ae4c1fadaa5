import { isTag } from '../tree.ts';

const TAG_ROLES: Record<string, string> = {
  button: 'button',
  summary: 'button',
  textarea: 'textbox',
  select: 'combobox',
  img: 'image',
  svg: 'image',
  video: 'video',
  audio: 'audio',
  canvas: 'canvas',
  progress: 'progressbar',
  meter: 'meter',
  dialog: 'dialog',
  nav: 'navigation',
  form: 'form',
  fieldset: 'group',
  section: 'region',
  aside: 'complementary',
  table: 'table',
  iframe: 'frame',
  frame: 'frame',
  h1: 'heading',
  h2: 'heading',
  h3: 'heading',
  h4: 'heading',
  h5: 'heading',
  h6: 'heading',
};

const INPUT_ROLES: Record<string, string> = {
  button: 'button',
  submit: 'button',
  reset: 'button',
  image: 'button',
  file: 'button',
  checkbox: 'checkbox',
  radio: 'radio',
  range: 'slider',
  number: 'spinbutton',
  search: 'searchbox',
};

const PAGE_LANDMARKS: Record<string, string> = { header: 'banner', footer: 'contentinfo' };
const SYNONYMS: Record<string, string> = { img: 'image', alertdialog: 'dialog' };

const words = (list: string): ReadonlySet<string> => new Set(list.split(' '));

export const CONTROL_ROLES = words(
  'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem textbox searchbox combobox spinbutton slider',
);

/** Roles whose name is the text inside them. */
export const NAMED_BY_CONTENT = words(
  'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem heading',
);

/** Widgets that show something and take no input. */
export const DISPLAY_ROLES = words('heading image video audio canvas progressbar meter');

/** Containers that tell widgets apart even when they have no name. */
export const WINDOW_ROLES = words('dialog menu listbox navigation frame');

/** Containers that do so only when they have one. */
export const SECTION_ROLES = words(
  'form search group radiogroup region toolbar menubar tablist tabpanel table grid tree complementary',
);

/** What all pages of an app share. */
export const SHARED_ROLES = words('navigation banner contentinfo');

export function roleOf(element: Element): string | undefined {
  const declared = element.getAttribute('role')?.trim().split(/\s+/)[0]?.toLowerCase();
  if (isEditingHost(element) && !CONTROL_ROLES.has(declared ?? '')) return 'textbox';
  if (declared && declared !== 'none' && declared !== 'presentation') return SYNONYMS[declared] ?? declared;
  if (isTag(element, 'input')) return INPUT_ROLES[element.type] ?? 'textbox';
  if (element.localName === 'a') return element.hasAttribute('href') ? 'link' : undefined;
  const landmark = PAGE_LANDMARKS[element.localName];
  if (landmark) return element.closest('article, aside, main, nav, section, dialog') ? undefined : landmark;
  return TAG_ROLES[element.localName];
}

export function isEditingHost(element: Element): boolean {
  const mayBe =
    element.hasAttribute('contenteditable') ||
    (element.localName === 'body' && element.ownerDocument.designMode === 'on');
  if (!mayBe || !(element as HTMLElement).isContentEditable) return false;
  return element.localName === 'body' || !element.parentElement?.isContentEditable;
}

export type FieldElement = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export function isField(element: Element): element is FieldElement {
  return isTag(element, 'input') || isTag(element, 'textarea') || isTag(element, 'select');
}

export function isPasswordField(element: Element): boolean {
  return isTag(element, 'input') && element.type === 'password';
}

/** Whether the element takes typed text, or a date or the like from the browser's picker. */
export function takesText(element: Element): boolean {
  if (isTag(element, 'input'))
    return !element.readOnly && !['button', 'checkbox', 'radio'].includes(INPUT_ROLES[element.type] ?? '');
  return isTag(element, 'textarea') ? !element.readOnly : isEditingHost(element);
}

/** The input that a label stands in for, where the input itself is not drawn. */
export function hiddenInputOf(element: Element): HTMLInputElement | undefined {
  const control = isTag(element, 'label') ? element.control : undefined;
  if (!control || !isTag(control, 'input') || !['checkbox', 'radio', 'file'].includes(control.type)) return undefined;
  return control.checkVisibility({ visibilityProperty: true }) ? undefined : control;
}

/** The field whose label the element is, or is part of. */
export function labelledField(element: Element): Element | undefined {
  return element.closest('label')?.control ?? undefined;
}
