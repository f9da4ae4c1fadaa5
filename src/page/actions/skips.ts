import { HARMS_ACCOUNT, isLogoutRequest, LEAVES_SCOPE, LOGS_OUT } from '../../safety/harm.ts';
import { saysEndAccount, saysLogout } from '../../safety/words.ts';
import { isTag } from '../tree.ts';
import type { Identified } from '../widgets/identity.ts';

/** Why a widget must be left alone, as far as can be told without touching it. */
export function reasonToSkip({ element, properties, role }: Identified, origins: string[]): string | undefined {
  const link = element.closest('a[href]');
  const url = link && isTag(link, 'a') ? URL.parse(String(link.href)) : null;
  if (url && !['javascript:', 'blob:', 'data:'].includes(url.protocol) && !origins.includes(url.origin))
    return LEAVES_SCOPE;
  if (url && isLogoutRequest('GET', url)) return LOGS_OUT;
  const words = properties.name ?? properties.text ?? '';
  // A sentence about logging out, or a field that mentions it, logs nobody out.
  const isCommand = words.length <= 40 && properties.value === undefined && role !== 'checkbox';
  if (isCommand && saysLogout(words)) return LOGS_OUT;
  if (isCommand && role !== 'heading' && saysEndAccount(words)) return HARMS_ACCOUNT;
  return !properties.name && role !== 'text' && saysLogout(iconNames(element)) ? LOGS_OUT : undefined;
}

/** Icon sets name their icons in classes, ids and file names. */
function iconNames(element: Element): string {
  const parts = [element, ...element.querySelectorAll('svg, use, img, i, span')].slice(0, 6);
  return parts.flatMap((part) => [...part.attributes].map(({ value }) => value.slice(0, 200))).join(' ');
}
