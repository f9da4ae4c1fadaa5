import type { Caret } from '../../model/properties/shared/screen.ts';
import { selectedRange } from '../../model/screen-probes.ts';
import { listen } from '../builtins.ts';
import type { Realm } from '../protocol.ts';
import { focusedElement } from '../tree.ts';
import { isEditingHost, isField, isPasswordField } from '../widgets/roles.ts';

/** Fields whose caret a pointer has placed, and no key since. Where it is then depends on fonts and paddings. */
const pointedInto = new WeakSet<Element>();

export function installCaret(realm: Realm): void {
  listen(realm, 'mouseup', () => {
    const field = focusedElement();
    if (field?.matches(':hover')) pointedInto.add(field);
  });
  listen(realm, 'keydown', () => {
    const field = focusedElement();
    const caret = field && pointedInto.has(field) && caretIn(field);
    if (caret && caret.end - caret.start === caret.length) pointedInto.delete(field);
  });
}

export function focusedCaret(): [Element, Caret] | undefined {
  const field = focusedElement();
  // A password's caret tells its length.
  const caret = field && !isPasswordField(field) && caretIn(field);
  if (!caret || caret.length === 0) return undefined;
  return pointedInto.has(field) && caret.end - caret.start < caret.length ? undefined : [field, caret];
}

/** Some kinds of input, such as a number's, do not tell their caret. */
function caretIn(field: Element): Caret | undefined {
  if (isEditingHost(field)) {
    const [start = 0, end = 0, length = 0] = selectedRange(field).match(/\d+/g)?.map(Number) ?? [];
    return { start, end, length };
  }
  if (!isField(field) || !('selectionStart' in field)) return undefined;
  const { selectionStart: start, selectionEnd: end, value } = field;
  return start === null || end === null ? undefined : { start, end, length: value.length };
}
