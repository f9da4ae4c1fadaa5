import type { GestureDefinition } from './definition.ts';
import { clickIntoField } from './shared.ts';

export const selectText: GestureDefinition = {
  rank: 50,
  pointer: 'unused',
  words: (widget) => `select the text of ${widget}`,
  async perform({ target, keyboard }) {
    await target.focus();
    await keyboard.selectAll();
  },
  onWidget: {
    offers: (widget) => (widget.kind === 'text field' && (widget.isRichText() || widget.isTextArea()) ? [{}] : []),
    spec: (context) => [...clickIntoField(context), `${context.locator}.press('ControlOrMeta+a')`],
  },
};
