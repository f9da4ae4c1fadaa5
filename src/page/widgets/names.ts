import { isElement, isTag, rootOf } from '../tree.ts';
import { isField } from './roles.ts';

const BUTTON_DEFAULTS: Record<string, string> = { submit: 'Submit', reset: 'Reset', button: '' };
const INVISIBLE = /[\u200b\u2060\ufeff\u00ad]/g;

export function tidy(text: string): string {
  return text.replace(INVISIBLE, '').replace(/\s+/g, ' ').trim();
}

/** A label's words without those of the field inside it. */
function wordsOf(node: Node): string {
  if (!isElement(node)) return node.nodeType === Node.TEXT_NODE ? (node.nodeValue ?? '') : '';
  if (isField(node) || isTag(node, 'style') || isTag(node, 'script')) return ' ';
  return [...node.childNodes].map(wordsOf).join('');
}

/** The name that an author gave. It comes before the content's, as in the accessible name computation. */
export function givenName(element: Element): string {
  const labelledBy = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
  const labels = labelledBy.flatMap((id) => rootOf(element).getElementById(id) ?? []);
  const referenced = tidy(labels.map((label) => label.getAttribute('aria-label') ?? wordsOf(label)).join(' '));
  return referenced || tidy(element.getAttribute('aria-label') ?? nativeName(element));
}

function nativeName(element: Element): string {
  if (isTag(element, 'input') && element.type in BUTTON_DEFAULTS)
    return element.value || (BUTTON_DEFAULTS[element.type] ?? '');
  if (isField(element) && element.labels?.length) return [...element.labels].map(wordsOf).join(' ');
  const caption = { fieldset: 'legend', table: 'caption', svg: 'title' }[element.localName];
  if (caption) return element.querySelector(`:scope > ${caption}`)?.textContent ?? '';
  return element.getAttribute('alt') ?? '';
}

/** The name of last resort. */
export function hintedName(element: Element): string {
  return tidy(element.getAttribute('title') || element.getAttribute('placeholder') || '');
}

/** A tool is often a titled wrapper around a picture that is itself called no more than "icon". */
export function wrapperName({ parentElement: wrapper }: Element): string {
  if (wrapper?.childElementCount !== 1 || wrapper.textContent?.trim()) return '';
  return tidy(wrapper.getAttribute('aria-label') ?? wrapper.getAttribute('title') ?? '');
}

/** What the style sheet writes before and after an element. */
export function generatedText(element: Element): string {
  const parts = ['::before', '::after'].map(
    (pseudo) => /^"(.*?)"/.exec(getComputedStyle(element, pseudo).content)?.[1] ?? '',
  );
  return tidy(parts.join(''));
}

/** An id that a person chose. Generators count, or hash, or mark theirs with punctuation. */
export function chosenId(element: Element): string | undefined {
  const id = element.getAttribute('id');
  return id && /^[a-z]{2,}(?:[A-Z][a-z]+|[_-][a-z]{2,})*$/.test(id) ? id : undefined;
}
