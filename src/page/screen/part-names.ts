import { selfAndAncestors } from '../tree.ts';
import { chosenId, givenName, tidy } from '../widgets/names.ts';
import { roleOf } from '../widgets/roles.ts';

const HEADING = 'h1, h2, h3, h4, h5, h6, [role=heading], legend';

/** What to call a container: its name, its heading, its id or its role, or else that of the nearest one around it. */
export function nameOfPart(element: Element): string {
  for (const one of selfAndAncestors(element)) {
    if (one === one.ownerDocument.body) break;
    const headings = one.querySelectorAll(HEADING);
    const id = chosenId(one);
    const name =
      givenName(one) ||
      (headings.length === 1 && tidy(headings[0]?.textContent ?? '')) ||
      (id && `#${id}`) ||
      roleOf(one);
    if (name) return name;
  }
  return element.localName;
}
