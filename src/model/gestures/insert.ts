import { quote } from '../text.ts';
import type { GestureDefinition } from './definition.ts';
import { clickIntoField } from './shared.ts';

/** An app that restores the caret may do so in a timer. */
const KEY_DELAY_MS = 100;

/** Types after the first character, key by key. An app that rewrites its field as it is typed into may lose the caret. */
export const insert: GestureDefinition = {
  rank: 55,
  pointer: 'unused',
  isCheck: true,
  includes: 'type',
  domEvents: ['Input', 'Change', 'KeyUp'],
  hasSampleValue: true,
  words: (widget, value) => `type ${value ? `${quote(value)} ` : ''}in the middle of ${widget}`,
  async perform({ target, keyboard, value, runTimers }) {
    await target.focus();
    // Home does not move the caret on every system.
    await keyboard.selectAll();
    for (const key of ['ArrowLeft', 'ArrowRight']) await keyboard.press(key);
    for (const character of value) {
      await keyboard.type([character]);
      await runTimers();
    }
  },
  onWidget: {
    offers(widget) {
      const text = widget.kind === 'text field' ? widget.editableText() : '';
      if (text.length < 2 || !widget.listenerFor(insert)) return [];
      return [{ value: /\p{L}/u.test(text) ? 'ox' : '17', speculative: true }];
    },
    spec: (context) => [
      ...clickIntoField(context),
      ...["'ControlOrMeta+a'", "'ArrowLeft'", "'ArrowRight'"].map((key) => `${context.locator}.press(${key})`),
      `${context.locator}.pressSequentially(${context.value}, ${context.options({ delay: KEY_DELAY_MS })})`,
    ],
  },
};
