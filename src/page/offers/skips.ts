import { isLogoutRequest, LEAVES_SCOPE, LOGS_OUT, saysLogout } from '../../model/harm.ts';
import { isTag } from '../tree.ts';
import type { Identified } from '../widgets/identity.ts';

/** Why a widget must be left alone, as far as can be told without touching it. */
export function reasonToSkip({ element, properties, role }: Identified, origin: string): string | undefined {
  const link = element.closest('a[href]');
  const url = link && isTag(link, 'a') ? URL.parse(String(link.href)) : null;
  if (url && !['javascript:', 'blob:', 'data:'].includes(url.protocol) && url.origin !== origin) return LEAVES_SCOPE;
  if (url && isLogoutRequest('GET', url)) return LOGS_OUT;
  const words = properties.name ?? properties.text ?? '';
  // A sentence about logging out, or a field that mentions it, logs nobody out.
  if (words.length <= 40 && properties.value === undefined && role !== 'checkbox' && saysLogout(words)) return LOGS_OUT;
  return !properties.name && role !== 'text' && saysLogout(iconNames(element)) ? LOGS_OUT : undefined;
}

/** Icon sets name their icons in classes, ids and file names. */
function iconNames(element: Element): string {
  const parts = [element, ...element.querySelectorAll('svg, use, img, i, span')].slice(0, 6);
  return parts.flatMap((part) => [...part.attributes].map(({ value }) => value.slice(0, 200))).join(' ');
}
