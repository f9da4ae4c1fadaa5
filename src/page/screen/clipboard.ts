import { shortened } from '../../model/text.ts';
import { HIDDEN, withoutGenerated } from '../../safety/secrets.ts';
import { namesSecret } from '../../safety/words.ts';
import { listen } from '../builtins.ts';
import type { Realm } from '../protocol.ts';
import { hideSecrets } from '../secrets.ts';
import { holdFor } from '../time/activity.ts';
import { focusedElement } from '../tree.ts';
import { givenName, hintedName } from '../widgets/names.ts';
import { isField } from '../widgets/roles.ts';
import { wrap } from '../wrap.ts';

const TEXT = 'text/plain';
const LONGEST = 4000;

/** Gives what the step copied. An event's handlers may yet change that. */
let copied: (() => string) | undefined;
let isAskedAsSecret = false;
let isUsed = false;

/** The text is taken as it goes in, since only a secure page may read the clipboard. */
export function installClipboard(realm: Realm): void {
  const written = new WeakMap<DataTransfer, string>();
  const note = (text: () => string): void => {
    copied = text;
    isUsed = true;
  };
  wrap(realm.DataTransfer.prototype, 'setData', (call, transfer, [type, text]) => {
    if (/^text(\/plain)?$/i.test(String(type))) written.set(transfer, String(text));
    return call();
  });
  for (const type of ['copy', 'cut'])
    listen<ClipboardEvent>(realm, type, (event) => {
      const selected = selectedText(realm);
      const { clipboardData, isTrusted } = event;
      if (isTrusted)
        note(() => (event.defaultPrevented ? ((clipboardData && written.get(clipboardData)) ?? '') : selected));
    });
  wrap(realm.Clipboard?.prototype, 'writeText', (call, _self, [text]) => {
    note(() => String(text));
    return call();
  });
  wrap(realm.Clipboard?.prototype, 'write', (call, _self, [items]) => {
    const [item] = items as ClipboardItem[];
    const blob = item?.types.includes(TEXT) ? item.getType(TEXT) : undefined;
    note(() => item?.types.join(', ') ?? '');
    // The app hears of an item that fails from its own call.
    if (blob) void Promise.allSettled([holdFor(blob.then((one) => one.text()).then((text) => note(() => text)))]);
    return call();
  });
  listen(realm, 'click', (event) => {
    const control = (event.composedPath()[0] as Element).closest?.('button, a, [role]');
    isAskedAsSecret ||=
      event.isTrusted &&
      !!control &&
      namesSecret(`${givenName(control)} ${hintedName(control)} ${control.textContent}`);
  });
}

export function beginClipboard(): void {
  copied = undefined;
  isAskedAsSecret = false;
}

/** A page may copy a key or a password that it never shows. */
export function copiedText(shownText: () => string): string | undefined {
  const { clipboard: text } = hideSecrets({ clipboard: copied?.() });
  if (!text) return undefined;
  const shown = shownText();
  if (shown.includes(text)) return shortened(text, LONGEST);
  return isAskedAsSecret ? HIDDEN : shortened(withoutGenerated(text, shown), LONGEST);
}

/** The next test must find nothing to paste. */
export function wipeClipboard(wasUsed: boolean): void {
  if (!isUsed && !wasUsed) return;
  listen<ClipboardEvent>(window, 'copy', (event) => {
    event.stopImmediatePropagation();
    event.preventDefault();
    event.clipboardData?.setData(TEXT, '');
  });
  document.execCommand('copy');
}

function selectedText(realm: Realm): string {
  const field = focusedElement();
  if (!field || !isField(field) || !('selectionStart' in field)) return String(realm.getSelection());
  return field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? undefined);
}
